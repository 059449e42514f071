#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"
#include "exe_graph/runtime/tiling_data.h"

namespace fe {
class PlatFormInfos;
}

namespace gert {
class TilingContext : public ExtendedKernelContext {
public:
    const StorageShape* GetInputShape(size_t index) const
    {
        return index < inputs_ ? &tensors_[index].GetShape() : nullptr;
    }
    const StorageShape* GetRequiredInputShape(size_t ir) const { return GetInputShape(Instance(ir, 0)); }
    const StorageShape* GetOptionalInputShape(size_t ir) const { return GetInputShape(Instance(ir, 0)); }
    const StorageShape* GetDynamicInputShape(size_t ir, size_t member) const
    {
        return GetInputShape(Instance(ir, member));
    }
    const StorageShape* GetOutputShape(size_t index) const
    {
        return index < outputs_ ? &tensors_[inputs_ + index].GetShape() : nullptr;
    }
    // As in CANN, an index past the last input reaches the outputs.
    const Tensor* GetInputTensor(size_t index) const { return index < inputs_ + outputs_ ? tensors_ + index : nullptr; }
    const Tensor* GetRequiredInputTensor(size_t ir) const { return GetInputTensor(Instance(ir, 0)); }
    const Tensor* GetOptionalInputTensor(size_t ir) const { return GetInputTensor(Instance(ir, 0)); }
    const Tensor* GetDynamicInputTensor(size_t ir, size_t member) const { return GetInputTensor(Instance(ir, member)); }

    const void* GetCompileInfo() const { return compileInfo_; }
    template <typename T>
    const T* GetCompileInfo() const
    {
        return static_cast<const T*>(compileInfo_);
    }
    fe::PlatFormInfos* GetPlatformInfo() const { return platform_; }
    int32_t GetDeterministic() const { return 0; }

    ge::graphStatus SetTilingKey(uint64_t key)
    {
        key_ = key;
        hasKey_ = true;
        return ge::GRAPH_SUCCESS;
    }
    uint64_t GetTilingKey() const { return key_; }
    ge::graphStatus SetBlockDim(uint32_t blockDim)
    {
        blockDim_ = blockDim;
        hasBlockDim_ = true;
        return ge::GRAPH_SUCCESS;
    }
    uint32_t GetBlockDim() const { return blockDim_; }
    ge::graphStatus SetScheduleMode(uint32_t mode)
    {
        scheduleMode_ = mode;
        return ge::GRAPH_SUCCESS;
    }
    uint32_t GetScheduleMode() const { return scheduleMode_; }
#ifdef SHIM_EXTENDED  // nothing reads these settings
    ge::graphStatus SetNeedAtomic(bool) { return ge::GRAPH_SUCCESS; }
    ge::graphStatus SetLocalMemorySize(uint32_t) { return ge::GRAPH_SUCCESS; }
    ge::graphStatus SetDynUBufSize(uint32_t) { return ge::GRAPH_SUCCESS; }
    ge::graphStatus SetSimdNumBlocks(uint32_t count) { return SetBlockDim(count); }
#endif

    // Runs no constructor and clears nothing.
    template <typename T>
    T* GetTilingData()
    {
        if (data_.GetCapacity() < sizeof(T)) {
            return nullptr;
        }
        data_.SetDataSize(sizeof(T));
        return static_cast<T*>(data_.GetData());
    }
    TilingData* GetRawTilingData() { return &data_; }
    // Sets the count and clears nothing.
    size_t* GetWorkspaceSizes(size_t count)
    {
        if (count > workspaceCapacity_) {
            return nullptr;
        }
        workspaceCount_ = count;
        hasWorkspaces_ = true;
        return workspaces_;
    }
    size_t GetWorkspaceNum() const { return workspaceCount_; }

private:
    friend class shim::Node;
    const void* compileInfo_ = nullptr;
    fe::PlatFormInfos* platform_ = nullptr;
    TilingData data_;
    size_t* workspaces_ = nullptr;
    size_t workspaceCapacity_ = 0;
    size_t workspaceCount_ = 0;
    uint64_t key_ = 0;
    uint32_t blockDim_ = 0;
    uint32_t scheduleMode_ = 0;
    bool hasKey_ = false;
    bool hasBlockDim_ = false;
    bool hasWorkspaces_ = false;
};
}  // namespace gert
