// These classes are laid over bytes that the runtime prepares.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gert {
// A count, then the elements.
class ContinuousVector {
public:
    size_t GetSize() const { return size_; }
    size_t GetCapacity() const { return size_; }
    const void* GetData() const { return &size_ + 1; }
    void* MutableData() { return &size_ + 1; }

private:
    size_t size_;
};

template <typename T>
class TypedContinuousVector : private ContinuousVector {
public:
    using ContinuousVector::GetCapacity;
    using ContinuousVector::GetSize;
    const T* GetData() const { return static_cast<const T*>(ContinuousVector::GetData()); }
    T* MutableData() { return static_cast<T*>(ContinuousVector::MutableData()); }
};

// A count, then the offset in words of each inner vector.
class ContinuousVectorVector {
public:
    size_t GetSize() const { return size_; }
    const ContinuousVector* Get(size_t index) const
    {
        const size_t* words = &size_;
        return reinterpret_cast<const ContinuousVector*>(words + words[index + 1]);
    }

private:
    size_t size_;
};
}  // namespace gert
