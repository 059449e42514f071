#pragma once

#include "opdev/common_types.h"

namespace op {
bool IsComplexType(DataType type);
bool IsFloatingType(DataType type);
bool IsIntegralType(DataType type);
bool IsIntegralType(DataType type, bool includeBool);
bool CanCast(DataType from, DataType to);
DataType PromoteType(DataType a, DataType b);
bool CheckType(DataType dtype, const std::initializer_list<DataType>& valid);
size_t TypeSize(DataType dataType);
constexpr DataType ToOpDataType(aclDataType type)
{
    return type == ACL_DT_UNDEFINED ? ge::DT_UNDEFINED : static_cast<DataType>(type);
}
aclDataType ToAclDataType(DataType type);
ge::AscendString ToString(const std::initializer_list<DataType>& dataTypes);

// Version 9 leaks these names to whoever opens the namespace.
constexpr DataType u1 = ge::DT_UINT8, i1 = ge::DT_INT8, i2 = ge::DT_INT16, i4 = ge::DT_INT32, i8 = ge::DT_INT64;
constexpr DataType f2 = ge::DT_FLOAT16, f4 = ge::DT_FLOAT, f8 = ge::DT_DOUBLE, bf = ge::DT_BF16, b1 = ge::DT_BOOL;
constexpr DataType c2 = ge::DT_COMPLEX32, c4 = ge::DT_COMPLEX64, c8 = ge::DT_COMPLEX128, ud = ge::DT_UNDEFINED;
}  // namespace op
