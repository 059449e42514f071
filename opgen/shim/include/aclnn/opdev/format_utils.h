#pragma once

#include "opdev/common_types.h"

namespace op {
bool IsPrivateFormat(Format format);
ge::AscendString ToString(Format format);
inline int32_t GetPrimaryFormat(int32_t format) { return format & 0xff; }
inline Format GetPrimaryFormat(Format format) { return static_cast<Format>(format & 0xff); }
inline Format ToOpFormat(aclFormat format)
{
    return format == ACL_FORMAT_UNDEFINED ? ge::FORMAT_MAX : static_cast<Format>(format);
}
}  // namespace op
