// The C functions that a caller of an aclnn API uses.
#include "acl/acl.h"

#include <cstdlib>
#include <cstring>

#include "number.h"
#include "objects.h"
#include "opdev/format_utils.h"
#include "opdev/shape_utils.h"
#include "session.h"

namespace {
bool aclIsInitialised = false;

template <typename Object, typename Handle>
aclnnStatus Destroy(const Handle* handle)
{
    delete static_cast<const Object*>(handle);
    return OK;
}

template <typename Object, typename Item>
Object* CreateSequence(const Item* items, uint64_t size)
{
    return items == nullptr && size != 0 ? nullptr : new Object(items, size);
}

aclError Release(void* memory)
{
    std::free(memory);
    return memory == nullptr ? ACL_ERROR_INVALID_PARAM : ACL_SUCCESS;
}
}  // namespace

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType, const int64_t* stride,
                           int64_t offset, aclFormat format, const int64_t* storageDims, uint64_t storageDimsNum,
                           void* tensorData)
{
    if ((viewDims == nullptr && viewDimsNum != 0) || (storageDims == nullptr && storageDimsNum != 0)) {
        return nullptr;
    }
    op::Shape shape;
    op::ToShape(viewDims, viewDimsNum, shape);
    auto* tensor = new shim::TensorObject(shape, op::ToOpDataType(dataType), op::ToOpFormat(format));
    op::ToShape(storageDims, storageDimsNum, tensor->storageShape);
    tensor->originShape = tensor->storageShape;
    if (stride != nullptr) {
        tensor->strides.assign(stride, stride + viewDimsNum);
    }
    tensor->offset = offset;
    tensor->storage->address = tensorData;
    return tensor;
}

aclScalar* aclCreateScalar(void* value, aclDataType dataType)
{
    return value == nullptr ? nullptr : new shim::ScalarObject(value, op::ToOpDataType(dataType));
}
aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size)
{
    return CreateSequence<shim::IntArrayObject>(value, size);
}
aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size)
{
    return CreateSequence<shim::FloatArrayObject>(value, size);
}
aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size)
{
    return CreateSequence<shim::BoolArrayObject>(value, size);
}
aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size)
{
    return CreateSequence<shim::TensorListObject>(value, size);
}
aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size)
{
    return CreateSequence<shim::ScalarListObject>(value, size);
}
aclnnStatus aclDestroyTensor(const aclTensor* tensor) { return Destroy<shim::TensorObject>(tensor); }
aclnnStatus aclDestroyScalar(const aclScalar* scalar) { return Destroy<shim::ScalarObject>(scalar); }
aclnnStatus aclDestroyIntArray(const aclIntArray* array) { return Destroy<shim::IntArrayObject>(array); }
aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) { return Destroy<shim::FloatArrayObject>(array); }
aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) { return Destroy<shim::BoolArrayObject>(array); }

aclnnStatus aclDestroyTensorList(const aclTensorList* array)
{
    for (uint64_t i = 0; array != nullptr && i < array->Size(); ++i) {
        aclDestroyTensor((*array)[i]);
    }
    return Destroy<shim::TensorListObject>(array);
}

aclnnStatus aclDestroyScalarList(const aclScalarList* array)
{
    for (uint64_t i = 0; array != nullptr && i < array->Size(); ++i) {
        aclDestroyScalar((*array)[i]);
    }
    return Destroy<shim::ScalarListObject>(array);
}

size_t aclDataTypeSize(aclDataType dataType) { return shim::ElementSize(op::ToOpDataType(dataType)); }
float aclFloat16ToFloat(aclFloat16 value) { return static_cast<float>(shim::Load(&value, ge::DT_FLOAT16).real); }

aclFloat16 aclFloatToFloat16(float value)
{
    aclFloat16 half;
    shim::Store(&half, ge::DT_FLOAT16, shim::Number::Real(value));
    return half;
}

aclnnStatus aclnnInit(const char*) { return OK; }
aclnnStatus aclnnFinalize() { return OK; }

aclError aclInit(const char*)
{
    const bool again = aclIsInitialised;
    aclIsInitialised = true;
    return again ? ACL_ERROR_REPEAT_INITIALIZE : ACL_SUCCESS;
}

aclError aclFinalize()
{
    aclIsInitialised = false;
    return ACL_SUCCESS;
}

const char* aclGetRecentErrMsg()
{
    static std::string message;
    message.clear();
    for (const std::string& line : shim::ErrorLog()) {
        message += line + "\n";
    }
    shim::ErrorLog().clear();
    return message.empty() ? nullptr : message.c_str();
}

aclError aclrtSetDevice(int32_t deviceId) { return deviceId == 0 ? ACL_SUCCESS : ACL_ERROR_INVALID_PARAM; }
aclError aclrtResetDevice(int32_t deviceId) { return aclrtSetDevice(deviceId); }

// A stream is a byte of memory, so that its leak or its use after destruction shows.
aclError aclrtCreateStream(aclrtStream* stream) { return aclrtMalloc(stream, 1, ACL_MEM_MALLOC_NORMAL_ONLY); }
aclError aclrtDestroyStream(aclrtStream stream) { return Release(stream); }
aclError aclrtSynchronizeStream(aclrtStream stream)
{
    return stream == nullptr ? ACL_SUCCESS : aclrtMemset(stream, 1, 0, 1);
}

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy)
{
    if (devPtr == nullptr || size == 0) {
        return ACL_ERROR_INVALID_PARAM;
    }
    *devPtr = std::malloc(size);
    return *devPtr == nullptr ? ACL_ERROR_BAD_ALLOC : aclrtMemset(*devPtr, size, shim::kPoison, size);
}

aclError aclrtFree(void* devPtr) { return Release(devPtr); }

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind)
{
    if (dst == nullptr || src == nullptr || count > destMax) {
        return ACL_ERROR_INVALID_PARAM;
    }
    std::memcpy(dst, src, count);
    return ACL_SUCCESS;
}

aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count)
{
    if (devPtr == nullptr || count > maxCount) {
        return ACL_ERROR_INVALID_PARAM;
    }
    std::memset(devPtr, value, count);
    return ACL_SUCCESS;
}
