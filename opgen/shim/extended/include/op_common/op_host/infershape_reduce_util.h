#pragma once

#include "exe_graph/runtime/infer_shape_context.h"
#include "op_common/log/log.h"
#include "op_common/op_host/util/shape_util.h"

namespace shim {
ge::graphStatus Reduce(const gert::Shape& x, const std::vector<int64_t>& axes, bool keepDims, gert::Shape& result);

// As in CANN, axes whose contents are unknown are read all the same, unless the rank is unknown too.
template <typename T>
ge::graphStatus Reduce(const gert::Shape& x, const T* axes, int32_t count, bool keepDims, gert::Shape& result)
{
    const bool reads = !Ops::Base::IsUnknownRank(x) && (keepDims || !x.IsScalar());
    std::vector<int64_t> values;
    for (int32_t i = 0; reads && i < count; ++i) {
        values.push_back(axes[i]);
    }
    return Reduce(x, values, keepDims, result);
}
}  // namespace shim

namespace Ops {
namespace Base {
template <typename T>
ge::graphStatus ReduceDimsWithKeepDims(const gert::Shape* x, const T* axes, int32_t count, gert::Shape* result)
{
    return shim::Reduce(*x, axes, count, true, *result);
}

template <typename T>
ge::graphStatus ReduceDimsWithoutKeepDims(const gert::Shape* x, const T* axes, int32_t count, gert::Shape* result)
{
    return shim::Reduce(*x, axes, count, false, *result);
}

template <typename T>
ge::graphStatus ReduceDims(const gert::Shape* x, const gert::Tensor* axes, int32_t count, bool keepDims,
                           gert::Shape* result)
{
    return shim::Reduce(*x, axes->GetData<T>(), count, keepDims, *result);
}

// For the inputs x and axes, and the attribute keep_dims.
ge::graphStatus InferShape4Reduce(gert::InferShapeContext* context);
}  // namespace Base
}  // namespace Ops
