// One element of any dtype, and its conversion to and from memory.
#pragma once

#include "graph/types.h"

namespace shim {
struct Number {
    enum Kind { kSigned, kUnsigned, kReal };
    static Number Signed(int64_t value)
    {
        return {kSigned, static_cast<uint64_t>(value), static_cast<double>(value), 0};
    }
    static Number Unsigned(uint64_t value) { return {kUnsigned, value, static_cast<double>(value), 0}; }
    static Number Real(double value, double imag = 0);

    Kind kind;
    uint64_t bits;  // as an integer; a real is truncated
    double real;
    double imag;
};

// Bytes per element, or 0 if elements cannot be addressed one by one.
size_t ElementSize(ge::DataType dtype);
// Whether elements are numbers. Those of the other dtypes (8-bit floats, quantised types) load and store as their bits.
bool IsNumeric(ge::DataType dtype);
Number Load(const void* address, ge::DataType dtype);
void Store(void* address, ge::DataType dtype, const Number& number);
void Convert(const void* source, ge::DataType from, void* target, ge::DataType to, size_t count);
}  // namespace shim
