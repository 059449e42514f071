// OP_CHECK_IF and the host's OP_LOGE: CANN's where it has them, which 8.1 does not.
// The aclnn headers define another OP_LOGE, so one source file cannot include both this and api.h.
#pragma once

#if defined(__has_include) && !defined(OP_LOGE)
#if __has_include("op_common/log/log.h")
#include "op_common/log/log.h"
#endif
#endif

#include "check.h"

#ifndef OP_LOGE
#include <cstdarg>
#include <cstdio>

#include "base/alog_pub.h"
#include "base/err_msg.h"

namespace opgen {

template <class Context>
const char* NodeName(const Context* context)
{
    return context != nullptr && context->GetNodeName() != nullptr ? context->GetNodeName() : "nil";
}

inline const char* NodeName(const char* name) { return name != nullptr ? name : "nil"; }

__attribute__((format(printf, 5, 6), noinline, cold)) inline void LogError(const char* file, const char* function, uint32_t line, const char* node, const char* format, ...)
{
    constexpr uint32_t OPERATOR_MODULE = 63;
    constexpr uint32_t DEBUG_LOG = 0;
    constexpr int32_t ERROR_LEVEL = 3;
    char message[4096];
    va_list values;
    va_start(values, format);
    (void)std::vsnprintf(message, sizeof(message), format, values);
    va_end(values);
    // Both are weak symbols, which a process need not define.
    if (AlogRecord != nullptr) {
        (void)AlogRecord(OPERATOR_MODULE, DEBUG_LOG, ERROR_LEVEL, "[%s:%u][%s] OpName:[%s] %s", file, line, function, node, message);
    }
    if (ge::ReportInnerErrMsg != nullptr) {
        (void)ge::ReportInnerErrMsg(file, function, line, "EZ9999", "%s", message);
    }
}

} // namespace opgen

#define OP_LOGE(who, ...) ::opgen::LogError(__FILE__, __func__, __LINE__, ::opgen::NodeName(who), __VA_ARGS__)
#endif
