// Dtypes, formats and shapes: their names and the rules that CANN's libraries apply to them.
#include <cstring>
#include <string>

#include "opdev/format_utils.h"
#include "opdev/shape_utils.h"

namespace ge {
AscendString::AscendString(const char_t* text)
{
    if (text != nullptr) {
        text_ = std::strcpy(new char_t[std::strlen(text) + 1], text);
    }
}

AscendString::AscendString(const AscendString& other) : AscendString(other.text_) {}

AscendString& AscendString::operator=(const AscendString& other)
{
    AscendString copy(other);
    std::swap(text_, copy.text_);
    return *this;
}

AscendString::~AscendString() { delete[] text_; }
const char_t* AscendString::GetString() const { return text_ == nullptr ? "" : text_; }
size_t AscendString::GetLength() const { return std::strlen(GetString()); }
bool AscendString::operator==(const AscendString& other) const
{
    return std::strcmp(GetString(), other.GetString()) == 0;
}
bool AscendString::operator!=(const AscendString& other) const { return !(*this == other); }
bool AscendString::operator<(const AscendString& other) const
{
    return std::strcmp(GetString(), other.GetString()) < 0;
}

int64_t GetSizeInBytes(int64_t elementCount, DataType dataType)
{
    const int size = GetSizeByDataType(dataType);
    const bool subByte = size > kDataTypeSizeBitOffset;
    int64_t total = 0;
    if (elementCount < 0 || size < 0 || __builtin_mul_overflow(elementCount, size % kDataTypeSizeBitOffset, &total)) {
        return -1;
    }
    return subByte ? total / 8 + (total % 8 != 0 ? 1 : 0) : total;
}

const char_t* GetFormatName(Format format)
{
    static const char* const names[FORMAT_END] = {"NCHW",
                                                  "NHWC",
                                                  "ND",
                                                  "NC1HWC0",
                                                  "FRACTAL_Z",
                                                  "NC1C0HWPAD",
                                                  "NHWC1C0",
                                                  "FSR_NCHW",
                                                  "FRACTAL_DECONV",
                                                  "C1HWNC0",
                                                  "FRACTAL_DECONV_TRANSPOSE",
                                                  "FRACTAL_DECONV_SP_STRIDE_TRANS",
                                                  "NC1HWC0_C04",
                                                  "FRACTAL_Z_C04",
                                                  "CHWN",
                                                  "FRACTAL_DECONV_SP_STRIDE8_TRANS",
                                                  "HWCN",
                                                  "NC1KHKWHWC0",
                                                  "BN_WEIGHT",
                                                  "FILTER_HWCK",
                                                  "HASHTABLE_LOOKUP_LOOKUPS",
                                                  "HASHTABLE_LOOKUP_KEYS",
                                                  "HASHTABLE_LOOKUP_VALUE",
                                                  "HASHTABLE_LOOKUP_OUTPUT",
                                                  "HASHTABLE_LOOKUP_HITS",
                                                  "C1HWNCoC0",
                                                  "MD",
                                                  "NDHWC",
                                                  "FRACTAL_ZZ",
                                                  "FRACTAL_NZ",
                                                  "NCDHW",
                                                  "DHWCN",
                                                  "NDC1HWC0",
                                                  "FRACTAL_Z_3D",
                                                  "CN",
                                                  "NC",
                                                  "DHWNC",
                                                  "FRACTAL_Z_3D_TRANSPOSE",
                                                  "FRACTAL_ZN_LSTM",
                                                  "FRACTAL_Z_G",
                                                  "RESERVED",
                                                  "ALL",
                                                  "NULL",
                                                  "ND_RNN_BIAS",
                                                  "FRACTAL_ZN_RNN",
                                                  "NYUV",
                                                  "NYUV_A",
                                                  "NCL",
                                                  "FRACTAL_Z_WINO",
                                                  "C1HWC0",
                                                  "FRACTAL_NZ_C0_16",
                                                  "FRACTAL_NZ_C0_32",
                                                  "FRACTAL_NZ_C0_2",
                                                  "FRACTAL_NZ_C0_4",
                                                  "FRACTAL_NZ_C0_8"};
    return format < FORMAT_END ? names[format] : "UNKNOWN";
}
}  // namespace ge

namespace op {
namespace {
template <typename Items, typename Describe>
ge::AscendString Bracketed(const Items& items, Describe describe)
{
    std::string text;
    for (const auto& item : items) {
        text += (text.empty() ? "" : ",") + describe(item);
    }
    return ("[" + text + "]").c_str();
}

// The order in which types give way to one another; -1 for one that does not promote.
int PromotionRank(DataType type)
{
    int rank = 0;
    for (const DataType each : {b1, u1, i1, i2, i4, i8, f2, bf, f4, f8, c2, c4, c8}) {
        if (each == type) {
            return rank;
        }
        ++rank;
    }
    return -1;
}
}  // namespace

ge::AscendString ToString(DataType dataType)
{
    static const char* const names[ge::DT_MAX] = {
        "FLOAT",         "FLOAT16",        "INT8",        "INT32",       "UINT8",       "UNDEFINED",   "INT16",
        "UINT16",        "UINT32",         "INT64",       "UINT64",      "DOUBLE",      "BOOL",        "STRING",
        "DUAL_SUB_INT8", "DUAL_SUB_UINT8", "COMPLEX64",   "COMPLEX128",  "QINT8",       "QINT16",      "QINT32",
        "QUINT8",        "QUINT16",        "RESOURCE",    "STRING_REF",  "DUAL",        "VARIANT",     "BFLOAT16",
        "UNDEFINED",     "INT4",           "UINT1",       "INT2",        "UINT2",       "COMPLEX32",   "HIFLOAT8",
        "FLOAT8_E5M2",   "FLOAT8_E4M3FN",  "FLOAT8_E8M0", "FLOAT6_E3M2", "FLOAT6_E2M3", "FLOAT4_E2M1", "FLOAT4_E1M2"};
    return (std::string("DT_") + names[dataType < ge::DT_MAX ? dataType : ud]).c_str();
}

ge::AscendString ToString(Format format) { return ge::GetFormatName(format); }

ge::AscendString ToString(const std::initializer_list<DataType>& dataTypes)
{
    return Bracketed(dataTypes, [](DataType type) { return std::string(ToString(type).GetString()); });
}

ge::AscendString ToString(const Strides& strides)
{
    return Bracketed(strides, [](int64_t value) { return std::to_string(value); });
}

ge::AscendString ToString(const Shape& shape) { return ToString(ToShapeVector(shape)); }

bool CheckType(DataType dtype, const std::initializer_list<DataType>& valid)
{
    for (const DataType each : valid) {
        if (each == dtype) {
            return true;
        }
    }
    return false;
}

bool IsComplexType(DataType type) { return type == c2 || type == c4 || type == c8; }
bool IsFloatingType(DataType type) { return type == f2 || type == bf || type == f4 || type == f8; }
bool IsIntegralType(DataType type)
{
    return CheckType(type, {i1, i2, i4, i8, u1, ge::DT_UINT16, ge::DT_UINT32, ge::DT_UINT64});
}
bool IsIntegralType(DataType type, bool includeBool) { return IsIntegralType(type) || (includeBool && type == b1); }

bool CanCast(DataType from, DataType to)
{
    return !(IsComplexType(from) && !IsComplexType(to)) && !(IsFloatingType(from) && IsIntegralType(to)) &&
           !(from != b1 && to == b1);
}

DataType PromoteType(DataType a, DataType b)
{
    if (a >= ge::DT_MAX || b >= ge::DT_MAX) {
        return ud;
    }
    if (a == b) {
        return a;
    }
    if (a > c2 || b > c2) {
        return f4;
    }  // CANN's table is zero there
    if (CheckType(a, {ge::DT_UINT16, ge::DT_UINT32, ge::DT_UINT64}) && (b == c4 || b == c8)) {
        return a == ge::DT_UINT64 ? c8 : b;
    }
    if (PromotionRank(a) < 0 || PromotionRank(b) < 0) {
        return ud;
    }
    const DataType low = PromotionRank(a) < PromotionRank(b) ? a : b;
    const DataType high = low == a ? b : a;
    if (low == u1 && high == i1) {
        return i2;
    }
    if (low == f2 && high == bf) {
        return f4;
    }
    if (low == f8 && IsComplexType(high)) {
        return c8;
    }
    return high == c2 && (low == bf || low == f4) ? c4 : high;
}

size_t TypeSize(DataType dataType)
{
    const int size = dataType < c2 ? ge::GetSizeByDataType(dataType) : 0;
    return size > 0 ? size : 16;
}

aclDataType ToAclDataType(DataType type)
{
    const bool known =
        IsIntegralType(type, true) || IsFloatingType(type) || CheckType(type, {c4, c8, ge::DT_STRING, ge::DT_INT4});
    return known ? static_cast<aclDataType>(type) : ACL_DT_UNDEFINED;
}

bool IsPrivateFormat(Format format)
{
    for (const Format each : {ge::FORMAT_NC1HWC0, ge::FORMAT_NC1HWC0_C04, ge::FORMAT_NDC1HWC0, ge::FORMAT_FRACTAL_Z,
                              ge::FORMAT_FRACTAL_Z_3D, ge::FORMAT_FRACTAL_NZ}) {
        if (each == format) {
            return true;
        }
    }
    return false;
}

void ToShape(const int64_t* dims, uint64_t dimNum, Shape& shape)
{
    shape.SetDimNum(dimNum);
    for (uint64_t i = 0; i < dimNum; ++i) {
        shape.SetDim(i, dims[i]);
    }
}

void ToShape(const ShapeVector& dims, Shape& shape) { ToShape(dims.data(), dims.size(), shape); }

ShapeVector ToShapeVector(const Shape& shape) { return ShapeVector(&shape[0], &shape[0] + shape.GetDimNum()); }

void ToContiguousStrides(const Shape& shape, Strides& strides)
{
    strides.resize(shape.GetDimNum());
    uint64_t stride = 1;  // unsigned, because a case's shape may be too large to count
    for (size_t i = shape.GetDimNum(); i-- > 0;) {
        strides[i] = static_cast<int64_t>(stride);
        stride *= static_cast<uint64_t>(shape[i]);
    }
}

bool BroadcastInferShape(const Shape& self, const Shape& other, Shape& broadcastShape)
{
    const bool selfIsLonger = self.GetDimNum() >= other.GetDimNum();
    const Shape& shorter = selfIsLonger ? other : self;
    Shape result = selfIsLonger ? self : other;
    for (size_t i = 0; i < shorter.GetDimNum(); ++i) {
        int64_t& dim = result[result.GetDimNum() - shorter.GetDimNum() + i];
        if (dim != 1 && shorter[i] != 1 && dim != shorter[i]) {
            return false;
        }
        dim = dim == 1 ? shorter[i] : dim;
    }
    broadcastShape = result;
    return true;
}

bool CheckBroadcastShape(const Shape& self, const Shape& other)
{
    Shape unused;
    return BroadcastInferShape(self, other, unused);
}
}  // namespace op
