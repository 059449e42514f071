// The aclnn family: OP_LOGE takes a status code, and OP_CHECK fires when its condition is false.
#pragma once

#include <stdint.h>

#include "opdev/op_errno.h"

namespace shim {
// Neither is format-checked, as in CANN.
void LogApiError(int64_t code, const char* fmt, ...);
void LogApiNote(const char* fmt, ...);
}  // namespace shim

#define OP_LOGE_WITHOUT_REPORT(code, fmt, ...)            \
    do {                                                  \
        ::shim::LogApiError(code, "" fmt, ##__VA_ARGS__); \
    } while (false)
#define OP_LOGE(code, ...) OP_LOGE_WITHOUT_REPORT(code, __VA_ARGS__)
#define OP_LOGW(fmt, ...)                          \
    do {                                           \
        ::shim::LogApiNote("" fmt, ##__VA_ARGS__); \
    } while (false)
#define OP_LOGI(...) OP_LOGW(__VA_ARGS__)
#define OP_LOGD(...) OP_LOGW(__VA_ARGS__)

#define unlikely(x) __builtin_expect((x), 0)
#define likely(x) __builtin_expect((x), 1)

#define OP_CHECK(cond, log, action) \
    do {                            \
        if (!(cond)) {              \
            log;                    \
            action;                 \
        }                           \
    } while (false)
#define OP_CHECK_NO_RETURN(cond, log) OP_CHECK(cond, log, (void)0)
#define OP_CHECK_NOTNULL(pointer)                                                             \
    OP_CHECK((pointer) != nullptr, OP_LOGE(ACLNN_ERR_INNER_NULLPTR, "%s is null.", #pointer), \
             return ACLNN_ERR_INNER_NULLPTR)
#define CHECK_RET(cond, value) OP_CHECK(cond, OP_LOGE(ACLNN_ERR_INNER, "%s does not hold.", #cond), return value)
#define CHECK_COND(cond, code, ...) OP_CHECK(cond, OP_LOGE(code, __VA_ARGS__), return code)
#define CHECK_RET_CODE(call, ...)                                         \
    do {                                                                  \
        const aclnnStatus shimStatus = call;                              \
        CHECK_COND(shimStatus == ACLNN_SUCCESS, shimStatus, __VA_ARGS__); \
    } while (false)
