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
            append(other.size_, [&other](size_t i) -> const T& { return other[i]; });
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

    // Adds `make(0)`, `make(1)` and so on. False if there is no memory for them.
    template <class Make>
    bool append(size_t count, const Make& make)
    {
        const size_t size = size_ + count;
        if (__builtin_expect(size > capacity_, 0) && !Grow(2 * size)) {
            return false;
        }
        T* const added = items_ + size_;
        for (size_t i = 0; i < count; ++i) {
            new (added + i) T(make(i));
        }
        size_ = size;
        return true;
    }

    bool push_back(const T& item) { return append(1, [&item](size_t) -> const T& { return item; }); }

private:
    __attribute__((noinline, cold)) bool Grow(size_t capacity)
    {
        T* const larger = static_cast<T*>(std::malloc(capacity * sizeof(T)));
        if (larger == nullptr) {
            return false;
        }
        for (size_t i = 0; i < size_; ++i) {
            new (larger + i) T(items_[i]);
            items_[i].~T();
        }
        Release();
        items_ = larger;
        capacity_ = capacity;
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
