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
    OPGEN_INLINE Indices Over(const L&... lists)
    {
        const Int length = Shortest(lists...);
        if (!length.Known()) {
            Skip(FirstFailure(lists...));
        }
        return Indices(settled_ ? Int(0) : length);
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
    OPGEN_INLINE void Add(const V& plain)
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
        const Int others = Shortest(next, rest...);
        return list.Known() && (!others.Known() || others.Value() < list.Size()) ? others : list.Len();
    }

    const char* why_ = nullptr;
    bool settled_ = false;
    bool lost_ = false;
};

template <class T, size_t InPlace = (sizeof(T) > 64 ? 8 : SHORT_LIST)>
class ListOf : public Gatherer<ListOf<T, InPlace>, List<T, InPlace>> {
public:
    void Take(const T& item) { items_.Append(item); }
    void Fail(const char* reason)
    {
        if (!items_.Failed()) {
            items_.Abandon(Int::Fail(reason));
        }
        this->Settle();
    }
    // By reference, as a list is costly to copy.
    const List<T, InPlace>& Result()
    {
        if (this->Lost() && !items_.Failed()) {
            items_.Abandon(Int::UnknownDim());
        }
        return items_;
    }

private:
    List<T, InPlace> items_;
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
        if (item.MayBe(0)) {
            maybeZero_ = true;
            zero_ = zero_ || item.Known();
        }
        product_ = product_ * item;
    }
    Int Gathered() const { return zero_ ? Int(0) : Lost() || (product_.Failed() && maybeZero_) ? Int::Unknown() : product_; }

private:
    Int product_ = 1;
    bool zero_ = false;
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

OPGEN_INLINE Int Overlap(Int a, Int b)
{
    const int64_t low = a.Low() > b.Low() ? a.Low() : b.Low();
    const int64_t high = a.High() < b.High() ? a.High() : b.High();
    return low <= high ? Int::Between(low, high) : Int::Fail(DISAGREE);
}

// Every dim that two may give: either one where the other may be 1, and whatever they share.
OPGEN_INLINE Int BroadcastDim(Int a, Int b)
{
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
class MergedShapeOf : public Gatherer<MergedShapeOf, Dims> {
public:
    template <class L>
    void Take(const Sequence<L, Int>& shape)
    {
        if (!shape.Known()) {
            return;
        }
        if (seen_ && shape.Size() != merged_.Size()) {
            return Fail(detail::DISAGREE);
        }
        for (int64_t i = 0, size = shape.Size(); i < size; ++i) {
            const Int dim = seen_ ? detail::Overlap(merged_.Get(i), shape.At(i)) : shape.At(i);
            if (dim.Failed()) {
                return Fail(detail::DISAGREE);
            }
            seen_ ? merged_.Set(i, dim) : merged_.Append(dim);
        }
        seen_ = true;
    }
    Dims Gathered() const { return seen_ ? merged_ : Dims::Unknown(); }

private:
    Dims merged_;
    bool seen_ = false;
};

class BroadcastOf : public Gatherer<BroadcastOf, Dims> {
public:
    template <class L>
    void Take(const Sequence<L, Int>& shape)
    {
        if (!shape.Known()) {
            return Lose();
        }
        for (int64_t i = 0, size = shape.Size(); i < size; ++i) {
            const Int own = shape.At(size - 1 - i);
            if (i >= backwards_.Size()) {
                backwards_.Append(own);
                continue;
            }
            const Int dim = detail::BroadcastDim(backwards_.Get(i), own);
            if (dim.Failed()) {
                return Fail("the shapes cannot be broadcast together");
            }
            backwards_.Set(i, dim);
        }
    }
    Dims Gathered() const
    {
        Dims dims;
        for (int64_t i = backwards_.Size(); i > 0; --i) {
            dims.Append(backwards_.Get(i - 1));
        }
        if (Lost()) {
            dims.Abandon(Int::UnknownDim());
        }
        return dims;
    }

private:
    Dims backwards_;
};

template <class G, class... Args>
OPGEN_INLINE auto Gather(const Args&... args) -> typename std::decay<decltype(G().Result())>::type
{
    G gatherer;
    const int inOrder[] = {0, (gatherer.Add(args), 0)...};
    (void)inOrder;
    return gatherer.Result();
}

#define OPGEN_GATHERER(name, result, gatherer) \
    template <class... Args>                   \
    result name(const Args&... args)           \
    {                                          \
        return Gather<gatherer>(args...);      \
    }

OPGEN_GATHERER(Sum, Int, SumOf)
OPGEN_GATHERER(Prod, Int, ProdOf)
OPGEN_GATHERER(Min, Int, MinOf)
OPGEN_GATHERER(Max, Int, MaxOf)
OPGEN_GATHERER(All, Bool, AllOf)
OPGEN_GATHERER(Any, Bool, AnyOf)
OPGEN_GATHERER(Merge, Int, MergeOf)
OPGEN_GATHERER(MergedShape, Dims, MergedShapeOf)
OPGEN_GATHERER(Broadcast, Dims, BroadcastOf)

// `[args]`.
template <class T = Int, class... Args>
List<T> Items(const Args&... args)
{
    return Gather<ListOf<T>>(args...);
}

} // namespace opgen
