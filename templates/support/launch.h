// Queuing work on an executor: launches, casts and copies, and an l0 function's outputs.
#pragma once

#include <array>

#include "aclnn_kernels/cast.h"
#include "aclnn_kernels/contiguous.h"
#include "api.h"
#include "opdev/op_executor.h"

// Calls an l0 function, unless one of the arguments has failed. A macro, since the function may be overloaded.
#define OPGEN_LAUNCH(queue, function, ...) (queue).Launch([](auto... opgenArgs) { return function(opgenArgs...); }, ##__VA_ARGS__)

namespace opgen {

constexpr const char* NOT_LAUNCHED = "an l0 function failed";

// Equal texts need not share an address, so reasons are compared as text.
inline bool IsReason(const char* reason, const char* wanted) { return reason != nullptr && std::strcmp(reason, wanted) == 0; }

inline aclnnStatus StatusOf(Bool stored) { return IsReason(stored.Why(), NOT_LAUNCHED) ? ACLNN_ERR_INNER_NULLPTR : ACLNN_ERR_PARAM_INVALID; }

inline bool IsEmpty(const aclTensor* tensor) { return tensor == nullptr || tensor->IsEmpty(); }

inline bool IsEmpty(const aclTensorList* tensors)
{
    bool empty = true;
    for (uint64_t i = 0; tensors != nullptr && i < tensors->Size(); ++i) {
        empty = empty && IsEmpty((*tensors)[i]);
    }
    return empty;
}

class Queue {
public:
    explicit Queue(aclOpExecutor* executor) : executor_(executor) {}

    ApiTensor Contiguous(const aclTensor* tensor) const { return IsEmpty(tensor) ? ApiTensor(tensor) : Taken(l0op::Contiguous(tensor, executor_)); }

    List<ApiTensor> Contiguous(const aclTensorList* tensors) const
    {
        ListOf<ApiTensor> members;
        for (const int64_t i : members.Over(Argument(tensors))) {
            members.Add(Contiguous((*tensors)[static_cast<uint64_t>(i)]));
        }
        return members.Result();
    }

    ApiTensor Cast(const ApiTensor& tensor, DType dtype) const
    {
        return tensor.Known() && dtype.Known() ? Taken(l0op::Cast(tensor.Raw(), dtype.Value(), executor_)) : Undecided<ApiTensor>(tensor, dtype);
    }

    ApiTensor Cast(const ApiScalar& scalar, DType dtype) const
    {
        return scalar.Known() && dtype.Known() ? Taken(executor_->ConvertToTensor(scalar.Raw(), dtype.Value())) : Undecided<ApiTensor>(scalar, dtype);
    }

    // A tensor in host memory, whose contents the launched operator's tiling can read.
    template <class L, class T>
    ApiTensor HostTensor(const Sequence<L, T>& items, DType dtype) const
    {
        if (!items.Known() || !dtype.Known()) {
            return Undecided<ApiTensor>(items, dtype);
        }
        for (int64_t i = 0; i < items.Size(); ++i) {
            if (!Fits(Passed(items.At(i)), dtype.Value())) {
                return ApiTensor::Fail("a number does not fit the dtype in which it is passed on");
            }
        }
        const auto* const array = Passed(items);
        return Taken(array != nullptr ? executor_->ConvertToTensor(array, dtype.Value()) : nullptr);
    }

    ApiTensor HostTensor(const ApiFloat& number, DType dtype) const
    {
        return dtype.Known() ? Taken(executor_->ConvertToTensor(&number.Raw(), 1, dtype.Value())) : Undecided<ApiTensor>(dtype);
    }

    template <class Function, class... Args>
    auto Launch(Function function, const Args&... args) const
    {
        using Result = decltype(Taken(function(Passed(Held<Args>(args))..., executor_)));
        const char* reason = nullptr;
        ((reason = reason != nullptr ? reason : Obstacle(static_cast<const Held<Args>&>(args))), ...);
        return reason != nullptr ? Result::Fail(reason) : Taken(function(Passed(static_cast<const Held<Args>&>(args))..., executor_));
    }

    // Casts a result to the output's dtype and copies it there.
    Bool Store(const ApiTensor& result, const aclTensor* output) const
    {
        if (result.Failed() || IsEmpty(output) || result.Raw() == output) {
            return Ok(result);
        }
        const aclTensor* const cast = AsNd(l0op::Cast(result.Raw(), output->GetDataType(), executor_), output);
        return Ok(Taken(cast != nullptr ? l0op::ViewCopy(cast, output, executor_) : nullptr));
    }

    template <class L>
    Bool Store(const Sequence<L, ApiTensor>& results, const aclTensorList* outputs) const
    {
        if (!results.Failed() && static_cast<uint64_t>(results.Size()) != outputs->Size()) {
            return Bool::Fail("the launches give another number of tensors");
        }
        Bool stored = Ok(results);
        for (int64_t i = 0; i < results.Size() && !stored.Failed(); ++i) {
            stored = Store(results.At(i), (*outputs)[static_cast<uint64_t>(i)]);
        }
        return stored;
    }

private:
    // ViewCopy changes the format only from ND, and a plain format is ND by another name.
    const aclTensor* AsNd(const aclTensor* tensor, const aclTensor* output) const
    {
        if (tensor == nullptr || tensor->GetViewFormat() == output->GetViewFormat() || tensor->GetViewFormat() == ge::FORMAT_ND || !IsPlainFormat(tensor->GetStorageFormat())) {
            return tensor;
        }
        aclTensor* const view = executor_->CreateView(tensor, tensor->GetViewShape(), tensor->GetViewOffset());
        if (view != nullptr) {
            view->SetViewFormat(ge::FORMAT_ND);
            view->SetStorageFormat(ge::FORMAT_ND);
            view->SetOriginalFormat(ge::FORMAT_ND);
        }
        return view;
    }

    // CANN would cut an int down to a narrower dtype without a word.
    template <class Plain>
    static bool Fits(Plain value, ge::DataType dtype)
    {
        const DTypeFacts& facts = FactsOf(dtype);
        if constexpr (std::is_same_v<Plain, int64_t>) {
            if (facts.integral && dtype != ge::DT_BOOL) {
                const int64_t above = value >> Min(facts.bits - (facts.isUnsigned ? 0 : 1), 63).Value();
                return above == 0 || (above == -1 && !facts.isUnsigned);
            }
        }
        return true;
    }

    // An absent argument is passed as null.
    template <class T>
    static const char* Obstacle(const T& argument)
    {
        return IsReason(argument.Why(), why::ABSENT) ? nullptr : argument.Why();
    }

    static ApiTensor Taken(const aclTensor* tensor) { return tensor != nullptr ? ApiTensor(tensor) : ApiTensor::Fail(NOT_LAUNCHED); }
    static List<ApiTensor> Taken(const aclTensorList* tensors) { return tensors != nullptr ? List<ApiTensor>(ApiTensors(tensors)) : List<ApiTensor>::Fail(NOT_LAUNCHED); }

    // An in-place output that is absent is null too, so the call has failed only if all are.
    template <size_t Count>
    static List<ApiTensor> Taken(const std::array<const aclTensor*, Count>& tensors)
    {
        List<ApiTensor> results;
        bool launched = false;
        for (const aclTensor* tensor : tensors) {
            results.Append(ApiTensor(tensor));
            launched = launched || tensor != nullptr;
        }
        return launched ? results : List<ApiTensor>::Fail(NOT_LAUNCHED);
    }

    static int64_t Passed(Int value) { return value.Value(); }
    static double Passed(const ApiFloat& number) { return number.Raw(); }
    static const aclTensor* Passed(const ApiTensor& tensor) { return tensor.Raw(); }
    static const aclScalar* Passed(const ApiScalar& scalar) { return scalar.Raw(); }

    template <class Plain>
    static Plain Passed(Maybe<Plain> value)
    {
        return value.Value();
    }

    template <class L, class T>
    auto Passed(const Sequence<L, T>& list) const
    {
        Buffer<decltype(Passed(list.At(0)))> items;
        bool whole = list.Known();
        for (int64_t i = 0; i < list.Size(); ++i) {
            whole = whole && items.push_back(Passed(list.At(i)));
        }
        return whole ? Allocated(items.begin(), items.size()) : nullptr;
    }

    const aclIntArray* Allocated(const int64_t* items, size_t size) const { return executor_->AllocIntArray(items, size); }
    const aclFloatArray* Allocated(const float* items, size_t size) const { return executor_->AllocFloatArray(items, size); }
    const aclBoolArray* Allocated(const bool* items, size_t size) const { return executor_->AllocBoolArray(items, size); }
    const aclTensorList* Allocated(const aclTensor* const* items, size_t size) const { return executor_->AllocTensorList(items, size); }

    aclOpExecutor* executor_;
};

// `fold`: gives out groups of at most `size` tensors and takes back one for each, round by round, until one is left.
class Rounds {
public:
    Rounds(const List<ApiTensor>& tensors, Int size) : round_(tensors), size_(size.Value()), why_(FirstFailure(tensors, size))
    {
        if (why_ == nullptr && (tensors.Size() == 0 || (size_ < 2 && tensors.Size() > 1))) {
            why_ = tensors.Size() == 0 ? why::EMPTY : "the group size is not positive";
        }
    }

    bool HasGroup()
    {
        if (why_ == nullptr && next_ == round_.Size() - 1 && next_ > 0) { // a lone leftover passes through
            Take(round_.Get(next_));
        }
        return why_ == nullptr && round_.Size() > 1;
    }
    Part<List<ApiTensor>> Group() const { return Slice(round_, next_, Int(next_) + size_); }
    void Take(const ApiTensor& result)
    {
        why_ = result.Why();
        results_.Append(result);
        next_ += size_;
        if (next_ >= round_.Size()) {
            round_ = results_;
            results_ = List<ApiTensor>();
            next_ = 0;
        }
    }
    ApiTensor Result() const { return why_ != nullptr ? ApiTensor::Fail(why_) : round_[0]; }

private:
    List<ApiTensor> round_;
    List<ApiTensor> results_;
    int64_t next_ = 0;
    int64_t size_;
    const char* why_;
};

// The output tensors of an l0 function, in order.
class Allocation {
public:
    explicit Allocation(aclOpExecutor* executor) : executor_(executor) {}

    template <class L>
    void Add(const Sequence<L, Int>& dims, DType dtype, Format format)
    {
        why_ = why_ != nullptr ? why_ : FirstFailure(IsShape(dims), dtype, format);
        if (why_ == nullptr && (Violates(IsKnown(dims)) || !dtype.Known() || !format.Known())) {
            why_ = "the inputs do not decide it";
        }
        if (why_ != nullptr) {
            return;
        }
        op::Shape shape;
        for (const int64_t i : Indices(dims.Len())) {
            shape.AppendDim(dims.At(i).Value());
        }
        const aclTensor* const tensor = executor_->AllocTensor(shape, dtype.Value(), format.Value());
        why_ = tensor != nullptr && tensors_.push_back(tensor) ? nullptr : why::NO_MEMORY;
    }

    const char* Why() const { return why_; }
    const aclTensor* Tensor(size_t position) const { return tensors_[position]; }
    const aclTensorList* AsList() const { return executor_->AllocTensorList(tensors_.begin(), tensors_.size()); }

private:
    aclOpExecutor* executor_;
    Buffer<const aclTensor*> tensors_;
    const char* why_ = nullptr;
};

} // namespace opgen
