#include "../../runtime/number.h"
#include "op_common/op_host/util/fp16.h"
#include "opdev/op_executor.h"

namespace shim {
namespace {
uint16_t HalfBits(double value, ge::DataType dtype)
{
    uint16_t bits = 0;
    Store(&bits, dtype, Number::Real(value));
    return bits;
}

float HalfValue(uint16_t bits, ge::DataType dtype) { return Load(&bits, dtype).real; }

template <typename Array>
aclnnStatus GetSize(const Array* array, uint64_t* size)
{
    if (array == nullptr || size == nullptr) {
        return ACLNN_ERR_PARAM_NULLPTR;
    }
    *size = array->Size();
    return ACLNN_SUCCESS;
}
}  // namespace
}  // namespace shim

Ops::Base::fp16_t::fp16_t(float value) : val(shim::HalfBits(value, ge::DT_FLOAT16)) {}
Ops::Base::fp16_t::operator float() const { return shim::HalfValue(val, ge::DT_FLOAT16); }

float aclScalar::ToFp16() const { return Ops::Base::fp16_t(ToFloat()); }
float aclScalar::ToBf16() const { return shim::HalfValue(shim::HalfBits(ToDouble(), ge::DT_BF16), ge::DT_BF16); }

aclnnStatus aclGetIntArraySize(const aclIntArray* array, uint64_t* size) { return shim::GetSize(array, size); }
aclnnStatus aclGetFloatArraySize(const aclFloatArray* array, uint64_t* size) { return shim::GetSize(array, size); }
aclnnStatus aclGetBoolArraySize(const aclBoolArray* array, uint64_t* size) { return shim::GetSize(array, size); }
aclnnStatus aclGetTensorListSize(const aclTensorList* list, uint64_t* size) { return shim::GetSize(list, size); }

aclTensor* aclOpExecutor::CreateView(const aclTensor* tensor, const op::Shape& shape, const op::Shape& storageShape,
                                     const op::Strides& strides, int64_t offset)
{
    aclTensor* view = CreateView(tensor, shape, offset);
    view->SetStorageShape(storageShape);
    view->SetViewStrides(strides);
    return view;
}
