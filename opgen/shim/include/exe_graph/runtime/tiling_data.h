#pragma once

#include "exe_graph/runtime/runtime_attrs.h"

namespace gert {
class TilingData {
public:
    size_t GetCapacity() const { return capacity_; }
    size_t GetDataSize() const { return size_; }
    void SetDataSize(size_t size) { size_ = size; }
    void* GetData() { return data_; }
    const void* GetData() const { return data_; }
    template <typename T>
    ge::graphStatus Append(const T& value)
    {
        return Append(&value, 1);
    }
    template <typename T>
    ge::graphStatus Append(const T* values, size_t count)
    {
        if (size_ > capacity_ || count > (capacity_ - size_) / sizeof(T)) {
            return ge::GRAPH_FAILED;
        }
        __builtin_memcpy(static_cast<uint8_t*>(data_) + size_, values, count * sizeof(T));
        size_ += count * sizeof(T);
        return ge::GRAPH_SUCCESS;
    }
    void Init(size_t capacity, void* data)
    {
        capacity_ = capacity;
        size_ = 0;
        data_ = data;
    }
    TilingData(const TilingData&) = delete;
    TilingData& operator=(const TilingData&) = delete;

private:
    friend class TilingContext;
    TilingData() {}
    size_t capacity_ = 0;
    size_t size_ = 0;
    void* data_ = nullptr;
};
}  // namespace gert
