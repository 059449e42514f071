#pragma once

#include "opdev/op_dfx.h"
#include "opdev/shape_utils.h"

namespace shim {
// The dtype whose elements have the C++ type that is pointed to.
constexpr op::DataType DataTypeOf(const bool*) { return ge::DT_BOOL; }
constexpr op::DataType DataTypeOf(const int8_t*) { return ge::DT_INT8; }
constexpr op::DataType DataTypeOf(const int16_t*) { return ge::DT_INT16; }
constexpr op::DataType DataTypeOf(const int32_t*) { return ge::DT_INT32; }
constexpr op::DataType DataTypeOf(const int64_t*) { return ge::DT_INT64; }
constexpr op::DataType DataTypeOf(const uint8_t*) { return ge::DT_UINT8; }
constexpr op::DataType DataTypeOf(const uint16_t*) { return ge::DT_UINT16; }
constexpr op::DataType DataTypeOf(const uint32_t*) { return ge::DT_UINT32; }
constexpr op::DataType DataTypeOf(const uint64_t*) { return ge::DT_UINT64; }
constexpr op::DataType DataTypeOf(const float*) { return ge::DT_FLOAT; }
constexpr op::DataType DataTypeOf(const double*) { return ge::DT_DOUBLE; }
}  // namespace shim

// Owns all that it allocates.
struct aclOpExecutor {
public:
    aclTensor* AllocTensor(const op::Shape& shape, op::DataType dataType, op::Format format = ge::FORMAT_ND);
    aclTensor* AllocTensor(const op::Shape& storageShape, const op::Shape& originShape, op::DataType dataType,
                           op::Format storageFormat, op::Format originFormat);
    aclTensor* AllocTensor(op::DataType dataType, op::Format storageFormat, op::Format originFormat);
    aclTensor* CreateView(const aclTensor* tensor, const op::Shape& shape, int64_t offset);
#ifdef SHIM_EXTENDED
    aclTensor* CreateView(const aclTensor* tensor, const op::Shape& shape, const op::Shape& storageShape,
                          const op::Strides& strides, int64_t offset);
#endif
    aclIntArray* AllocIntArray(const int64_t* value, uint64_t size);
    aclFloatArray* AllocFloatArray(const float* value, uint64_t size);
    aclBoolArray* AllocBoolArray(const bool* value, uint64_t size);
    aclTensorList* AllocTensorList(const aclTensor* const* tensors, uint64_t size);
    aclScalar* AllocScalar(const void* data, op::DataType dataType);
    template <typename T>
    aclScalar* AllocScalar(T value)
    {
        return AllocScalar(&value, shim::DataTypeOf(&value));
    }
    const aclTensor* ConvertToTensor(const aclIntArray* value, op::DataType dataType);
    const aclTensor* ConvertToTensor(const aclFloatArray* value, op::DataType dataType);
    const aclTensor* ConvertToTensor(const aclBoolArray* value, op::DataType dataType);
    const aclTensor* ConvertToTensor(const aclScalar* value, op::DataType dataType);
    template <typename T>
    const aclTensor* ConvertToTensor(const T* value, uint64_t size, op::DataType dataType)
    {
        return HostTensor(value, shim::DataTypeOf(value), size, dataType);
    }
    uint64_t GetWorkspaceSize() const;
    void AbandonCache(bool = false) {}
    aclOpExecutor(const aclOpExecutor&) = delete;
    aclOpExecutor& operator=(const aclOpExecutor&) = delete;

protected:
    aclOpExecutor() {}
    ~aclOpExecutor() {}

private:
    const aclTensor* HostTensor(const void* values, op::DataType from, uint64_t size, op::DataType to);
};

class UniqueExecutor {
public:
    explicit UniqueExecutor(const char* function);
    ~UniqueExecutor();
    aclOpExecutor* get() const { return executor_; }
    aclOpExecutor* operator->() { return executor_; }
    void ReleaseTo(aclOpExecutor** executor);
    UniqueExecutor(const UniqueExecutor&) = delete;
    UniqueExecutor& operator=(const UniqueExecutor&) = delete;

private:
    const char* function_;
    aclOpExecutor* executor_;
};

// Deletes the executor, unless it was made repeatable.
aclnnStatus CommonOpExecutorRun(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);
