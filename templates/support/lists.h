// Lists. Most are views of what CANN holds; a List owns what was computed.
#pragma once

#include "arithmetic.h"
#include "buffer.h"

namespace opgen {

// What every list offers, given its Length() and its unchecked Get(i). A list is known if its length is.
template <class Self, class T>
class Sequence {
public:
    using Item = T;
    Int Len() const { return static_cast<const Self*>(this)->Length(); }
    bool Known() const { return Len().Known(); }
    bool Failed() const { return Len().Failed(); }
    const char* Why() const { return Len().Why(); }
    // How many items can be read.
    int64_t Size() const { return Known() ? Len().Value() : 0; }
    T At(int64_t index) const { return static_cast<const Self*>(this)->Get(index); }

    // A negative index counts from the end.
    T operator[](Int index) const
    {
        Int length = Len();
        if (!detail::BothKnown(length, index)) {
            return Undecided<T>(length, index);
        }
        const int64_t position = index.Value() < 0 ? index.Value() + length.Value() : index.Value();
        return position >= 0 && position < length.Value() ? At(position) : T::Fail(why::BAD_INDEX);
    }
};

// The length of a list that cannot be computed from these values.
template <class... Args>
Int NoLength(const Args&... args)
{
    const char* const reason = FirstFailure(args...);
    return reason != nullptr ? Int::Fail(reason) : Int::UnknownDim();
}

template <class T, size_t InPlace = (sizeof(T) > 64 ? 8 : SHORT_LIST)>
class List : public Sequence<List<T, InPlace>, T> {
public:
    List() : state_(true) {}
    template <class Source, class U>
    List(const Sequence<Source, U>& source) : state_(source.Known() ? Bool(true) : Undecided<Bool>(source))
    {
        Extend(source);
    }
    static List Unknown() { return List(Bool::Unknown()); }
    static List Fail(const char* reason) { return List(Bool::Fail(reason)); }

    Int Length() const { return state_.Known() ? Int(items_.size()) : NoLength(state_); }
    const T& Get(int64_t index) const { return items_[static_cast<size_t>(index)]; }
    void Set(int64_t index, const T& item) { items_[static_cast<size_t>(index)] = item; }
    // Adds `make(0)`, `make(1)` and so on.
    template <class Make>
    void Extend(int64_t count, const Make& make)
    {
        const bool full = items_.size() + static_cast<size_t>(count) > static_cast<size_t>(MAX_ITEMS);
        if (full || !items_.append(static_cast<size_t>(count), [&make](size_t i) { return make(static_cast<int64_t>(i)); })) {
            Abandon(full ? why::TOO_LONG : why::NO_MEMORY);
        }
    }
    template <class Source, class U>
    void Extend(const Sequence<Source, U>& source)
    {
        Extend(source.Size(), [&source](int64_t i) { return source.At(i); });
    }
    void Append(const T& item) { Extend(1, [&item](int64_t) { return item; }); }
    // Gives up the items: for the first reason given, or with none, because their number is unknown.
    void Abandon(const char* reason = nullptr)
    {
        if (!state_.Failed()) {
            state_ = reason != nullptr ? Bool::Fail(reason) : Bool::Unknown();
        }
    }

private:
    explicit List(Bool state) : state_(state) {}
    Buffer<T, InPlace> items_;
    Bool state_;
};

using Dims = List<Int>;

// `[a, b, c]` of ints, the commonest list, which needs no buffer.
template <size_t Count>
class Tuple : public Sequence<Tuple<Count>, Int> {
public:
    template <class... Args>
    Tuple(const char* reason, const Args&... args) : items_{args...}, why_(reason)
    {}
    Int Length() const { return why_ == nullptr ? Int(Count) : Int::Fail(why_); }
    Int Get(int64_t index) const { return items_[index]; }

private:
    Int items_[Count];
    const char* why_;
};

template <class... Args>
Tuple<sizeof...(Args)> IntList(const Args&... args)
{
    return Tuple<sizeof...(Args)>(FirstFailure(Int(args)...), args...);
}

template <class T, size_t InPlace>
List<T, InPlace> Join(const List<T, InPlace>& a, const List<T, InPlace>& b)
{
    List<T, InPlace> shared;
    if (!Holds(a.Len() == b.Len())) {
        shared.Abandon();
    }
    for (int64_t i = 0; shared.Known() && i < a.Size(); ++i) {
        shared.Append(Join(a.Get(i), b.Get(i)));
    }
    return shared;
}

template <class A, class T, class B, class U>
Bool operator==(const Sequence<A, T>& a, const Sequence<B, U>& b)
{
    if (!a.Known() || !b.Known()) {
        return Undecided<Bool>(a, b);
    }
    if (a.Size() != b.Size()) {
        return false;
    }
    bool certain = true;
    for (int64_t i = 0, size = a.Size(); i < size; ++i) {
        Bool same = a.At(i) == b.At(i);
        if (Violates(same)) {
            return false;
        }
        certain = certain && same.Known();
    }
    return certain ? Bool(true) : Bool::Unknown();
}

template <class A, class T, class B, class U>
Bool operator!=(const Sequence<A, T>& a, const Sequence<B, U>& b)
{
    return !(a == b);
}

template <class V, class L, class T>
Bool In(const V& plain, const Sequence<L, T>& list)
{
    const Held<V>& value = plain;
    if (value.Failed() || !list.Known()) {
        return Undecided<Bool>(value, list);
    }
    Bool found = false;
    for (int64_t i = 0; i < list.Size() && !Holds(found); ++i) {
        found = found || value == list.At(i);
    }
    return found;
}

// `value in [choices]`, for choices that cannot fail.
template <class T>
inline Bool OneOf(const T& value)
{
    return value.Failed() ? Bool::Fail(value.Why()) : Bool(false);
}

template <class T, class Choice, class... Rest>
inline Bool OneOf(const T& value, const Choice& choice, const Rest&... rest)
{
    Bool same = value == choice;
    return Holds(same) ? same : same || OneOf(value, rest...);
}

// A view copies a small source, and refers to a large one, which must then outlive it.
template <class L>
using Viewed = typename std::conditional<(sizeof(L) > 96), const L&, const L>::type;

template <class L>
class Part : public Sequence<Part<L>, typename L::Item> {
public:
    Part(const L& source, int64_t start, Int length) : source_(source), start_(start), length_(length) {}
    Int Length() const { return length_; }
    typename L::Item Get(int64_t index) const { return source_.At(start_ + index); }

private:
    Viewed<L> source_;
    int64_t start_;
    Int length_;
};

// `source[start:stop]`.
template <class L>
Part<L> Slice(const L& source, Int start, Int stop = INT64_MAX)
{
    if (!source.Known() || !start.Known() || !stop.Known()) {
        return Part<L>(source, 0, NoLength(source, start, stop));
    }
    const int64_t size = source.Size();
    int64_t ends[] = {start.Value(), stop.Value()};
    for (int64_t& end : ends) {
        end = end < -size ? 0 : end < 0 ? end + size : end > size ? size : end;
    }
    return Part<L>(source, ends[0], ends[1] > ends[0] ? ends[1] - ends[0] : 0);
}

// Consecutive groups of at most `size` items.
template <class L>
class Groups : public Sequence<Groups<L>, List<typename L::Item>> {
public:
    Groups(const L& source, Int size) : source_(source), size_(size) {}
    Int Length() const
    {
        if (!source_.Known() || !size_.Known()) {
            return NoLength(source_, size_);
        }
        if (size_.Value() <= 0) {
            return Int::Fail("the group size is not positive");
        }
        return source_.Size() == 0 ? 0 : (source_.Size() - 1) / size_.Value() + 1;
    }
    List<typename L::Item> Get(int64_t index) const
    {
        const int64_t start = index * size_.Value();
        const int64_t left = source_.Size() - start;
        return Part<L>(source_, start, left < size_.Value() ? left : size_.Value());
    }

private:
    Viewed<L> source_;
    Int size_;
};

template <class L>
Groups<L> Chunks(const L& source, Int size)
{
    return Groups<L>(source, size);
}

// The sum of the items before each one.
template <class L>
List<Int> Offsets(const Sequence<L, Int>& sizes)
{
    List<Int> offsets = sizes;
    Int before = 0;
    for (int64_t i = 0; i < sizes.Size(); ++i) {
        if (before.Failed()) {
            offsets.Abandon(before.Why());
        }
        offsets.Set(i, before);
        before = before + sizes.At(i);
    }
    return offsets;
}

// Python's range.
class Range : public Sequence<Range, Int> {
public:
    explicit Range(Int stop) : Range(0, stop) {}
    Range(Int start, Int stop, Int step = 1) : start_(start.Value()), step_(step.Value()), length_(0)
    {
        if (!start.Known() || !stop.Known() || !step.Known()) {
            length_ = NoLength(start, stop, step);
        } else if (step_ == 0) {
            length_ = Int::Fail("the step is zero");
        } else if (step_ > 0 ? start_ < stop.Value() : start_ > stop.Value()) {
            const uint64_t from = static_cast<uint64_t>(start_);
            const uint64_t to = static_cast<uint64_t>(stop.Value());
            const uint64_t stride = static_cast<uint64_t>(step_);
            const uint64_t last = step_ > 0 ? (to - from - 1) / stride : (from - to - 1) / (0 - stride);
            length_ = last < static_cast<uint64_t>(MAX_ITEMS) ? Int(last + 1) : Int::Fail(why::TOO_LONG);
        }
    }
    Int Length() const { return length_; }
    // Unsigned, as the product may overflow where the sum does not.
    Int Get(int64_t index) const
    {
        return static_cast<uint64_t>(start_) + static_cast<uint64_t>(index) * static_cast<uint64_t>(step_);
    }

private:
    int64_t start_;
    int64_t step_;
    Int length_;
};

// Plain items that CANN holds, such as those of an attr.
template <class T, class Stored, class Plain = Stored>
class Array : public Sequence<Array<T, Stored, Plain>, T> {
public:
    Array(const Stored* items, uint64_t size) : items_(items), length_(size) {}
    static Array Unknown() { return Array(Int::UnknownDim()); }
    static Array Fail(const char* reason) { return Array(Int::Fail(reason)); }
    Int Length() const { return length_; }
    T Get(int64_t index) const { return static_cast<Plain>(items_[index]); }
    const Stored* Data() const { return items_; }

private:
    explicit Array(Int length) : items_(nullptr), length_(length) {}
    const Stored* items_;
    Int length_;
};

using Ints = Array<Int, int64_t>;

// 0, 1, ... below a count, for a range-based for.
class Indices {
public:
    struct Position {
        int64_t value;
        int64_t operator*() const { return value; }
        void operator++() { ++value; }
        bool operator!=(Position other) const { return value < other.value; }
    };
    explicit Indices(Int count) : count_(count.Known() && count.Value() <= MAX_ITEMS ? count.Value() : 0) {}
    explicit Indices(int64_t count) : count_(count) {}
    int64_t Count() const { return count_; }
    Position begin() const { return Position{0}; }
    Position end() const { return Position{count_}; }

private:
    int64_t count_;
};

// Whether a computed shape can be written: at most 25 dims, none of them negative.
template <class L>
Bool IsShape(const Sequence<L, Int>& shape)
{
    if (shape.Failed() || shape.Size() > MAX_RANK) {
        return Bool::Fail(shape.Failed() ? shape.Why() : "a shape has more than 25 dims");
    }
    for (int64_t i = 0, size = shape.Size(); i < size; ++i) {
        if (shape.At(i).High() < 0) {
            return Bool::Fail(why::NEGATIVE_DIM);
        }
    }
    return true;
}

// Whether a shape given to tiling or aclnn is that of a real tensor.
inline Bool IsConcrete(const Ints& shape)
{
    for (int64_t i = 0, size = shape.Size(); i < size; ++i) {
        if (shape.Data()[i] < 0) {
            return false;
        }
    }
    return Ok(shape);
}

inline Bool IsKnown(Int value) { return Ok(value) && value.Known(); }

template <class Plain>
Bool IsKnown(Maybe<Plain> value)
{
    return Ok(value) && value.Known();
}

template <class L, class T>
Bool IsKnown(const Sequence<L, T>& list)
{
    bool known = list.Known();
    for (int64_t i = 0; i < list.Size(); ++i) {
        known = known && list.At(i).Known();
    }
    return Ok(list) && known;
}

} // namespace opgen
