#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {
class InferShapeContext : public ExtendedKernelContext {
public:
    const Shape* GetInputShape(size_t index) const
    {
        return index < inputs_ ? &tensors_[index].GetOriginShape() : nullptr;
    }
    const Shape* GetRequiredInputShape(size_t ir) const { return GetInputShape(Instance(ir, 0)); }
    const Shape* GetOptionalInputShape(size_t ir) const { return GetInputShape(Instance(ir, 0)); }
    const Shape* GetDynamicInputShape(size_t ir, size_t member) const { return GetInputShape(Instance(ir, member)); }
    const Tensor* GetInputTensor(size_t index) const { return index < inputs_ ? tensors_ + index : nullptr; }
    const Tensor* GetRequiredInputTensor(size_t ir) const { return GetInputTensor(Instance(ir, 0)); }
    const Tensor* GetOptionalInputTensor(size_t ir) const { return GetInputTensor(Instance(ir, 0)); }
    const Tensor* GetDynamicInputTensor(size_t ir, size_t member) const { return GetInputTensor(Instance(ir, member)); }
    Shape* GetOutputShape(size_t index)
    {
        return index < outputs_ ? &tensors_[inputs_ + index].MutableOriginShape() : nullptr;
    }
};
}  // namespace gert
