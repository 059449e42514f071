#include <cstdarg>

#include "../../runtime/session.h"
#include "graph/utils/type_utils.h"
#include "op_common/log/log.h"
#include "opdev/common_types.h"
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"

// Code that allocates by the size of a tensor ends in a report, and does not exhaust the machine.
extern "C" const char* __asan_default_options() { return "max_allocation_size_mb=1024"; }

namespace shim {
void LogAt(const char* file, int line, const char* fmt, ...)
{
    char text[1024];
    va_list args;
    va_start(args, fmt);
    std::vsnprintf(text, sizeof(text), fmt, args);
    va_end(args);
    LogError(std::string(file) + ":" + std::to_string(line) + ": " + text);
}

void StopAtL0(const char* function) { throw BadRequest{std::string("stopped at ") + function}; }

int RegisterWholeDef(const char* type, DefCreator create)
{
    RegisterDefInference(type, create);
    if (create().AICore().GetTiling() != nullptr) {
        RegisterDefTiling(type, create);
    }
    return RegisterDef(type, create);
}

void SaveTilingData(void* to, size_t capacity, const void* from, size_t size)
{
    if (memcpy_s(to, capacity, from, size) != EOK) {
        LogError("the tiling data does not fit its buffer");
    }
}
}  // namespace shim

errno_t memcpy_s(void* to, size_t capacity, const void* from, size_t count)
{
    if (to == nullptr || from == nullptr || capacity == 0 || count > capacity) {
        return ERANGE;
    }
    std::memcpy(to, from, count);
    return EOK;
}

errno_t memset_s(void* to, size_t capacity, int value, size_t count)
{
    if (to == nullptr || capacity == 0) {
        return ERANGE;
    }
    std::memset(to, value, std::min(count, capacity));
    return count > capacity ? ERANGE : EOK;
}

namespace ge {
AscendString TypeUtils::DataTypeToAscendString(DataType dtype) { return ::op::ToString(dtype); }
AscendString TypeUtils::FormatToAscendString(Format format) { return GetFormatName(format); }
std::string TypeUtils::DataTypeToSerialString(DataType dtype) { return DataTypeToAscendString(dtype).GetString(); }
std::string TypeUtils::FormatToSerialString(Format format) { return GetFormatName(format); }

bool TypeUtils::GetDataTypeLength(DataType dtype, uint32_t& length)
{
    const int size = GetSizeByDataType(dtype);
    if (size > 0) {
        length = size;
    }
    return size > 0;
}
}  // namespace ge

namespace Ops::Base {
std::string ToString(ge::DataType dtype) { return ge::TypeUtils::DataTypeToSerialString(dtype); }
std::string ToString(ge::Format format) { return ge::TypeUtils::FormatToSerialString(format); }

std::string ToString(const gert::Shape& shape)
{
    std::string text;
    for (size_t i = 0; i < shape.GetDimNum(); ++i) {
        text += (i == 0 ? "" : ", ") + std::to_string(shape.GetDim(i));
    }
    return "[" + text + "]";
}

std::string ToString(const std::vector<const gert::Shape*>& shapes)
{
    std::string text;
    for (const gert::Shape* shape : shapes) {
        text += (text.empty() ? "" : ", ") + ToString(*shape);
    }
    return "[" + text + "]";
}
}  // namespace Ops::Base
