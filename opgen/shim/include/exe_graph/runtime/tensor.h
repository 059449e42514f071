#pragma once

#include "exe_graph/runtime/storage_format.h"
#include "exe_graph/runtime/storage_shape.h"
#include "graph/ge_error_codes.h"

namespace shim {
class Node;
}

namespace gert {
enum TensorPlacement : int32_t { kOnDeviceHbm, kOnHost, kFollowing, kOnDeviceP2p, kTensorPlacementEnd };

struct TensorPlacementUtils {
    static bool IsOnDevice(TensorPlacement placement) { return placement == kOnDeviceHbm || placement == kOnDeviceP2p; }
    static bool IsOnHost(TensorPlacement placement) { return placement == kOnHost || placement == kFollowing; }
};

class Tensor {
public:
    Tensor() {}
    Tensor(const StorageShape& shape, const StorageFormat& format, TensorPlacement placement, ge::DataType dataType,
           void* address)
        : shape_(shape),
          format_(format),
          dataType_(dataType),
          placement_(placement),
          address_(address),
          bytes_(ge::GetSizeInBytes(GetShapeSize(), dataType))
    {
    }
    int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }
    template <class T>
    const T* GetData() const
    {
        return static_cast<const T*>(address_);
    }
    template <class T>
    T* GetData()
    {
        return static_cast<T*>(address_);
    }
    const void* GetAddr() const { return address_; }
    void* GetAddr() { return address_; }
    size_t GetSize() const { return bytes_; }
    ge::DataType GetDataType() const { return dataType_; }
    void SetDataType(ge::DataType dataType) { dataType_ = dataType; }
    const StorageShape& GetShape() const { return shape_; }
    StorageShape& GetShape() { return shape_; }
    const Shape& GetStorageShape() const { return shape_.GetStorageShape(); }
    const Shape& GetOriginShape() const { return shape_.GetOriginShape(); }
    Shape& MutableStorageShape() { return shape_.MutableStorageShape(); }
    Shape& MutableOriginShape() { return shape_.MutableOriginShape(); }
    const StorageFormat& GetFormat() const { return format_; }
    ge::Format GetStorageFormat() const { return format_.GetStorageFormat(); }
    ge::Format GetOriginFormat() const { return format_.GetOriginFormat(); }
    TensorPlacement GetPlacement() const { return placement_; }

private:
    friend class shim::Node;
    StorageShape shape_;
    StorageFormat format_;
    ge::DataType dataType_{};
    TensorPlacement placement_ = kTensorPlacementEnd;
    void* address_ = nullptr;
    size_t bytes_ = 0;
};
}  // namespace gert
