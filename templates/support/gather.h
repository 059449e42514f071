// Functions of any number of items. A gatherer takes them one by one, from a loop or from a call's arguments.
#pragma once

#include "lists.h"

namespace opgen {

template <class L>
struct Spread {
    const L& list;
};

// The items of a list as arguments: Python's *list.
template <class L>
Spread<L> Each(const L& list)
{
    return Spread<L>{list};
}

// `Self` gives Take(item) and Gathered(). Lose() stands for items of which nothing is known, not even if there are any.
template <class Self, class T>
class Gatherer {
public:
    // The positions that lists share, as in zip.
    template <class... L>
    inline Indices Over(const L&... lists)
    {
        Int length = Shortest(lists...);
        if (!length.Known()) {
            Skip(FirstFailure(lists...));
        }
        return Indices(settled_ || !length.Known() ? 0 : length.Value());
    }

    // The `if` of a comprehension.
    bool Keeps(Bool test)
    {
        if (!test.Known()) {
            Skip(test.Why());
        }
        return Holds(test);
    }

    template <class V>
    inline void Add(const V& plain)
    {
        const Held<V>& item = plain;
        if (item.Failed()) {
            Skip(item.Why());
        } else if (!settled_) {
            static_cast<Self*>(this)->Take(item);
        }
    }

    template <class L>
    void Add(const Spread<L>& items)
    {
        for (const int64_t i : Over(items.list)) {
            Add(items.list.At(i));
        }
    }

    T Result() const { return why_ != nullptr ? T::Fail(why_) : static_cast<const Self*>(this)->Gathered(); }

    void Fail(const char* reason)
    {
        if (!settled_) {
            why_ = reason;
            Settle();
        }
    }

protected:
    void Settle() { settled_ = true; }
    void Lose() { lost_ = true; }
    bool Lost() const { return lost_; }
    // The result of a gatherer that builds it in place.
    const T& Finish(T& list, bool unknown) const
    {
        if (why_ != nullptr || unknown) {
            list.Abandon(why_);
        }
        return list;
    }

private:
    void Skip(const char* reason) { reason != nullptr ? static_cast<Self*>(this)->Fail(reason) : Lose(); }

    template <class L>
    static Int Shortest(const L& list)
    {
        return list.Len();
    }

    template <class L, class M, class... Rest>
    static Int Shortest(const L& list, const M& next, const Rest&... rest)
    {
        Int others = Shortest(next, rest...);
        return list.Known() && (!others.Known() || others.Value() < list.Size()) ? others : list.Len();
    }

    const char* why_ = nullptr;
    bool settled_ = false;
    bool lost_ = false;
};

// Gathers into a list that stands elsewhere, which saves copying it.
template <class L>
class Appender : public Gatherer<Appender<L>, L> {
public:
    explicit Appender(L& items) : items_(items) {}
    void Take(const typename L::Item& item) { items_.Append(item); }
    using Gatherer<Appender, L>::Add;
    // All at once, as no item of a list has failed.
    template <class Source>
    void Add(const Spread<Source>& items)
    {
        if (this->Over(items.list).Count() > 0) {
            items_.Extend(items.list);
        }
    }
    const L& Result() const { return this->Finish(items_, this->Lost()); }

private:
    L& items_;
};

class SumOf : public Gatherer<SumOf, Int> {
public:
    void Take(Int item)
    {
        sum_ = sum_ + item;
        if (sum_.Failed()) {
            Fail(sum_.Why());
        }
    }
    Int Gathered() const { return Lost() ? Int::Unknown() : sum_; }

private:
    Int sum_ = 0;
};

// A zero anywhere makes it zero, so that an empty tensor's element count never overflows.
class ProdOf : public Gatherer<ProdOf, Int> {
public:
    void Take(Int item)
    {
        int64_t product = 0;
        if (detail::BothKnown(product_, item) && !__builtin_mul_overflow(product_.Value(), item.Value(), &product)) {
            product_ = product;
            return;
        }
        maybeZero_ = maybeZero_ || item.MayBe(0) || product_.MayBe(0);
        product_ = item.Known() && item.Value() == 0 ? item : product_ * item;
    }
    Int Gathered() const { return Holds(product_ == 0) ? product_ : Lost() || (product_.Failed() && maybeZero_) ? Int::Unknown() : product_; }

private:
    Int product_ = 1;
    bool maybeZero_ = false;
};

template <bool Greatest>
class Extreme : public Gatherer<Extreme<Greatest>, Int> {
public:
    void Take(Int item) { best_ = best_.Failed() ? item : Int::Between(Pick(best_.Low(), item.Low()), Pick(best_.High(), item.High())); }
    Int Gathered() const { return this->Lost() ? Int::Unknown() : best_; }

private:
    static int64_t Pick(int64_t a, int64_t b) { return (a < b) == Greatest ? b : a; }
    Int best_ = Int::Fail(why::EMPTY);
};

using MinOf = Extreme<false>;
using MaxOf = Extreme<true>;

template <bool Decisive>
class Quantifier : public Gatherer<Quantifier<Decisive>, Bool> {
public:
    void Take(Bool item)
    {
        if (!item.Known()) {
            this->Lose();
        } else if (item.Value() == Decisive) {
            decided_ = true;
            this->Settle();
        }
    }
    // Past an unknown item, a later one may never be computed, and so cannot fail.
    void Fail(const char* reason) 
    {
        if (!this->Lost()) {
            Gatherer<Quantifier, Bool>::Fail(reason);
        }
    }
    Bool Gathered() const { return decided_ ? Bool(Decisive) : this->Lost() ? Bool::Unknown() : Bool(!Decisive); }

private:
    bool decided_ = false;
};

using AllOf = Quantifier<false>;
using AnyOf = Quantifier<true>;

namespace detail {

constexpr const char* DISAGREE = "values that must agree differ";

inline Int Overlap(Int a, Int b)
{
    const int64_t low = a.Low() > b.Low() ? a.Low() : b.Low();
    const int64_t high = a.High() < b.High() ? a.High() : b.High();
    return low <= high ? Int::Between(low, high) : Int::Fail(DISAGREE);
}

// Every dim that two may give: either one where the other may be 1, and whatever they share.
inline Int BroadcastDim(Int a, Int b)
{
    if (BothKnown(a, b)) {
        return a.Value() == 1 ? b : a.Value() == b.Value() || b.Value() == 1 ? a : Int::Fail(DISAGREE);
    }
    if (a.MayBe(1) && b.MayBe(1)) {
        return a.Known() ? b : b.Known() ? a : Join(a, b);
    }
    return a.MayBe(1) ? b : b.MayBe(1) ? a : Overlap(a, b);
}

} // namespace detail

// Ints that must agree. The result is all that any of them tells.
class MergeOf : public Gatherer<MergeOf, Int> {
public:
    void Take(Int item)
    {
        merged_ = detail::Overlap(merged_, item);
        if (merged_.Failed()) {
            Fail(detail::DISAGREE);
        }
    }
    Int Gathered() const { return merged_; }

private:
    Int merged_ = Int::Unknown();
};

// The same for shapes.
class MergesShapes : public Gatherer<MergesShapes, Dims> {
public:
    explicit MergesShapes(Dims& merged) : merged_(merged) {}
    template <class L>
    void Take(const Sequence<L, Int>& shape)
    {
        if (!shape.Known()) {
            return;
        }
        if (!seen_) {
            seen_ = true;
            return merged_.Extend(shape);
        }
        bool agree = shape.Size() == merged_.Size();
        for (int64_t i = 0; agree && i < shape.Size(); ++i) {
            Int dim = detail::Overlap(merged_.Get(i), shape.At(i));
            merged_.Set(i, dim);
            agree = !dim.Failed();
        }
        if (!agree) {
            Fail(detail::DISAGREE);
        }
    }
    const Dims& Result() const { return Finish(merged_, !seen_); }

private:
    Dims& merged_;
    bool seen_ = false;
};

class Broadcasts : public Gatherer<Broadcasts, Dims> {
public:
    explicit Broadcasts(Dims& dims) : dims_(dims) {}
    template <class L>
    void Take(const Sequence<L, Int>& shape)
    {
        if (!shape.Known()) {
            return Lose();
        }
        const int64_t size = shape.Size();
        if (rank_ == 0) {
            rank_ = size;
            return dims_.Extend(shape);
        }
        if (size > rank_) {
            Widen(size);
        }
        for (int64_t i = 0; i < size && !dims_.Failed(); ++i) {
            Int dim = detail::BroadcastDim(dims_.Get(rank_ - size + i), shape.At(i));
            if (dim.Failed()) {
                return Fail("the shapes cannot be broadcast together");
            }
            dims_.Set(rank_ - size + i, dim);
        }
    }
    const Dims& Result() const { return Finish(dims_, Lost()); }

private:
    void Widen(int64_t rank)
    {
        const int64_t added = rank - rank_;
        dims_.Extend(added, [](int64_t) { return Int(1); });
        for (int64_t i = dims_.Size() - 1; i >= 0; --i) {
            dims_.Set(i, i < added ? Int(1) : dims_.Get(i - added));
        }
        rank_ = rank;
    }

    Dims& dims_;
    int64_t rank_ = 0;
};

// One of those three with a list of its own, for a loop.
template <class G, class L>
class Owning : public G {
public:
    Owning() : G(list_) {}
    Owning(const Owning&) = delete;

private:
    L list_;
};

template <class T, size_t InPlace = (sizeof(T) > 64 ? 8 : SHORT_LIST)>
using ListOf = Owning<Appender<List<T, InPlace>>, List<T, InPlace>>;
using MergedShapeOf = Owning<MergesShapes, Dims>;
using BroadcastOf = Owning<Broadcasts, Dims>;

template <class G, class... Args>
void AddAll(G& gatherer, const Args&... args)
{
    const int inOrder[] = {0, (gatherer.Add(args), 0)...};
    (void)inOrder;
    (void)gatherer;
}

template <class G, class L, class... Args>
L GatherList(const Args&... args)
{
    L list;
    G gatherer(list);
    AddAll(gatherer, args...);
    gatherer.Result();
    return list;
}

#define OPGEN_GATHERER(name, result, type) \
    template <class... Args>               \
    result name(const Args&... args)       \
    {                                      \
        type gatherer;                     \
        AddAll(gatherer, args...);         \
        return gatherer.Result();          \
    }

OPGEN_GATHERER(Sum, Int, SumOf)
OPGEN_GATHERER(Prod, Int, ProdOf)
OPGEN_GATHERER(Min, Int, MinOf)
OPGEN_GATHERER(Max, Int, MaxOf)
OPGEN_GATHERER(All, Bool, AllOf)
OPGEN_GATHERER(Any, Bool, AnyOf)
OPGEN_GATHERER(Merge, Int, MergeOf)

template <class... Args>
Dims MergedShape(const Args&... args)
{
    return GatherList<MergesShapes, Dims>(args...);
}

template <class... Args>
Dims Broadcast(const Args&... args)
{
    return GatherList<Broadcasts, Dims>(args...);
}

// The shapes joined along an axis. Unlike most builtins it is a primitive, so that it takes one pass over a long list.
template <class L>
Dims Concat(const L& shapes, Int axis)
{
    Dims joined;
    if (!shapes.Known() || axis.Failed() || shapes.Size() == 0) {
        joined.Abandon(shapes.Known() && !axis.Failed() ? why::EMPTY : FirstFailure(shapes, axis));
        return joined;
    }
    int64_t rank = -1;
    int64_t along = -1;
    bool everyRankKnown = true;
    for (int64_t member = 0; member < shapes.Size(); ++member) {
        auto shape = shapes.At(member);
        const char* reason = shape.Why();
        if (!shape.Known()) {
            everyRankKnown = false;
        } else if (rank < 0) {
            rank = shape.Size();
            along = axis.Value() < 0 ? axis.Value() + rank : axis.Value();
            reason = axis.Known() && (along < 0 || along >= rank) ? "the axis is out of range" : nullptr;
            joined.Extend(rank, [&](int64_t i) { return axis.Known() ? shape.At(i) : Int::Unknown(); });
        } else if (shape.Size() != rank) {
            reason = "the tensors differ in rank";
        } else {
            for (int64_t i = 0; axis.Known() && reason == nullptr && i < rank; ++i) {
                Int dim = i == along ? joined.Get(i) + shape.At(i) : detail::Overlap(joined.Get(i), shape.At(i));
                reason = !dim.Failed() ? nullptr : i == along ? why::TOO_BIG : "the tensors differ in a dim other than the axis";
                joined.Set(i, dim);
            }
        }
        if (reason != nullptr) {
            joined.Abandon(reason);
            return joined;
        }
    }
    if (rank < 0) {
        joined.Abandon();
    } else if (!everyRankKnown && axis.Known()) {
        joined.Set(along, Int::Unknown());
    }
    return joined;
}

// `[args]`.
template <class T = Int, class... Args>
List<T> Items(const Args&... args)
{
    return GatherList<Appender<List<T>>, List<T>>(args...);
}

} // namespace opgen
