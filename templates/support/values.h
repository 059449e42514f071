// The values that guards compute with. Each is known, unknown (a dynamic dim, say) or failed (an overflow, say).
// No operation is undefined: a failure flows on to the guard that reads it, and none converts to a plain type unasked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

// A generated function inlines all that is not cold, so that what is known to be known costs no test.
#define OPGEN_HOT __attribute__((flatten))
#define OPGEN_COLD __attribute__((noinline, cold))

namespace opgen {

constexpr int64_t MAX_ITEMS = 1 << 20;
constexpr int64_t MAX_RANK = 25;

namespace why {
constexpr const char* ABSENT = "it is absent";
constexpr const char* TOO_BIG = "the result overflows int64";
constexpr const char* ZERO_DIVISOR = "it divides by zero";
constexpr const char* BAD_INDEX = "an index is out of range";
constexpr const char* TOO_LONG = "a list has more than 1048576 items";
constexpr const char* EMPTY = "the list is empty";
constexpr const char* NEGATIVE_DIM = "a dim is negative";
constexpr const char* NO_MEMORY = "out of memory";
} // namespace why

// An int64 that lies between two bounds. It is known if they are equal, and has failed if they are crossed.
class Int {
public:
    template <class T, class = typename std::enable_if<std::is_integral<T>::value && !std::is_same<T, bool>::value>::type>
    constexpr Int(T value) : low_(static_cast<int64_t>(value)), high_(static_cast<int64_t>(value))
    {}
    static constexpr Int Between(int64_t low, int64_t high) { return Int(low, high); }
    static constexpr Int Unknown() { return Int(INT64_MIN, INT64_MAX); }
    static constexpr Int UnknownDim() { return Int(0, INT64_MAX); }
    static Int Fail(const char* reason) { return Int(INT64_MAX, reinterpret_cast<intptr_t>(reason)); }

    bool Known() const { return low_ == high_; }
    bool Failed() const { return low_ > high_; }
    const char* Why() const { return Failed() ? reinterpret_cast<const char*>(static_cast<intptr_t>(high_)) : nullptr; }
    int64_t Value() const { return low_; }
    int64_t Low() const { return low_; }
    int64_t High() const { return high_; }
    bool MayBe(int64_t value) const { return low_ <= value && value <= high_; }

private:
    constexpr Int(int64_t low, int64_t high) : low_(low), high_(high) {}
    int64_t low_;
    int64_t high_;
};

// Any other plain value.
template <class Plain>
class Maybe {
public:
    template <class T, class = typename std::enable_if<std::is_same<T, Plain>::value>::type>
    constexpr Maybe(T value) : value_(value), known_(true), why_(nullptr)
    {}
    static constexpr Maybe Unknown() { return Maybe(false, nullptr); }
    static constexpr Maybe Fail(const char* reason) { return Maybe(false, reason); }

    bool Known() const { return known_; }
    bool Failed() const { return why_ != nullptr; }
    const char* Why() const { return why_; }
    Plain Value() const { return value_; }

    friend Maybe<bool> operator==(Maybe a, Maybe b) { return Equal(a, b); }
    friend Maybe<bool> operator!=(Maybe a, Maybe b) { return Differ(a, b); }

private:
    constexpr Maybe(bool known, const char* reason) : value_(), known_(known), why_(reason) {}
    Plain value_;
    bool known_;
    const char* why_;
};

using Bool = Maybe<bool>;
using Float = Maybe<float>;
using String = Maybe<const char*>;

// The type that holds a literal; any other type holds itself.
template <class T, class = void>
struct Holder {
    using type = T;
};
template <class T>
struct Holder<T, typename std::enable_if<std::is_scalar<T>::value>::type> {
    using type = typename std::conditional<std::is_convertible<T, Int>::value, Int, Maybe<T>>::type;
};
template <class T>
using Held = typename Holder<typename std::decay<const T>::type>::type;

// The reason of the first value that has failed, or null.
inline const char* FirstFailure() { return nullptr; }

template <class T, class... Rest>
inline const char* FirstFailure(const T& value, const Rest&... rest)
{
    return value.Failed() ? value.Why() : FirstFailure(rest...);
}

// What an operation gives when it cannot be carried out: the first failure among its arguments, else the unknown.
template <class Result, class... Args>
inline Result Undecided(const Args&... args)
{
    const char* const reason = FirstFailure(args...);
    return reason != nullptr ? Result::Fail(reason) : Result::Unknown();
}

template <class Plain>
bool SamePlain(Plain a, Plain b)
{
    return a == b;
}

inline bool SamePlain(float a, float b) { return a <= b && a >= b; }
inline bool SamePlain(const char* a, const char* b) { return std::strcmp(a, b) == 0; }

inline Bool operator!(Bool a) { return a.Known() ? Bool(!a.Value()) : a; }

template <class Plain>
inline Bool Equal(Maybe<Plain> a, Maybe<Plain> b)
{
    return a.Known() && b.Known() ? Bool(SamePlain(a.Value(), b.Value())) : Undecided<Bool>(a, b);
}

template <class Plain>
inline Bool Differ(Maybe<Plain> a, Maybe<Plain> b)
{
    return !Equal(a, b);
}

// Whether a guard must fire: its condition is false or has failed. An unknown one passes.
inline bool Violates(Bool condition) { return condition.Known() ? !condition.Value() : condition.Failed(); }
inline bool Holds(Bool condition) { return condition.Known() && condition.Value(); }
inline Bool Passes(Bool condition) { return !Violates(condition); }

template <class T>
inline Bool Ok(const T& value)
{
    return value.Failed() ? Bool::Fail(value.Why()) : Bool(true);
}

template <class T>
bool Missing(const T& value)
{
    return value.Failed();
}

template <class T>
inline Bool Present(const T& value)
{
    return !value.Failed();
}

// What two branches share. Neither can fail the result, as either may be the one that is not taken.
inline Int Join(Int a, Int b)
{
    if (a.Failed() || b.Failed()) {
        return Int::Unknown();
    }
    return Int::Between(a.Low() < b.Low() ? a.Low() : b.Low(), a.High() > b.High() ? a.High() : b.High());
}

template <class Plain>
Maybe<Plain> Join(Maybe<Plain> a, Maybe<Plain> b)
{
    return Holds(a == b) ? a : Maybe<Plain>::Unknown();
}

// Both sides have been computed, but as in Python the right one counts only if the left does not decide.
inline Bool operator&&(Bool a, Bool b)
{
    return a.Known() ? (a.Value() ? b : a) : a.Failed() ? a : Join(b, Bool(false));
}

inline Bool operator||(Bool a, Bool b)
{
    return a.Known() ? (a.Value() ? a : b) : a.Failed() ? a : Join(b, Bool(true));
}

// `then if test else otherwise`.
template <class T, class A, class B>
inline T Select(Bool test, const A& then, const B& otherwise)
{
    if (test.Known()) {
        return test.Value() ? T(then) : T(otherwise);
    }
    return test.Failed() ? T::Fail(test.Why()) : Join(T(then), T(otherwise));
}

// The same, for branches that take statements to compute.
template <class T>
class Either {
public:
    explicit Either(Bool test) : test_(test), result_(Undecided<T>(test)) {}
    bool MayBe(bool outcome) const { return test_.Known() ? test_.Value() == outcome : !test_.Failed(); }
    void Take(const T& branch)
    {
        result_ = taken_ ? Join(result_, branch) : branch;
        taken_ = true;
    }
    const T& Result() const { return result_; }

private:
    Bool test_;
    T result_;
    bool taken_ = false;
};

} // namespace opgen
