#pragma once

#include "exe_graph/runtime/continuous_vector.h"
#include "exe_graph/runtime/tensor.h"

namespace gert {
// Attributes have positions but no names and no types: the wrong getter reinterprets the bytes.
class RuntimeAttrs {
public:
    template <typename T>
    const T* GetAttrPointer(size_t index) const
    {
        return static_cast<const T*>(GetPointerByIndex(index));
    }
    const int64_t* GetInt(size_t index) const { return GetAttrPointer<int64_t>(index); }
    const float* GetFloat(size_t index) const { return GetAttrPointer<float>(index); }
    const bool* GetBool(size_t index) const { return GetAttrPointer<bool>(index); }
    const char* GetStr(size_t index) const { return GetAttrPointer<char>(index); }
    const TypedContinuousVector<int64_t>* GetListInt(size_t index) const
    {
        return GetAttrPointer<TypedContinuousVector<int64_t>>(index);
    }
    const TypedContinuousVector<float>* GetListFloat(size_t index) const
    {
        return GetAttrPointer<TypedContinuousVector<float>>(index);
    }
    const ContinuousVectorVector* GetListListInt(size_t index) const
    {
        return GetAttrPointer<ContinuousVectorVector>(index);
    }
    size_t GetAttrNum() const;
    RuntimeAttrs(const RuntimeAttrs&) = delete;
    RuntimeAttrs& operator=(const RuntimeAttrs&) = delete;

private:
    friend class shim::Node;
    friend class ComputeNodeInfo;
    RuntimeAttrs() = default;
    const void* GetPointerByIndex(size_t index) const;
    const shim::Node* node_ = nullptr;
};
}  // namespace gert
