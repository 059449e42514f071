#include "number.h"

#include <math.h>

#include <cstring>

#include "opdev/data_type_utils.h"

namespace shim {
namespace {
// A 16-bit float: a sign, an exponent and this many bits of fraction.
struct SmallFloat {
    int fractionBits;

    int Bias() const { return (1 << (14 - fractionBits)) - 1; }
    int Infinity() const { return (2 * Bias() + 1) << fractionBits; }

    double Decode(uint16_t bits) const
    {
        const int magnitude = bits & 0x7fff;
        const int exponent = magnitude >> fractionBits;
        const int fraction = magnitude - (exponent << fractionBits);
        double value = magnitude == Infinity() ? INFINITY : NAN;
        if (magnitude < Infinity()) {
            value = exponent == 0 ? ldexp(fraction, 1 - Bias() - fractionBits)
                                  : ldexp(fraction + (1 << fractionBits), exponent - Bias() - fractionBits);
        }
        return bits == magnitude ? value : -value;
    }

    // Rounds to nearest, ties to even. A fraction that rounds up carries into the exponent.
    uint16_t Encode(double value) const
    {
        const int sign = __builtin_signbit(value) ? 0x8000 : 0;
        if (!__builtin_isfinite(value)) {
            return sign | Infinity() | (__builtin_isnan(value) ? 1 << (fractionBits - 1) : 0);
        }
        const int exponent = value == 0 || ilogb(value) < 1 - Bias() ? 1 - Bias() : ilogb(value);
        const int significand = static_cast<int>(nearbyint(ldexp(fabs(value), fractionBits - exponent)));
        const int magnitude = ((exponent + Bias() - 1) << fractionBits) + significand;
        return sign | (magnitude < Infinity() ? magnitude : Infinity());
    }
};

constexpr SmallFloat kFloat16{10};
constexpr SmallFloat kBfloat16{7};

template <typename T>
T Read(const void* address)
{
    T value;
    std::memcpy(&value, address, sizeof(T));
    return value;
}

template <typename T>
void Write(void* address, T value)
{
    std::memcpy(address, &value, sizeof(T));
}

ge::DataType PartOf(ge::DataType complex)
{
    return complex == ge::DT_COMPLEX32 ? ge::DT_FLOAT16 : complex == ge::DT_COMPLEX64 ? ge::DT_FLOAT : ge::DT_DOUBLE;
}

// Straight from the integer, since going through a double would round twice.
float ToFloat(const Number& number)
{
    switch (number.kind) {
        case Number::kSigned: return static_cast<float>(static_cast<int64_t>(number.bits));
        case Number::kUnsigned: return static_cast<float>(number.bits);
        default: return static_cast<float>(number.real);
    }
}
}  // namespace

Number Number::Real(double value, double imag)
{
    uint64_t bits = value > 0 ? INT64_MAX : value < 0 ? static_cast<uint64_t>(INT64_MIN) : 0;
    if (value > -0x1p63 && value < 0x1p64) {
        bits = value < 0 ? static_cast<uint64_t>(static_cast<int64_t>(value)) : static_cast<uint64_t>(value);
    }
    return {kReal, bits, value, imag};
}

size_t ElementSize(ge::DataType dtype)
{
    const int size = ge::GetSizeByDataType(dtype);
    return size > 0 && size < ge::kDataTypeSizeBitOffset ? size : 0;
}

bool IsNumeric(ge::DataType dtype)
{
    return op::IsIntegralType(dtype, true) || op::IsFloatingType(dtype) || op::IsComplexType(dtype);
}

Number Load(const void* address, ge::DataType dtype)
{
    if (op::IsComplexType(dtype)) {
        const ge::DataType part = PartOf(dtype);
        return Number::Real(Load(address, part).real,
                            Load(static_cast<const char*>(address) + ElementSize(part), part).real);
    }
    switch (dtype) {
        case ge::DT_FLOAT16: return Number::Real(kFloat16.Decode(Read<uint16_t>(address)));
        case ge::DT_BF16: return Number::Real(kBfloat16.Decode(Read<uint16_t>(address)));
        case ge::DT_FLOAT: return Number::Real(Read<float>(address));
        case ge::DT_DOUBLE: return Number::Real(Read<double>(address));
        case ge::DT_INT8: return Number::Signed(Read<int8_t>(address));
        case ge::DT_INT16: return Number::Signed(Read<int16_t>(address));
        case ge::DT_INT32: return Number::Signed(Read<int32_t>(address));
        case ge::DT_INT64: return Number::Signed(Read<int64_t>(address));
        default: break;
    }
    uint64_t bits = 0;
    std::memcpy(&bits, address, ElementSize(dtype));  // CANN's hosts are all little-endian
    return Number::Unsigned(bits);
}

void Store(void* address, ge::DataType dtype, const Number& number)
{
    if (op::IsComplexType(dtype)) {
        const ge::DataType part = PartOf(dtype);
        Store(address, part, number);
        Store(static_cast<char*>(address) + ElementSize(part), part, Number::Real(number.imag));
        return;
    }
    switch (dtype) {
        case ge::DT_FLOAT16: return Write(address, kFloat16.Encode(number.real));
        case ge::DT_BF16: return Write(address, kBfloat16.Encode(number.real));
        case ge::DT_FLOAT: return Write(address, ToFloat(number));
        case ge::DT_DOUBLE: return Write(address, number.real);
        case ge::DT_BOOL: return Write(address, number.real != 0 || number.imag != 0);
        default: std::memcpy(address, &number.bits, ElementSize(dtype));
    }
}

void Convert(const void* source, ge::DataType from, void* target, ge::DataType to, size_t count)
{
    const size_t fromSize = ElementSize(from);
    const size_t toSize = ElementSize(to);
    for (size_t i = 0; i < count; ++i) {
        Store(static_cast<char*>(target) + i * toSize, to, Load(static_cast<const char*>(source) + i * fromSize, from));
    }
}
}  // namespace shim
