// Checked arithmetic and comparisons. Known ints take the short way; the rest is worked out on their bounds.
#pragma once

#include "values.h"

namespace opgen {
namespace detail {

__extension__ typedef __int128 Wide;

template <class T>
T FloorDiv(T a, T b)
{
    return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

// The part of [low, high] that fits in int64.
inline Int Fit(Wide low, Wide high)
{
    if (low > INT64_MAX || high < INT64_MIN) {
        return Int::Fail(why::TOO_BIG);
    }
    return Int::Between(low < INT64_MIN ? INT64_MIN : static_cast<int64_t>(low), high > INT64_MAX ? INT64_MAX : static_cast<int64_t>(high));
}

// Each of these operations is monotonic in each argument, so its extremes lie at the corners.
OPGEN_COLD inline Int AtCorners(char operation, Int a, Int b)
{
    if (a.Failed() || b.Failed()) {
        return a.Failed() ? a : b;
    }
    Wide low = 0;
    Wide high = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const Wide x = corner < 2 ? a.Low() : a.High();
        const Wide y = corner % 2 == 0 ? b.Low() : b.High();
        const Wide result = operation == '+' ? x + y : operation == '-' ? x - y : operation == '*' ? x * y : FloorDiv(x, y);
        low = corner == 0 || result < low ? result : low;
        high = corner == 0 || result > high ? result : high;
    }
    return Fit(low, high);
}

OPGEN_COLD inline Int Quotient(Int a, Int b)
{
    if (a.Failed() || b.Failed()) {
        return a.Failed() ? a : b;
    }
    if (b.Known() && b.Value() == 0) {
        return Int::Fail(why::ZERO_DIVISOR);
    }
    Int divisor = Int::Between(b.Low() == 0 ? 1 : b.Low(), b.High() == 0 ? -1 : b.High());
    return divisor.MayBe(0) ? Int::Unknown() : AtCorners('/', a, divisor);
}

OPGEN_COLD inline Int Remainder(Int a, Int b)
{
    if (a.Failed() || b.Failed()) {
        return a.Failed() ? a : b;
    }
    if (b.Known() && b.Value() == 0) {
        return Int::Fail(why::ZERO_DIVISOR);
    }
    if (a.Known() && b.Known()) {
        return static_cast<int64_t>(a.Value() - FloorDiv<Wide>(a.Value(), b.Value()) * b.Value());
    }
    return b.Low() >= 0 ? Int::Between(0, b.High() - 1) : Int::Unknown();
}

OPGEN_COLD inline Bool Less(Int a, Int b, bool orEqual, bool swapped)
{
    Int small = swapped ? b : a;
    Int large = swapped ? a : b;
    if (!a.Failed() && !b.Failed()) {
        if (orEqual ? small.High() <= large.Low() : small.High() < large.Low()) {
            return true;
        }
        if (orEqual ? small.Low() > large.High() : small.Low() >= large.High()) {
            return false;
        }
    }
    return Undecided<Bool>(a, b);
}

inline bool BothKnown(Int a, Int b) { return __builtin_expect(a.Known() && b.Known(), 1); }

template <class Result, class Plain>
Result OfFloats(Float a, Float b, Plain result)
{
    return a.Known() && b.Known() ? Result(result) : Undecided<Result>(a, b);
}

} // namespace detail

inline Int operator+(Int a, Int b)
{
    int64_t sum = 0;
    return detail::BothKnown(a, b) && !__builtin_add_overflow(a.Value(), b.Value(), &sum) ? Int(sum) : detail::AtCorners('+', a, b);
}

inline Int operator-(Int a, Int b)
{
    int64_t difference = 0;
    return detail::BothKnown(a, b) && !__builtin_sub_overflow(a.Value(), b.Value(), &difference) ? Int(difference) : detail::AtCorners('-', a, b);
}

inline Int operator*(Int a, Int b)
{
    int64_t product = 0;
    return detail::BothKnown(a, b) && !__builtin_mul_overflow(a.Value(), b.Value(), &product) ? Int(product) : detail::AtCorners('*', a, b);
}

inline Int operator-(Int a) { return Int(0) - a; }

// As in Python, FloorDiv and % round down.
inline Int FloorDiv(Int a, Int b)
{
    return detail::BothKnown(a, b) && a.Value() >= 0 && b.Value() > 0 ? Int(a.Value() / b.Value()) : detail::Quotient(a, b);
}

inline Int operator%(Int a, Int b)
{
    return detail::BothKnown(a, b) && a.Value() >= 0 && b.Value() > 0 ? Int(a.Value() % b.Value()) : detail::Remainder(a, b);
}

inline Bool operator<(Int a, Int b)
{
    return detail::BothKnown(a, b) ? Bool(a.Value() < b.Value()) : detail::Less(a, b, false, false);
}

inline Bool operator<=(Int a, Int b)
{
    return detail::BothKnown(a, b) ? Bool(a.Value() <= b.Value()) : detail::Less(a, b, true, false);
}

inline Bool operator>(Int a, Int b)
{
    return detail::BothKnown(a, b) ? Bool(a.Value() > b.Value()) : detail::Less(a, b, false, true);
}

inline Bool operator>=(Int a, Int b)
{
    return detail::BothKnown(a, b) ? Bool(a.Value() >= b.Value()) : detail::Less(a, b, true, true);
}

inline Bool operator==(Int a, Int b)
{
    if (detail::BothKnown(a, b)) {
        return a.Value() == b.Value();
    }
    const bool apart = !a.Failed() && !b.Failed() && (a.High() < b.Low() || b.High() < a.Low());
    return apart ? Bool(false) : Undecided<Bool>(a, b);
}

inline Bool operator!=(Int a, Int b) { return !(a == b); }

// A dim from 0 to `most` that the kernel decides.
inline Int Upto(Int most)
{
    return most.Failed() ? most : most.High() < 0 ? Int::Fail(why::NEGATIVE_DIM) : Int::Between(0, most.High());
}

inline Int ToInt(Bool a)
{
    return a.Known() ? Int(a.Value() ? 1 : 0) : a.Failed() ? Int::Fail(a.Why()) : Int::Between(0, 1);
}

inline Int ToInt(Float a)
{
    if (!a.Known()) {
        return Undecided<Int>(a);
    }
    const float limit = -static_cast<float>(INT64_MIN);
    return a.Value() >= -limit && a.Value() < limit ? Int(static_cast<int64_t>(a.Value())) : Int::Fail(why::TOO_BIG);
}

inline Float ToFloat(Int a)
{
    return a.Known() ? Float(static_cast<float>(static_cast<double>(a.Value()))) : Undecided<Float>(a);
}

inline Float operator+(Float a, Float b) { return detail::OfFloats<Float>(a, b, a.Value() + b.Value()); }
inline Float operator-(Float a, Float b) { return detail::OfFloats<Float>(a, b, a.Value() - b.Value()); }
inline Float operator*(Float a, Float b) { return detail::OfFloats<Float>(a, b, a.Value() * b.Value()); }
inline Float operator-(Float a) { return a.Known() ? Float(-a.Value()) : a; }
inline Bool operator<(Float a, Float b) { return detail::OfFloats<Bool>(a, b, a.Value() < b.Value()); }
inline Bool operator<=(Float a, Float b) { return detail::OfFloats<Bool>(a, b, a.Value() <= b.Value()); }
inline Bool operator>(Float a, Float b) { return detail::OfFloats<Bool>(a, b, a.Value() > b.Value()); }
inline Bool operator>=(Float a, Float b) { return detail::OfFloats<Bool>(a, b, a.Value() >= b.Value()); }

inline Float operator/(Float a, Float b)
{
    if (!a.Failed() && Holds(b == 0.0f)) {
        return Float::Fail(why::ZERO_DIVISOR);
    }
    return a.Known() && b.Known() ? Float(a.Value() / b.Value()) : Undecided<Float>(a, b);
}

} // namespace opgen
