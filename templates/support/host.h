// An operator's tensors as InferShape, InferShapeRange, InferDataType and tiling see them, found by IR index.
#pragma once

#include "attrs.h"
#include "builtins.h"
#include "host_log.h"
#include "register/op_impl_registry.h"
#include "text.h"

namespace opgen {

// The narrowing tells the compiler that the rank is small and not negative.
inline int64_t RankOf(const gert::Shape& shape) { return static_cast<uint8_t>(shape.GetDimNum()); }

// A shape that may be dynamic. For InferShape both bounds are the same array, in which -1 is the unknown dim.
template <bool Ranged>
class DynamicShape : public Sequence<DynamicShape<Ranged>, Int> {
public:
    // `rank` is the one to assume if the tensor's is unknown, or -1.
    DynamicShape(const gert::Shape& least, const gert::Shape& most, int64_t rank) : least_(&least[0]), most_(&most[0]), length_(RankOf(least))
    {
        if (least.GetDimNum() == 1 && least[0] == ge::UNKNOWN_DIM_NUM) {
            least_ = most_ = UnknownDims();
            length_ = rank < 0 ? Int::UnknownDim() : Int(rank);
        }
    }
    static DynamicShape Unknown() { return DynamicShape(Int::UnknownDim()); }
    static DynamicShape Fail(const char* reason) { return DynamicShape(Int::Fail(reason)); }

    Int Length() const { return length_; }
    Int Get(int64_t index) const
    {
        if (!Ranged && least_[index] == ge::UNKNOWN_DIM) {
            return Int::UnknownDim();
        }
        if (!Ranged) {
            return least_[index];
        }
        const int64_t low = least_[index] > 0 ? least_[index] : 0;
        return Int::Between(low, most_[index] >= low ? most_[index] : INT64_MAX);
    }

private:
    static const int64_t* UnknownDims()
    {
        static const int64_t DIMS[MAX_RANK] = {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
        return DIMS;
    }
    explicit DynamicShape(Int length) : least_(nullptr), most_(nullptr), length_(length) {}
    const int64_t* least_;
    const int64_t* most_;
    Int length_;
};

// How each context gives a tensor, by its position among those that are present.
template <class Context>
struct Access;

template <>
struct Access<gert::InferShapeContext> {
    using Handle = gert::Shape;
    using Shape = DynamicShape<false>;
    static const Handle* Input(gert::InferShapeContext* context, size_t at) { return context->GetInputShape(at); }
    static const Handle* Output(gert::InferShapeContext* context, size_t at) { return context->GetOutputShape(at); }
    static const gert::Tensor* Data(gert::InferShapeContext* context, size_t at) { return context->GetInputTensor(at); }
    static Shape ShapeOf(const Handle& shape, int64_t rank) { return Shape(shape, shape, rank); }

    template <class L>
    static void Write(gert::InferShapeContext* context, size_t at, const Sequence<L, Int>& dims)
    {
        gert::Shape& shape = *context->GetOutputShape(at);
        const size_t rank = static_cast<size_t>(dims.Size());
        shape.SetDimNum(dims.Known() ? rank : 1);
        for (size_t i = 0; i < rank; ++i) {
            Int dim = dims.At(static_cast<int64_t>(i));
            shape[i] = dim.Known() ? dim.Value() : ge::UNKNOWN_DIM;
        }
        if (!dims.Known()) {
            shape[0] = ge::UNKNOWN_DIM_NUM;
        }
    }
};

template <>
struct Access<gert::InferShapeRangeContext> {
    using Handle = gert::Range<gert::Shape>;
    using Shape = DynamicShape<true>;
    static const Handle* Whole(const Handle* range) { return range != nullptr && range->GetMin() != nullptr && range->GetMax() != nullptr ? range : nullptr; }
    static const Handle* Input(gert::InferShapeRangeContext* context, size_t at) { return Whole(context->GetInputShapeRange(at)); }
    static const Handle* Output(gert::InferShapeRangeContext* context, size_t at) { return Whole(context->GetOutputShapeRange(at)); }
    static const gert::Tensor* Data(gert::InferShapeRangeContext* context, size_t at)
    {
        const gert::TensorRange* const range = context->GetInputTensorRange(at);
        return range == nullptr ? nullptr : range->GetMin();
    }
    static Shape ShapeOf(const Handle& range, int64_t rank) { return Shape(*range.GetMin(), *range.GetMax(), rank); }

    template <class L>
    static void Write(gert::InferShapeRangeContext* context, size_t at, const Sequence<L, Int>& dims)
    {
        // A larger bound comes only from arithmetic on an unbounded dim.
        constexpr int64_t LARGEST_BOUND = INT64_C(1) << 48;
        gert::Shape& least = *context->GetOutputShapeRange(at)->GetMin();
        gert::Shape& most = *context->GetOutputShapeRange(at)->GetMax();
        const size_t rank = static_cast<size_t>(dims.Size());
        least.SetDimNum(rank);
        most.SetDimNum(rank);
        for (size_t i = 0; i < rank; ++i) {
            Int dim = dims.At(static_cast<int64_t>(i));
            least[i] = dim.Low() > 0 ? dim.Low() : 0;
            most[i] = dim.Known() || dim.High() <= LARGEST_BOUND ? dim.High() : -1;
        }
    }
};

template <>
struct Access<gert::InferDataTypeContext> {
    using Handle = gert::CompileTimeTensorDesc;
    using Shape = DynamicShape<false>;
    static const Handle* Input(gert::InferDataTypeContext* context, size_t at) { return context->GetInputDesc(at); }
    static const Handle* Output(gert::InferDataTypeContext* context, size_t at) { return context->GetOutputDesc(at); }
    static Shape ShapeOf(const Handle&, int64_t) { return Shape::Unknown(); }
};

template <>
struct Access<gert::TilingContext> {
    using Handle = gert::StorageShape;
    using Shape = Ints;
    static const Handle* Input(gert::TilingContext* context, size_t at) { return context->GetInputShape(at); }
    static const Handle* Output(gert::TilingContext* context, size_t at) { return context->GetOutputShape(at); }
    static const gert::Tensor* Data(gert::TilingContext* context, size_t at) { return context->GetInputTensor(at); }
    static Shape ShapeOf(const Handle& shape, int64_t) { return Shape(&shape.GetOriginShape()[0], static_cast<uint64_t>(RankOf(shape.GetOriginShape()))); }
};

template <class Context>
class NodeTensor : public TensorBase<NodeTensor<Context>> {
    using Base = TensorBase<NodeTensor>;
    using Handle = typename Access<Context>::Handle;
    using ShapeView = typename Access<Context>::Shape;

public:
    explicit NodeTensor(Bool state) : Base(state) {}
    NodeTensor(Context* context, bool output, size_t at, int64_t rank)
        : NodeTensor(context, output ? Access<Context>::Output(context, at) : Access<Context>::Input(context, at), output, at, rank)
    {}

    ShapeView Shape() const { return handle_ != nullptr ? Access<Context>::ShapeOf(*handle_, rank_) : Undecided<ShapeView>(*this); }
    const Handle* Raw() const { return handle_; }

    DType Dtype() const
    {
        const gert::CompileTimeTensorDesc* const desc = Desc();
        return desc != nullptr ? DType(DtypeIn(context_, *desc)) : Missing<DType>();
    }
    Format OriginFormat() const
    {
        const gert::CompileTimeTensorDesc* const desc = Desc();
        return desc != nullptr ? Format(Primary(desc->GetOriginFormat())) : Missing<Format>();
    }
    Format StorageFormat() const
    {
        const gert::CompileTimeTensorDesc* const desc = Desc();
        return desc != nullptr ? Format(Primary(desc->GetStorageFormat())) : Missing<Format>();
    }

    template <class T>
    Contents<T> Read() const
    {
        Int count = this->Numel();
        const gert::Tensor* const tensor = handle_ != nullptr ? Access<Context>::Data(context_, at_) : nullptr;
        const bool readable = tensor != nullptr && gert::TensorPlacementUtils::IsOnHost(tensor->GetPlacement()) && tensor->GetShapeSize() >= count.Value();
        return Contents<T>(count, readable ? tensor->GetData<uint8_t>() : nullptr, Dtype().Value(), std::is_same<Context, gert::TilingContext>::value);
    }

    template <class L>
    void SetShape(const Sequence<L, Int>& dims) const
    {
        if (handle_ != nullptr && !dims.Failed() && dims.Size() <= MAX_RANK) {
            Access<Context>::Write(context_, at_, dims);
        }
    }
    void SetDtype(DType dtype) const
    {
        if (handle_ != nullptr) {
            (void)context_->SetOutputDataType(at_, dtype.Known() ? dtype.Value() : ge::DT_UNDEFINED);
        }
    }

private:
    NodeTensor(Context* context, const Handle* handle, bool output, size_t at, int64_t rank)
        : Base(Base::PresentIf(handle != nullptr)), context_(context), handle_(handle), at_(at), rank_(static_cast<int32_t>(rank)), output_(output)
    {}

    const gert::CompileTimeTensorDesc* Desc() const
    {
        return handle_ == nullptr ? nullptr : output_ ? context_->GetOutputDesc(at_) : context_->GetInputDesc(at_);
    }
    template <class T>
    T Missing() const
    {
        return this->Known() ? T::Fail(why::ABSENT) : Undecided<T>(*this);
    }
    ge::DataType DtypeIn(const gert::InferDataTypeContext* context, const gert::CompileTimeTensorDesc&) const { return context->GetInputDataType(at_); }
    static ge::DataType DtypeIn(const void*, const gert::CompileTimeTensorDesc& desc) { return desc.GetDataType(); }

    Context* context_ = nullptr;
    const Handle* handle_ = nullptr;
    size_t at_ = 0;
    int32_t rank_ = -1;
    bool output_ = false;
};

// The tensors of one IR input or output: none if it is absent, several if it is a list.
template <class Context>
class NodeTensors : public Sequence<NodeTensors<Context>, NodeTensor<Context>> {
public:
    NodeTensors(Context* context, bool output, size_t irIndex, int64_t rank) : context_(context), rank_(rank), output_(output)
    {
        const gert::AnchorInstanceInfo* const info = output ? context->GetIrOutputInstanceInfo(irIndex) : context->GetIrInputInstanceInfo(irIndex);
        if (info != nullptr) {
            start_ = info->GetInstanceStart();
            count_ = info->GetInstanceNum();
        }
    }
    Int Length() const { return count_; }
    NodeTensor<Context> Get(int64_t index) const { return NodeTensor<Context>(context_, output_, start_ + static_cast<size_t>(index), rank_); }
    NodeTensor<Context> Only() const { return count_ > 0 ? Get(0) : NodeTensor<Context>::Fail(why::ABSENT); }

private:
    Context* context_;
    size_t start_ = 0;
    size_t count_ = 0;
    int64_t rank_;
    bool output_;
};

// `rank` is the only one that the operator's rules accept, and is assumed where the rank is unknown.
template <class Context>
inline NodeTensors<Context> InputList(Context* context, size_t irIndex, int64_t rank = -1)
{
    return NodeTensors<Context>(context, false, irIndex, rank);
}

template <class Context>
inline NodeTensor<Context> Input(Context* context, size_t irIndex, int64_t rank = -1)
{
    return InputList(context, irIndex, rank).Only();
}

template <class Context>
inline NodeTensors<Context> OutputList(Context* context, size_t irIndex)
{
    return NodeTensors<Context>(context, true, irIndex, -1);
}

template <class Context>
inline NodeTensor<Context> Output(Context* context, size_t irIndex)
{
    return OutputList(context, irIndex).Only();
}

} // namespace opgen
