#include "objects.h"

#include <cstring>
#include <limits>

#include "aclnn_kernels/common/op_error_check.h"
#include "number.h"
#include "opdev/format_utils.h"
#include "opdev/op_executor.h"
#include "opdev/tensor_view_utils.h"
#include "session.h"

using shim::State;

namespace shim {
void Storage::Allocate(size_t bytes)
{
    memory.assign(bytes == 0 ? 1 : bytes, kPoison);
    address = memory.data();
}

TensorObject::TensorObject(const op::Shape& shape, op::DataType type, op::Format format)
    : dtype(type), viewFormat(format), storageFormat(format), originFormat(format)
{
    SetDenseShape(shape);
}

void TensorObject::SetDenseShape(const op::Shape& shape)
{
    storageShape = originShape = shape;
    SetViewShape(shape);
}

uint8_t* TensorObject::Address() const
{
    return reinterpret_cast<uint8_t*>(reinterpret_cast<uintptr_t>(storage->address) + offset * ElementSize(dtype));
}

int64_t TensorObject::StorageBytes() const { return ge::GetSizeInBytes(Size(), dtype); }

bool TensorObject::Reach(int64_t& least, int64_t& greatest) const
{
    least = greatest = offset;
    for (size_t i = 0; i < viewShape.GetDimNum(); ++i) {
        int64_t span = 0;
        int64_t& end = strides[i] < 0 ? least : greatest;
        if (viewShape[i] < 1 || __builtin_mul_overflow(strides[i], viewShape[i] - 1, &span) ||
            __builtin_add_overflow(end, span, &end)) {
            return false;
        }
    }
    return true;
}

bool TensorObject::FitsStorage() const
{
    int64_t least = 0;
    int64_t greatest = 0;
    return strides.size() == viewShape.GetDimNum() &&
           (IsEmpty() || (Reach(least, greatest) && least >= 0 && greatest < Size()));
}

ViewCursor::ViewCursor(const TensorObject& view)
    : first_(view.Address()),
      dims_(&view.viewShape[0]),
      strides_(view.strides.data()),
      rank_(view.viewShape.GetDimNum()),
      elementSize_(ElementSize(view.dtype))
{
}

uint8_t* ViewCursor::Next()
{
    uint8_t* element = first_ + position_ * elementSize_;
    for (size_t i = rank_; i-- > 0;) {
        if (++index_[i] < dims_[i]) {
            position_ += strides_[i];
            break;
        }
        position_ -= strides_[i] * (dims_[i] - 1);
        index_[i] = 0;
    }
    return element;
}

bool ReportIfNull(const void* pointer, const char* name)
{
    if (pointer == nullptr) {
        LogError(std::string(name) + " is null.");
    }
    return pointer == nullptr;
}
}  // namespace shim

const op::Shape& aclTensor::GetViewShape() const { return State(this).viewShape; }
const op::Shape& aclTensor::GetStorageShape() const { return State(this).storageShape; }
const op::Shape& aclTensor::GetOriginalShape() const { return State(this).originShape; }
const op::Strides& aclTensor::GetViewStrides() const { return State(this).strides; }
int64_t aclTensor::GetViewOffset() const { return State(this).offset; }
op::Format aclTensor::GetViewFormat() const { return State(this).viewFormat; }
op::Format aclTensor::GetStorageFormat() const { return State(this).storageFormat; }
op::Format aclTensor::GetOriginalFormat() const { return State(this).originFormat; }
op::DataType aclTensor::GetDataType() const { return State(this).dtype; }
void aclTensor::SetStorageShape(const op::Shape& shape) const { State(this).storageShape = shape; }
void aclTensor::SetOriginalShape(const op::Shape& shape) const { State(this).originShape = shape; }
void aclTensor::SetViewStrides(const op::Strides& strides) { State(this).strides = strides; }
void aclTensor::SetViewOffset(int64_t offset) const { State(this).offset = offset; }
void aclTensor::SetViewFormat(op::Format format) { State(this).viewFormat = format; }
void aclTensor::SetStorageFormat(op::Format format) { State(this).storageFormat = format; }
void aclTensor::SetOriginalFormat(op::Format format) { State(this).originFormat = format; }
void aclTensor::SetDataType(op::DataType dataType) { State(this).dtype = dataType; }
int64_t aclTensor::Size() const { return GetStorageShape().GetShapeSize(); }
int64_t aclTensor::Numel() const { return GetViewShape().GetShapeSize(); }
bool aclTensor::IsFromWorkspace() const { return State(this).storage->owner == shim::Storage::kWorkspace; }
op::TensorPlacement aclTensor::GetPlacement() const
{
    return State(this).storage->owner == shim::Storage::kHost ? gert::kOnHost : gert::kOnDeviceHbm;
}
ge::AscendString aclTensor::ToString() const
{
    return (std::string(op::ToString(GetDataType()).GetString()) + op::ToString(GetViewShape()).GetString()).c_str();
}

void aclTensor::SetViewShape(const op::Shape& shape)
{
    State(this).viewShape = shape;
    op::ToContiguousStrides(shape, State(this).strides);
}

bool aclTensor::IsEmpty() const
{
    const op::Shape& shape = GetViewShape();
    for (size_t i = 0; i < shape.GetDimNum(); ++i) {
        if (shape[i] == 0) {
            return true;
        }
    }
    return false;
}

void* aclTensor::GetData() const
{
    const shim::TensorObject& tensor = State(this);
    if (GetPlacement() == gert::kOnHost) {
        return tensor.Address();
    }
    // No process maps an address with this bit, so a read faults. Distinct tensors keep distinct addresses.
    constexpr uintptr_t kDeviceBit = uintptr_t{1} << 54;
    const uintptr_t standIn = tensor.storage->address == nullptr ? reinterpret_cast<uintptr_t>(tensor.storage) : 0;
    return reinterpret_cast<void*>((reinterpret_cast<uintptr_t>(tensor.Address()) + standIn) | kDeviceBit);
}

bool op::IsContiguous(const aclTensor* tensor)
{
    if (tensor == nullptr || IsPrivateFormat(tensor->GetStorageFormat()) || tensor->IsEmpty()) {
        return true;
    }
    const Shape& shape = tensor->GetViewShape();
    Strides dense;
    ToContiguousStrides(shape, dense);
    for (size_t i = 0; i < dense.size(); ++i) {
        if (shape[i] != 1 && tensor->GetViewStrides()[i] != dense[i]) {
            return false;
        }
    }
    return true;
}

bool op::Validate(const aclTensor* tensor)
{
    CHECK_COND(State(tensor).FitsStorage(), false, "The view %s reaches outside its storage.",
               tensor->ToString().GetString());
    return true;
}

aclScalar::aclScalar(const void* data, op::DataType dataType) : dataType_(dataType)
{
    std::memcpy(bits_, data, Size());
}
const void* aclScalar::GetData() const { return bits_; }
uint64_t aclScalar::Size() const { return shim::ElementSize(dataType_); }
op::DataType aclScalar::GetDataType() const { return dataType_; }

namespace {
template <typename T>
T ScalarAs(const aclScalar* scalar)
{
    T value;
    shim::Convert(scalar->GetData(), scalar->GetDataType(), &value, shim::DataTypeOf(&value), 1);
    return value;
}
}  // namespace

float aclScalar::ToFloat() const { return ScalarAs<float>(this); }
double aclScalar::ToDouble() const { return ScalarAs<double>(this); }
bool aclScalar::ToBool() const { return ScalarAs<bool>(this); }
int8_t aclScalar::ToInt8() const { return ScalarAs<int8_t>(this); }
int16_t aclScalar::ToInt16() const { return ScalarAs<int16_t>(this); }
int32_t aclScalar::ToInt32() const { return ScalarAs<int32_t>(this); }
int64_t aclScalar::ToInt64() const { return ScalarAs<int64_t>(this); }
uint8_t aclScalar::ToUint8() const { return ScalarAs<uint8_t>(this); }
uint16_t aclScalar::ToUint16() const { return ScalarAs<uint16_t>(this); }
uint32_t aclScalar::ToUint32() const { return ScalarAs<uint32_t>(this); }
uint64_t aclScalar::ToUint64() const { return ScalarAs<uint64_t>(this); }

template <typename To>
bool aclScalar::CheckOverflows() const
{
    using Limits = std::numeric_limits<To>;
    const shim::Number number = shim::Load(bits_, dataType_);
    if constexpr (Limits::is_integer) {
        if (number.kind != shim::Number::kReal) {
            // CANN lets a negative integer wrap into an unsigned type, if its magnitude fits.
            const uint64_t max = Limits::max();
            return number.real < 0 ? -number.bits > max + (Limits::is_signed ? 1 : 0) : number.bits > max;
        }
    }
    if (!__builtin_isfinite(number.real)) {
        return Limits::is_integer;
    }
    return number.imag != 0 || number.real < static_cast<double>(Limits::lowest()) ||
           number.real > static_cast<double>(Limits::max());
}

template bool aclScalar::CheckOverflows<int8_t>() const;
template bool aclScalar::CheckOverflows<int16_t>() const;
template bool aclScalar::CheckOverflows<int32_t>() const;
template bool aclScalar::CheckOverflows<int64_t>() const;
template bool aclScalar::CheckOverflows<uint8_t>() const;
template bool aclScalar::CheckOverflows<uint16_t>() const;
template bool aclScalar::CheckOverflows<uint32_t>() const;
template bool aclScalar::CheckOverflows<uint64_t>() const;
template bool aclScalar::CheckOverflows<float>() const;
template bool aclScalar::CheckOverflows<double>() const;
