#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace gert {
// Fixed storage and next to no checks, as in CANN. Dims past the rank keep whatever they held.
struct Shape {
public:
    static constexpr size_t kMaxDimNum = 25;
    static constexpr int64_t kInvalidDimValue = INT64_MIN;

    Shape() : rank_(0), dims_{} {}
    Shape(const std::initializer_list<int64_t>& dims) : Shape()
    {
        if (dims.size() <= kMaxDimNum) {
            for (const int64_t dim : dims) {
                AppendDim(dim);
            }
        }
    }
    Shape(const Shape& other) { *this = other; }
    Shape& operator=(const Shape& other)
    {
        rank_ = other.rank_;
        for (size_t i = 0; i < rank_; ++i) {
            dims_[i] = other.dims_[i];
        }
        return *this;
    }
    bool operator==(const Shape& other) const
    {
        bool same = rank_ == other.rank_;
        for (size_t i = 0; same && i < rank_; ++i) {
            same = dims_[i] == other.dims_[i];
        }
        return same;
    }
    bool operator!=(const Shape& other) const { return !(*this == other); }
    int64_t GetShapeSize() const
    {
        int64_t product = 1;
        for (size_t i = 0; i < rank_; ++i) {
            if (__builtin_mul_overflow(product, dims_[i], &product)) {
                return kInvalidDimValue;
            }
        }
        return product;
    }
    bool IsScalar() const { return rank_ == 0; }
    void SetScalar() { rank_ = 0; }
    size_t GetDimNum() const { return rank_; }
    void SetDimNum(size_t rank) { rank_ = rank; }
    int64_t GetDim(size_t index) const { return index < kMaxDimNum ? dims_[index] : INT64_MIN; }
    const int64_t& operator[](size_t index) const { return dims_[index]; }
    int64_t& operator[](size_t index) { return dims_[index]; }
    // Raises the rank to `index`, not to `index + 1`.
    void SetDim(size_t index, int64_t dim)
    {
        if (index < kMaxDimNum) {
            dims_[index] = dim;
            rank_ = rank_ < index ? index : rank_;
        }
    }
    Shape& AppendDim(int64_t dim)
    {
        if (rank_ < kMaxDimNum) {
            dims_[rank_++] = dim;
        }
        return *this;
    }

private:
    size_t rank_;
    int64_t dims_[kMaxDimNum];
    // Keeps dims_ from being a trailing array, which UBSan would not check.
    uint8_t reserved_[40] __attribute__((unused));
};
}  // namespace gert
