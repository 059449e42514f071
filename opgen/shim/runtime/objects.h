// The state behind aclTensor, the arrays, the lists and aclScalar.
#pragma once

#include <vector>

#include "opdev/common_types.h"

namespace shim {
struct Object {
    virtual ~Object() = default;
};

struct Storage {
    enum Owner { kCaller, kWorkspace, kHost };
    Owner owner = kCaller;
    void* address = nullptr;
    std::vector<uint8_t> memory;  // behind `address`, if the shim allocated it
    bool defined = true;          // false for a caller's tensor whose contents the case does not give

    void Allocate(size_t bytes);
};

struct TensorObject final : aclTensor, Object {
    TensorObject(const op::Shape& shape, op::DataType type, op::Format format);

    // Sets the view, storage and origin shapes.
    void SetDenseShape(const op::Shape& shape);
    // The first element of the view.
    uint8_t* Address() const;
    // -1 if the size cannot be counted.
    int64_t StorageBytes() const;
    // The least and greatest index that a non-empty view reaches in its storage. False on overflow.
    bool Reach(int64_t& least, int64_t& greatest) const;
    bool FitsStorage() const;

    op::Shape viewShape;
    op::Shape storageShape;
    op::Shape originShape;
    op::Strides strides;
    int64_t offset = 0;
    op::DataType dtype;
    op::Format viewFormat;
    op::Format storageFormat;
    op::Format originFormat;
    Storage ownStorage;
    Storage* storage = &ownStorage;  // a view shares its base's
    bool foreign = false;            // it comes from a foreign launch, so its shape is unknown
};

inline TensorObject& State(const aclTensor* tensor)
{
    return *static_cast<TensorObject*>(const_cast<aclTensor*>(tensor));
}

// Steps through a view in row-major order.
class ViewCursor {
public:
    explicit ViewCursor(const TensorObject& view);
    uint8_t* Next();

private:
    uint8_t* first_;
    const int64_t* dims_;
    const int64_t* strides_;
    size_t rank_;
    int64_t elementSize_;
    int64_t position_ = 0;
    int64_t index_[op::MAX_DIM_NUM] = {};
};

// An array, or a list. Either holds a copy of what it was given.
template <typename Base, typename Item>
struct SequenceObject final : Base, Object {
    template <typename Source>
    SequenceObject(const Source* items, uint64_t size)
    {
        this->items_ = new Item[size];
        this->size_ = size;
        if (size != 0) {
            __builtin_memcpy(this->items_, items, size * sizeof(Item));
        }
    }
    ~SequenceObject() override { delete[] this->items_; }
};

using IntArrayObject = SequenceObject<aclIntArray, int64_t>;
using FloatArrayObject = SequenceObject<aclFloatArray, float>;
using BoolArrayObject = SequenceObject<aclBoolArray, bool>;
using TensorListObject = SequenceObject<aclTensorList, aclTensor*>;
using ScalarListObject = SequenceObject<aclScalarList, aclScalar*>;

struct ScalarObject final : aclScalar, Object {
    using aclScalar::aclScalar;
};
}  // namespace shim
