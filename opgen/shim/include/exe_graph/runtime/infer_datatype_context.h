#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {
class InferDataTypeContext : public ExtendedKernelContext {
public:
    ge::DataType GetInputDataType(size_t index) const
    {
        return index < inputs_ ? tensors_[index].GetDataType() : ge::DT_UNDEFINED;
    }
    ge::DataType GetRequiredInputDataType(size_t ir) const { return GetInputDataType(Instance(ir, 0)); }
    ge::DataType GetOptionalInputDataType(size_t ir) const { return GetInputDataType(Instance(ir, 0)); }
    ge::DataType GetDynamicInputDataType(size_t ir, size_t member) const
    {
        return GetInputDataType(Instance(ir, member));
    }
    ge::DataType GetOutputDataType(size_t index) const
    {
        return index < outputs_ ? tensors_[inputs_ + index].GetDataType() : ge::DT_UNDEFINED;
    }
    ge::graphStatus SetOutputDataType(size_t index, ge::DataType dataType)
    {
        if (index >= outputs_) {
            return ge::GRAPH_FAILED;
        }
        tensors_[inputs_ + index].SetDataType(dataType);
        return ge::GRAPH_SUCCESS;
    }
};
}  // namespace gert
