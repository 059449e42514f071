// The contents of a value-dependent input. Each function fails if they are unknown, or not 32- or 64-bit integers.
#pragma once

#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/tiling_context.h"
#include "op_common/log/log.h"

namespace shim {
bool ReadIntegers(const gert::Tensor* tensor, std::vector<int64_t>& values);
}

namespace Ops {
namespace Base {
using namespace ge;

template <typename Context, typename T>
bool GetConstInt(const Context* context, int64_t index, T& value)
{
    std::vector<int64_t> values;
    if (!shim::ReadIntegers(context->GetInputTensor(index), values) || values.empty()) {
        return false;
    }
    value = static_cast<T>(values.front());
    return true;
}

template <typename Context>
bool GetConstIntToShape(const Context* context, int64_t index, gert::Shape& shape)
{
    std::vector<int64_t> values;
    if (!shim::ReadIntegers(context->GetInputTensor(index), values)) {
        return false;
    }
    shape.SetScalar();
    for (const int64_t value : values) {
        shape.AppendDim(value);
    }
    return true;
}

// This one trusts T to be the tensor's element type.
template <typename T>
bool GetValueToShape(const gert::Tensor* tensor, gert::Shape& shape)
{
    if (tensor->GetAddr() == nullptr) {
        return false;
    }
    shape.SetScalar();
    for (int64_t i = 0; i < tensor->GetShapeSize(); ++i) {
        shape.AppendDim(tensor->GetData<T>()[i]);
    }
    return true;
}
}  // namespace Base
}  // namespace Ops
