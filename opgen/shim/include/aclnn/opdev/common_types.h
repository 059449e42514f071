// Only aclCreate* and an executor make these objects; their state is in classes that the runtime derives from them.
#pragma once

#include "exe_graph/runtime/tensor.h"
#include "opdev/op_def.h"

namespace op {
constexpr uint64_t MAX_DIM_NUM = 25;
using Strides = FVector<int64_t, MAX_DIM_NUM>;
using ShapeVector = FVector<int64_t, MAX_DIM_NUM>;
using Shape = gert::Shape;
using Format = ge::Format;
using DataType = ge::DataType;
using Tensor = gert::Tensor;
using StorageShape = gert::StorageShape;
using TensorPlacement = gert::TensorPlacement;

ge::AscendString ToString(DataType dataType);
void ToContiguousStrides(const Shape& shape, Strides& strides);
}  // namespace op

template <typename T>
class aclArray {
public:
    T& operator[](uint64_t index) { return items_[index]; }
    const T& operator[](uint64_t index) const { return items_[index]; }
    uint64_t Size() const { return size_; }
    const T* GetData() const { return items_; }
    aclArray(const aclArray&) = delete;
    aclArray& operator=(const aclArray&) = delete;

protected:
    aclArray() {}
    ~aclArray() {}
    T* items_ = nullptr;
    uint64_t size_ = 0;
};

#define SHIM_ARRAY(Name, T)     \
    struct Name : aclArray<T> { \
    protected:                  \
        Name() {}               \
        ~Name() {}              \
    }
SHIM_ARRAY(aclIntArray, int64_t);
SHIM_ARRAY(aclFloatArray, float);
SHIM_ARRAY(aclBoolArray, bool);
#undef SHIM_ARRAY

namespace shim {
template <typename T>
class List : protected aclArray<T*> {
public:
    T*& operator[](uint64_t index) { return this->items_[index]; }
    const T* operator[](uint64_t index) const { return this->items_[index]; }
    const T* const* GetData() const { return this->items_; }
    using aclArray<T*>::Size;

protected:
    List() {}
    ~List() {}
};
}  // namespace shim

struct aclTensorList : shim::List<aclTensor> {
protected:
    aclTensorList() {}
};

struct aclScalarList : shim::List<aclScalar> {
protected:
    aclScalarList() {}
};

struct aclTensor {
public:
    const op::Shape& GetViewShape() const;
    const op::Shape& GetStorageShape() const;
    const op::Shape& GetOriginalShape() const;
    const op::Strides& GetViewStrides() const;
    int64_t GetViewOffset() const;
    op::Format GetViewFormat() const;
    op::Format GetStorageFormat() const;
    op::Format GetOriginalFormat() const;
    op::DataType GetDataType() const;
    void SetViewShape(const op::Shape& shape);
    void SetStorageShape(const op::Shape& shape) const;
    void SetOriginalShape(const op::Shape& shape) const;
    void SetViewStrides(const op::Strides& strides);
    void SetViewOffset(int64_t offset) const;
    void SetViewFormat(op::Format format);
    void SetStorageFormat(op::Format format);
    void SetOriginalFormat(op::Format format);
    void SetDataType(op::DataType dataType);
    // For a device tensor, an address that the host cannot read.
    void* GetData() const;
    op::TensorPlacement GetPlacement() const;
    int64_t Size() const;
    int64_t Numel() const;
    bool IsEmpty() const;
    bool IsFromWorkspace() const;
    ge::AscendString ToString() const;
    aclTensor(const aclTensor&) = delete;
    aclTensor& operator=(const aclTensor&) = delete;

protected:
    aclTensor() {}
    ~aclTensor() {}
};

struct aclScalar {
public:
    aclScalar(const void* data, op::DataType dataType);
    const void* GetData() const;
    uint64_t Size() const;
    op::DataType GetDataType() const;
    float ToFloat() const;
    double ToDouble() const;
#ifdef SHIM_EXTENDED  // rounded to 16 bits, but held in a float
    float ToFp16() const;
    float ToBf16() const;
#endif
    bool ToBool() const;
    int8_t ToInt8() const;
    int16_t ToInt16() const;
    int32_t ToInt32() const;
    int64_t ToInt64() const;
    uint8_t ToUint8() const;
    uint16_t ToUint16() const;
    uint32_t ToUint32() const;
    uint64_t ToUint64() const;
    template <typename To>
    bool CheckOverflows() const;

private:
    op::DataType dataType_;
    uint64_t bits_[2] = {};
};
