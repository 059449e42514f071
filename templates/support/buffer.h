// Storage for a run of items, in place up to a fixed count.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <new>

namespace opgen {

// Enough for any shape, and enough for the longest list that a kernel takes.
constexpr size_t SHORT_LIST = 32;
constexpr size_t LONG_LIST = 2048;

// Items past the first `InPlace` move to the heap.
template <class T, size_t InPlace = SHORT_LIST>
class Buffer {
public:
    Buffer() : items_(reinterpret_cast<T*>(storage_)) {}
    Buffer(const Buffer& other) : Buffer() { *this = other; }
    Buffer& operator=(const Buffer& other)
    {
        if (this != &other) {
            clear();
            for (const T& item : other) {
                push_back(item);
            }
        }
        return *this;
    }
    ~Buffer()
    {
        clear();
        Release();
    }

    size_t size() const { return size_; }
    const T* begin() const { return items_; }
    const T* end() const { return items_ + size_; }
    const T& operator[](size_t index) const { return items_[index]; }
    T& operator[](size_t index) { return items_[index]; }

    void clear()
    {
        for (size_t i = 0; i < size_; ++i) {
            items_[i].~T();
        }
        size_ = 0;
    }

    // False if there is no memory for it.
    bool push_back(const T& item)
    {
        if (__builtin_expect(size_ == capacity_, 0) && !Grow()) {
            return false;
        }
        new (items_ + size_) T(item);
        ++size_;
        return true;
    }

private:
    __attribute__((noinline)) bool Grow()
    {
        T* const larger = static_cast<T*>(std::malloc(2 * capacity_ * sizeof(T)));
        if (larger == nullptr) {
            return false;
        }
        for (size_t i = 0; i < size_; ++i) {
            new (larger + i) T(items_[i]);
            items_[i].~T();
        }
        Release();
        items_ = larger;
        capacity_ *= 2;
        return true;
    }

    void Release()
    {
        if (capacity_ != InPlace) {
            std::free(items_);
        }
    }

    T* items_;
    size_t size_ = 0;
    size_t capacity_ = InPlace;
    alignas(T) unsigned char storage_[InPlace * sizeof(T)];
};

} // namespace opgen
