#pragma once

#include "exe_graph/runtime/shape.h"

namespace gert {
template <typename T>
class Range {
public:
    Range() : Range(nullptr, nullptr) {}
    Range(T* min, T* max) : min_(min), max_(max) {}
    explicit Range(T* both) : Range(both, both) {}
    void SetMin(T* min) { min_ = min; }
    void SetMax(T* max) { max_ = max; }
    const T* GetMin() const { return min_; }
    const T* GetMax() const { return max_; }
    T* GetMin() { return min_; }
    T* GetMax() { return max_; }

private:
    T* min_;
    T* max_;
};
}  // namespace gert
