// What every layer's tensors have in common, and the builtins on dtypes and formats.
#pragma once

#include <utility>

#include "facts.h"
#include "gather.h"

namespace opgen {

inline Bool IsPlain(Format format)
{
    return format.Known() ? Bool(IsPlainFormat(format.Value())) : Undecided<Bool>(format);
}

inline Int BitsOf(DType dtype) { return dtype.Known() ? Int(FactsOf(dtype.Value()).bits) : Undecided<Int>(dtype); }

inline Int SizeOf(DType dtype)
{
    Int bits = BitsOf(dtype);
    if (!bits.Known()) {
        return bits;
    }
    return bits.Value() > 0 && bits.Value() % 8 == 0 ? Int(bits.Value() / 8) : Int::Fail("the dtype is not a whole number of bytes");
}

inline Bool CanCast(DType from, DType to)
{
    return from.Known() && to.Known() ? Bool(FactsOf(from.Value()).level <= FactsOf(to.Value()).level) : Undecided<Bool>(from, to);
}

// A dtype attr is stored as an int.
inline DType DTypeFromCode(int64_t code)
{
    return code >= 0 && code < ge::DT_MAX ? static_cast<ge::DataType>(code) : ge::DT_UNDEFINED;
}

// A storage format without the sub-format that CANN may pack beside it.
inline ge::Format Primary(ge::Format format)
{
    return static_cast<ge::Format>(ge::GetPrimaryFormat(static_cast<int32_t>(format)));
}

namespace detail {

inline float FloatOfBits(uint32_t bits)
{
    float value = 0;
    std::memcpy(&value, &bits, sizeof(value));
    return value;
}

// Moves the fields into a float's, then corrects the exponent's bias by 2^112, which is exact for subnormals too.
inline float FloatOfHalf(uint32_t half)
{
    const uint32_t bits = (half & 0x8000U) << 16 | (half & 0x7FFFU) << 13;
    return (half & 0x7C00U) == 0x7C00U ? FloatOfBits(bits | 0x7F800000U) : FloatOfBits(bits) * FloatOfBits(0x77800000U);
}

inline bool Matches(const int32_t*) { return true; }

template <class Plain, class... Rest>
bool Matches(const int32_t* cell, Maybe<Plain> given, const Rest&... rest)
{
    const int32_t code = static_cast<int32_t>(given.Value());
    const bool asNd = std::is_same<Plain, ge::Format>::value && *cell == ge::FORMAT_ND && IsPlainFormat(static_cast<ge::Format>(code));
    return (!given.Known() || code == *cell || asNd) && Matches(cell + 1, rest...);
}

} // namespace detail

// Whether dtypes and formats make one row of a table. An unknown one, as that of an absent input, matches any.
template <size_t Rows, size_t Columns, class... Cells>
Bool InRows(const int32_t (&rows)[Rows][Columns], const Cells&... cells)
{
    for (const auto& row : rows) {
        if (detail::Matches(row, cells...)) {
            return true;
        }
    }
    return false;
}

// A tensor's elements, as Int, Bool or Float.
template <class T>
class Contents : public Sequence<Contents<T>, T> {
public:
    // `data` is null if the host cannot read it, which only inference can do without.
    Contents(Int count, const void* data, ge::DataType dtype, bool required) : data_(data), dtype_(dtype), length_(count)
    {
        if (!count.Known()) {
            length_ = NoLength(count);
        } else if (count.Value() > MAX_ITEMS) {
            length_ = Int::Fail(why::TOO_LONG);
        } else if (count.Value() < 0 || (count.Value() > 0 && data == nullptr && required)) {
            length_ = Int::Fail("the contents are not available to the host");
        } else if (count.Value() > 0 && data != nullptr) {
            Inspect();
        }
    }
    Int Length() const { return length_; }
    T Get(int64_t index) const { return data_ == nullptr ? T::Unknown() : Read(index, static_cast<T*>(nullptr)); }

private:
    Int Read(int64_t index, Int*) const { return Read(index); }
    Bool Read(int64_t index, Bool*) const { return Read(index) != 0; }
    Float Read(int64_t index, Float*) const
    {
        switch (dtype_) {
            case ge::DT_FLOAT: return static_cast<const float*>(data_)[index];
            case ge::DT_DOUBLE: return static_cast<float>(static_cast<const double*>(data_)[index]);
            case ge::DT_BF16: return detail::FloatOfBits(static_cast<uint32_t>(static_cast<const uint16_t*>(data_)[index]) << 16);
            case ge::DT_FLOAT16: return detail::FloatOfHalf(static_cast<const uint16_t*>(data_)[index]);
            default: return ToFloat(Read(index));
        }
    }

    void Inspect()
    {
        const bool real = dtype_ == ge::DT_FLOAT || dtype_ == ge::DT_DOUBLE || dtype_ == ge::DT_BF16 || dtype_ == ge::DT_FLOAT16;
        if (!FactsOf(dtype_).integral && !(real && std::is_same<T, Float>::value)) {
            length_ = Int::Fail("the contents have a dtype that the spec does not read");
        }
        for (int64_t i = 0; dtype_ == ge::DT_UINT64 && i < this->Size(); ++i) {
            length_ = Read(i) < 0 ? Int::Fail(why::TOO_BIG) : length_;
        }
    }

    int64_t Read(int64_t index) const
    {
        switch (dtype_) {
            case ge::DT_INT8: return static_cast<const int8_t*>(data_)[index];
            case ge::DT_INT16: return static_cast<const int16_t*>(data_)[index];
            case ge::DT_INT32: return static_cast<const int32_t*>(data_)[index];
            case ge::DT_UINT16: return static_cast<const uint16_t*>(data_)[index];
            case ge::DT_UINT32: return static_cast<const uint32_t*>(data_)[index];
            case ge::DT_INT64:
            case ge::DT_UINT64: return static_cast<const int64_t*>(data_)[index];
            default: return static_cast<const uint8_t*>(data_)[index];
        }
    }

    const void* data_;
    ge::DataType dtype_;
    Int length_;
};

// What follows from a tensor's Shape(). A tensor is known if it is there; one that is absent has failed.
template <class Self>
class TensorBase {
public:
    bool Known() const { return state_.Known(); }
    bool Failed() const { return state_.Failed(); }
    const char* Why() const { return state_.Why(); }
    Int Rank() const { return static_cast<const Self*>(this)->Shape().Len(); }
    Int Numel() const { return Prod(Each(static_cast<const Self*>(this)->Shape())); }
    Contents<Int> Values() const { return static_cast<const Self*>(this)->template Read<Int>(); }
    Contents<Bool> Flags() const { return static_cast<const Self*>(this)->template Read<Bool>(); }
    Contents<Float> Numbers() const { return static_cast<const Self*>(this)->template Read<Float>(); }
    static Self Unknown() { return Self(Bool::Unknown()); }
    static Self Fail(const char* reason) { return Self(Bool::Fail(reason)); }
    friend Self Join(const Self&, const Self&) { return Unknown(); }

protected:
    explicit TensorBase(Bool state) : state_(state) {}
    static Bool PresentIf(bool present) { return present ? Bool(true) : Bool::Fail(why::ABSENT); }

private:
    Bool state_;
};

// The dtype of a list is that of its first member.
template <class L, class T>
DType DtypeOf(const Sequence<L, T>& tensors)
{
    return tensors.Size() > 0 ? tensors.At(0).Dtype() : Undecided<DType>(tensors);
}

template <class L>
using ShapeIn = decltype(std::declval<typename L::Item>().Shape());

template <class L>
class ShapesView : public Sequence<ShapesView<L>, ShapeIn<L>> {
public:
    explicit ShapesView(const L& tensors) : tensors_(tensors) {}
    Int Length() const { return tensors_.Len(); }
    ShapeIn<L> Get(int64_t index) const { return tensors_.At(index).Shape(); }

private:
    Viewed<L> tensors_;
};

template <class L>
ShapesView<L> Shapes(const L& tensors)
{
    return ShapesView<L>(tensors);
}

// The common dtype. A scalar or a tensor of rank 0 counts only if it is of a higher level than the rest.
class PromoteOf : public Gatherer<PromoteOf, DType> {
public:
    void Take(DType dtype) { Combine(firm_, dtype); }
    template <class T>
    void Take(const T& operand)
    {
        Int rank = operand.Rank();
        rank.Known() ? Combine(rank.Value() == 0 ? weak_ : firm_, operand.Dtype()) : Lose();
    }
    DType Gathered() const
    {
        if (Lost() || !firm_.Known() || !weak_.Known()) {
            return Lost() ? DType::Unknown() : firm_.Known() ? firm_ : weak_;
        }
        return FactsOf(firm_.Value()).level >= FactsOf(weak_.Value()).level ? firm_ : Common(firm_, weak_);
    }

private:
    static DType Common(DType a, DType b)
    {
        const ge::DataType common = Promoted(a.Value(), b.Value());
        return common != ge::DT_UNDEFINED || a.Value() == b.Value() ? DType(common) : DType::Fail("the dtypes have no common one");
    }

    void Combine(DType& gathered, DType dtype)
    {
        if (!dtype.Known()) {
            return Lose();
        }
        gathered = gathered.Known() ? Common(gathered, dtype) : dtype;
        if (gathered.Failed()) {
            Fail(gathered.Why());
        }
    }

    DType firm_ = DType::Fail(why::EMPTY);
    DType weak_ = DType::Fail(why::EMPTY);
};

OPGEN_GATHERER(Promote, DType, PromoteOf)

} // namespace opgen
