// The arguments of an aclnn entry or an l0 function as values. A null pointer is absent. Shapes are view shapes.
#pragma once

#include "aclnn/aclnn_base.h"
#include "builtins.h"
#include "check.h"
#include "chip.h"
#include "opdev/common_types.h"
#include "opdev/op_errno.h"
#include "opdev/op_log.h"
#include "opdev/platform.h"
#include "tensors.h"
#include "text.h"

namespace opgen {

class ApiTensor : public TensorBase<ApiTensor> {
public:
    explicit ApiTensor(Bool state) : TensorBase(state) {}
    explicit ApiTensor(const aclTensor* tensor) : TensorBase(PresentIf(tensor != nullptr)), tensor_(tensor) {}

    const aclTensor* Raw() const { return tensor_; }
    Ints Shape() const { return tensor_ != nullptr ? Ints(&tensor_->GetViewShape()[0], tensor_->GetViewShape().GetDimNum()) : Undecided<Ints>(*this); }
    DType Dtype() const { return tensor_ != nullptr ? DType(tensor_->GetDataType()) : Undecided<DType>(*this); }
    Format OriginFormat() const { return tensor_ != nullptr ? Format(Primary(tensor_->GetViewFormat())) : Undecided<Format>(*this); }
    Format StorageFormat() const { return tensor_ != nullptr ? Format(Primary(tensor_->GetStorageFormat())) : Undecided<Format>(*this); }

    template <class T>
    Contents<T> Read() const
    {
        const bool onHost = tensor_ != nullptr && tensor_->GetPlacement() == op::TensorPlacement::kOnHost;
        return Contents<T>(Numel(), onHost ? tensor_->GetData() : nullptr, Dtype().Value(), true);
    }

private:
    const aclTensor* tensor_ = nullptr;
};

class ApiTensors : public Sequence<ApiTensors, ApiTensor> {
public:
    explicit ApiTensors(const aclTensorList* tensors) : tensors_(tensors) {}
    Int Length() const { return tensors_ != nullptr ? Int(tensors_->Size()) : Int::Fail(why::ABSENT); }
    ApiTensor Get(int64_t index) const { return ApiTensor((*tensors_)[static_cast<uint64_t>(index)]); }

private:
    const aclTensorList* tensors_;
};

class ApiScalar : public TensorBase<ApiScalar> {
public:
    explicit ApiScalar(Bool state) : TensorBase(state) {}
    explicit ApiScalar(const aclScalar* scalar) : TensorBase(PresentIf(scalar != nullptr)), scalar_(scalar) {}

    const aclScalar* Raw() const { return scalar_; }
    Ints Shape() const { return Ints(nullptr, 0); }
    DType Dtype() const { return scalar_ != nullptr ? DType(scalar_->GetDataType()) : Undecided<DType>(*this); }
    Float Number() const { return scalar_ != nullptr ? Float(scalar_->ToFloat()) : Undecided<Float>(*this); }

private:
    const aclScalar* scalar_ = nullptr;
};

// Rules read it as a float, but it is passed on whole.
class ApiFloat : public Float {
public:
    explicit ApiFloat(double number) : Float(static_cast<float>(number)), number_(number) {}
    const double& Raw() const { return number_; }

private:
    double number_;
};

template <class T, class Stored, class AclArray>
Array<T, Stored> ArrayArgument(const AclArray* array)
{
    return array != nullptr ? Array<T, Stored>(array->GetData(), array->Size()) : Array<T, Stored>::Fail(why::ABSENT);
}

inline ApiTensor Argument(const aclTensor* tensor) { return ApiTensor(tensor); }
inline ApiTensors Argument(const aclTensorList* tensors) { return ApiTensors(tensors); }
inline ApiScalar Argument(const aclScalar* scalar) { return ApiScalar(scalar); }
inline Ints Argument(const aclIntArray* array) { return ArrayArgument<Int, int64_t>(array); }
inline Array<Float, float> Argument(const aclFloatArray* array) { return ArrayArgument<Float, float>(array); }
inline Array<Bool, bool> Argument(const aclBoolArray* array) { return ArrayArgument<Bool, bool>(array); }
inline String Argument(const char* text) { return text != nullptr ? String(text) : String::Fail(why::ABSENT); }
inline Bool Argument(bool flag) { return flag; }
inline ApiFloat Argument(double number) { return ApiFloat(number); }
inline DType Argument(ge::DataType dtype) { return dtype; }
inline DType Argument(aclDataType dtype) { return DTypeFromCode(dtype); }

// An unsigned value that does not fit in int64 counts as absent, which its guard reports.
template <class T, class = std::enable_if_t<std::is_integral_v<T>>>
Int Argument(T number)
{
    return std::is_signed_v<T> || static_cast<int64_t>(number) >= 0 ? Int(number) : Int::Fail(why::ABSENT);
}

inline Soc CurrentSoc()
{
    const op::PlatformInfo& platform = op::GetCurrentPlatformInfo();
    switch (platform.GetSocVersion()) {
        case op::SocVersion::ASCEND310P: return Chip::ascend310p;
        case op::SocVersion::ASCEND310B: return Chip::ascend310b;
        case op::SocVersion::ASCEND910: return Chip::ascend910;
        case op::SocVersion::ASCEND910B: return Chip::ascend910b;
        case op::SocVersion::ASCEND910_93: return Chip::ascend910_93;
        case op::SocVersion::ASCEND910_95: return Chip::ascend950;
        default: return SocOf(platform.GetPlatformInfos()); // CANN 8.1 has no value for the others.
    }
}

} // namespace opgen
