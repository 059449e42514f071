#pragma once

#include "exe_graph/runtime/runtime_attrs.h"

namespace gert {
class AnchorInstanceInfo {
public:
    size_t GetInstanceNum() const { return count_; }
    size_t GetInstanceStart() const { return start_; }
    void SetInstanceStart(uint32_t start) { start_ = start; }
    void SetInstantiationNum(uint32_t count) { count_ = count; }

private:
    uint32_t start_ = 0;
    uint32_t count_ = 0;
};

class CompileTimeTensorDesc {
public:
    ge::DataType GetDataType() const { return dataType_; }
    const StorageFormat& GetFormat() const { return format_; }
    ge::Format GetOriginFormat() const { return format_.GetOriginFormat(); }
    ge::Format GetStorageFormat() const { return format_.GetStorageFormat(); }
    void SetDataType(ge::DataType dataType) { dataType_ = dataType; }
    void SetOriginFormat(ge::Format format) { format_.SetOriginFormat(format); }
    void SetStorageFormat(ge::Format format) { format_.SetStorageFormat(format); }

private:
    ge::DataType dataType_{};
    StorageFormat format_;
};

class ComputeNodeInfo {
public:
    const ge::char_t* GetNodeType() const { return type_; }
    const ge::char_t* GetNodeName() const { return type_; }
    size_t GetIrInputsNum() const { return irInputs_; }
    size_t GetIrOutputsNum() const { return irOutputs_; }
    size_t GetInputsNum() const { return inputs_; }
    size_t GetOutputsNum() const { return outputs_; }
    const AnchorInstanceInfo* GetInputInstanceInfo(size_t ir) const { return ir < irInputs_ ? anchors_ + ir : nullptr; }
    const AnchorInstanceInfo* GetOutputInstanceInfo(size_t ir) const
    {
        return ir < irOutputs_ ? anchors_ + irInputs_ + ir : nullptr;
    }
    const CompileTimeTensorDesc* GetInputTdInfo(size_t index) const
    {
        return index < inputs_ ? descs_ + index : nullptr;
    }
    const CompileTimeTensorDesc* GetOutputTdInfo(size_t index) const
    {
        return index < outputs_ ? descs_ + inputs_ + index : nullptr;
    }
    const RuntimeAttrs* GetAttrs() const { return &attrs_; }

private:
    friend class shim::Node;
    ComputeNodeInfo() {}
    const ge::char_t* type_ = nullptr;
    size_t irInputs_ = 0;
    size_t irOutputs_ = 0;
    size_t inputs_ = 0;
    size_t outputs_ = 0;
    const AnchorInstanceInfo* anchors_ = nullptr;   // inputs, then outputs
    const CompileTimeTensorDesc* descs_ = nullptr;  // likewise
    RuntimeAttrs attrs_;
};
}  // namespace gert
