#pragma once

#include <cstddef>
#include <initializer_list>

#include "opdev/op_log.h"

namespace op {
// CANN's small vector, for plain elements. This one is always on the heap, where ASan guards its end.
template <typename T, size_t N = 8>
class FVector {
public:
    using value_type = T;
    using iterator = T*;
    using const_iterator = const T*;

    FVector() {}
    explicit FVector(size_t count, const T& value = T()) { resize(count, value); }
    FVector(std::initializer_list<T> values) { assign(values.begin(), values.end()); }
    template <typename Iterator, typename = decltype(*Iterator())>
    FVector(Iterator first, Iterator last)
    {
        assign(first, last);
    }
    FVector(const FVector& other) { assign(other.begin(), other.end()); }
    FVector(FVector&& other) noexcept { swap(other); }
    FVector& operator=(FVector other)
    {
        swap(other);
        return *this;
    }
    ~FVector() { delete[] items_; }

    size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T* data() { return items_; }
    const T* data() const { return items_; }
    T* begin() { return items_; }
    const T* begin() const { return items_; }
    T* end() { return items_ + size_; }
    const T* end() const { return items_ + size_; }
    T& operator[](size_t index) { return items_[index]; }
    const T& operator[](size_t index) const { return items_[index]; }
    T& front() { return items_[0]; }
    const T& front() const { return items_[0]; }
    T& back() { return items_[size_ - 1]; }
    const T& back() const { return items_[size_ - 1]; }

    void clear() { size_ = 0; }
    void pop_back() { --size_; }
    void push_back(T value)
    {
        if (size_ == capacity_) {
            reserve(size_ == 0 ? N : 2 * size_);
        }
        items_[size_++] = value;
    }
    T& emplace_back(T value)
    {
        push_back(value);
        return back();
    }
    void reserve(size_t capacity)
    {
        if (capacity <= capacity_) {
            return;
        }
        T* grown = new T[capacity];
        for (size_t i = 0; i < size_; ++i) {
            grown[i] = items_[i];
        }
        delete[] items_;
        items_ = grown;
        capacity_ = capacity;
    }
    void resize(size_t count, T value = T())
    {
        reserve(count);
        while (size_ < count) {
            items_[size_++] = value;
        }
        size_ = count;
    }
    template <typename Iterator, typename = decltype(*Iterator())>
    void assign(Iterator first, Iterator last)
    {
        for (clear(); first != last; ++first) {
            push_back(*first);
        }
    }
    void swap(FVector& other) noexcept
    {
        Exchange(items_, other.items_);
        Exchange(size_, other.size_);
        Exchange(capacity_, other.capacity_);
    }

private:
    template <typename U>
    static void Exchange(U& a, U& b)
    {
        const U held = a;
        a = b;
        b = held;
    }
    T* items_ = nullptr;
    size_t size_ = 0;
    size_t capacity_ = 0;
};
}  // namespace op
