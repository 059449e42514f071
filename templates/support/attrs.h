// An operator's attrs, by position. They carry no type, so each has its own reader. A missing one has failed.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"
#include "exe_graph/runtime/runtime_attrs.h"
#include "tensors.h"

namespace opgen {
namespace detail {

template <class Stored>
inline const Stored* AttrAt(const gert::ExtendedKernelContext* context, size_t index)
{
    const gert::RuntimeAttrs* const attrs = context->GetAttrs();
    return attrs == nullptr ? nullptr : attrs->GetAttrPointer<Stored>(index);
}

template <class T, class Stored>
inline T ValueAttr(const gert::ExtendedKernelContext* context, size_t index)
{
    const Stored* const value = AttrAt<Stored>(context, index);
    return value == nullptr ? T::Fail(why::ABSENT) : T(*value);
}

template <class T, class Stored, class Plain = Stored>
Array<T, Stored, Plain> ArrayOf(const gert::ContinuousVector* items)
{
    using Result = Array<T, Stored, Plain>;
    return items == nullptr ? Result::Fail(why::ABSENT) : Result(static_cast<const Stored*>(items->GetData()), items->GetSize());
}

} // namespace detail

inline Int IntAttr(const gert::ExtendedKernelContext* context, size_t index) { return detail::ValueAttr<Int, int64_t>(context, index); }
inline Float FloatAttr(const gert::ExtendedKernelContext* context, size_t index) { return detail::ValueAttr<Float, float>(context, index); }
inline Bool BoolAttr(const gert::ExtendedKernelContext* context, size_t index) { return detail::ValueAttr<Bool, bool>(context, index); }

inline String StringAttr(const gert::ExtendedKernelContext* context, size_t index)
{
    const char* const text = detail::AttrAt<char>(context, index);
    return text == nullptr ? String::Fail(why::ABSENT) : String(text);
}

inline DType DtypeAttr(const gert::ExtendedKernelContext* context, size_t index)
{
    Int code = IntAttr(context, index);
    return code.Known() ? DTypeFromCode(code.Value()) : Undecided<DType>(code);
}

inline Ints IntListAttr(const gert::ExtendedKernelContext* context, size_t index)
{
    return detail::ArrayOf<Int, int64_t>(detail::AttrAt<gert::ContinuousVector>(context, index));
}

inline Array<Float, float> FloatListAttr(const gert::ExtendedKernelContext* context, size_t index)
{
    return detail::ArrayOf<Float, float>(detail::AttrAt<gert::ContinuousVector>(context, index));
}

inline Array<Bool, uint8_t, bool> BoolListAttr(const gert::ExtendedKernelContext* context, size_t index)
{
    return detail::ArrayOf<Bool, uint8_t, bool>(detail::AttrAt<gert::ContinuousVector>(context, index));
}

class ListListIntAttr : public Sequence<ListListIntAttr, Ints> {
public:
    ListListIntAttr(const gert::ExtendedKernelContext* context, size_t index) : lists_(detail::AttrAt<gert::ContinuousVectorVector>(context, index)) {}
    Int Length() const { return lists_ == nullptr ? Int::Fail(why::ABSENT) : Int(lists_->GetSize()); }
    Ints Get(int64_t index) const { return detail::ArrayOf<Int, int64_t>(lists_->Get(static_cast<size_t>(index))); }

private:
    const gert::ContinuousVectorVector* lists_;
};

} // namespace opgen
