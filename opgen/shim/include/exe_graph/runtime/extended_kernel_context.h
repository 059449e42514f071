#pragma once

#include "exe_graph/runtime/compute_node_info.h"

namespace gert {
class KernelContext {};

// `ir` is a position in the definition; `index` is a position among the tensors that are present.
class ExtendedKernelContext : protected KernelContext {
public:
    const CompileTimeTensorDesc* GetInputDesc(size_t index) const { return info_->GetInputTdInfo(index); }
    const CompileTimeTensorDesc* GetOutputDesc(size_t index) const { return info_->GetOutputTdInfo(index); }
    const CompileTimeTensorDesc* GetRequiredInputDesc(size_t ir) const { return GetInputDesc(Instance(ir, 0)); }
    const CompileTimeTensorDesc* GetOptionalInputDesc(size_t ir) const { return GetInputDesc(Instance(ir, 0)); }
    const CompileTimeTensorDesc* GetDynamicInputDesc(size_t ir, size_t member) const
    {
        return GetInputDesc(Instance(ir, member));
    }
    const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t ir) const { return info_->GetInputInstanceInfo(ir); }
    const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t ir) const { return info_->GetOutputInstanceInfo(ir); }
    size_t GetComputeNodeInputNum() const { return inputs_; }
    size_t GetComputeNodeOutputNum() const { return outputs_; }
    const RuntimeAttrs* GetAttrs() const { return info_->GetAttrs(); }
    const ge::char_t* GetNodeType() const { return info_->GetNodeType(); }
    const ge::char_t* GetNodeName() const { return info_->GetNodeName(); }
    const ComputeNodeInfo* GetComputeNodeInfo() const { return info_; }

protected:
    friend class shim::Node;
    // An index past every tensor if there is no such member.
    size_t Instance(size_t ir, size_t member) const
    {
        const AnchorInstanceInfo* anchor = info_->GetInputInstanceInfo(ir);
        return anchor != nullptr && member < anchor->GetInstanceNum() ? anchor->GetInstanceStart() + member : SIZE_MAX;
    }

    const ComputeNodeInfo* info_ = nullptr;
    Tensor* tensors_ = nullptr;  // inputs, then outputs
    size_t inputs_ = 0;
    size_t outputs_ = 0;
};
}  // namespace gert
