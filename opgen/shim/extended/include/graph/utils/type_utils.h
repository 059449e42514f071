#pragma once

#include "graph/ascend_string.h"

namespace ge {
class TypeUtils {
public:
    static std::string DataTypeToSerialString(DataType dtype);
    static std::string FormatToSerialString(Format format);
    static AscendString DataTypeToAscendString(DataType dtype);
    static AscendString FormatToAscendString(Format format);
    static bool GetDataTypeLength(DataType dtype, uint32_t& length);
};
}  // namespace ge
