#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"
#include "exe_graph/runtime/range.h"

namespace gert {
using TensorRange = Range<Tensor>;

class InferShapeRangeContext : public ExtendedKernelContext {
public:
    const Range<Shape>* GetInputShapeRange(size_t index) const
    {
        return index < inputs_ ? shapeRanges_ + index : nullptr;
    }
    const Range<Shape>* GetRequiredInputShapeRange(size_t ir) const { return GetInputShapeRange(Instance(ir, 0)); }
    const Range<Shape>* GetOptionalInputShapeRange(size_t ir) const { return GetInputShapeRange(Instance(ir, 0)); }
    const Range<Shape>* GetDynamicInputShapeRange(size_t ir, size_t member) const
    {
        return GetInputShapeRange(Instance(ir, member));
    }
    const TensorRange* GetInputTensorRange(size_t index) const
    {
        return index < inputs_ ? tensorRanges_ + index : nullptr;
    }
    const TensorRange* GetRequiredInputTensorRange(size_t ir) const { return GetInputTensorRange(Instance(ir, 0)); }
    const TensorRange* GetOptionalInputTensorRange(size_t ir) const { return GetInputTensorRange(Instance(ir, 0)); }
    const TensorRange* GetDynamicInputTensorRange(size_t ir, size_t member) const
    {
        return GetInputTensorRange(Instance(ir, member));
    }
    Range<Shape>* GetOutputShapeRange(size_t index)
    {
        return index < outputs_ ? shapeRanges_ + inputs_ + index : nullptr;
    }

private:
    friend class shim::Node;
    Range<Shape>* shapeRanges_ = nullptr;
    TensorRange* tensorRanges_ = nullptr;
};
}  // namespace gert
