// The host family of log macros. Only the wording differs from CANN's.
#pragma once

#include "base/err_msg.h"
#include "exe_graph/runtime/extended_kernel_context.h"
#include "graph/ge_error_codes.h"
#include "op_common/op_host/util/opbase_export.h"

namespace Ops {
namespace Base {
inline const char* GetSafeStr(const std::string& text) { return text.c_str(); }
inline std::string GetOpInfo(const std::string& name) { return name; }
inline std::string GetOpInfo(const char* name) { return name != nullptr ? name : "nil"; }
inline std::string GetOpInfo(const gert::ExtendedKernelContext* context)
{
    return GetOpInfo(context != nullptr ? context->GetNodeName() : nullptr);
}

std::string ToString(ge::DataType dtype);
std::string ToString(ge::Format format);
std::string ToString(const gert::Shape& shape);
std::string ToString(const std::vector<const gert::Shape*>& shapes);
}  // namespace Base
}  // namespace Ops

namespace shim {
template <typename... Parts>
void LogPartsAt(const char* file, int line, const Parts&... parts)
{
    std::ostringstream text;
    (text << ... << parts);
    LogAt(file, line, "%s", text.str().c_str());
}
}  // namespace shim

#define unlikely(x) __builtin_expect((x), 0)
#define likely(x) __builtin_expect((x), 1)

#define OP_LOGD(who, ...) SHIM_LOG_NOTHING(__VA_ARGS__)
#define OP_LOGI(who, ...) SHIM_LOG_NOTHING(__VA_ARGS__)
#define OP_LOGW(who, ...) SHIM_LOG_NOTHING(__VA_ARGS__)
// `who` is evaluated, as it may be a call on a null context.
#define OP_LOGE(who, ...) ((void)(who), ::shim::LogAt(__FILE__, __LINE__, __VA_ARGS__))
#define OP_LOGE_WITHOUT_REPORT OP_LOGE
#define D_OP_LOGD OP_LOGD
#define D_OP_LOGI OP_LOGI
#define D_OP_LOGW OP_LOGW
#define D_OP_LOGE OP_LOGE

#define OP_CHECK_IF(condition, log, action) \
    do {                                    \
        if (condition) {                    \
            log;                            \
            action;                         \
        }                                   \
    } while (false)
#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer) \
    OP_CHECK_IF((pointer) == nullptr, OP_LOGE(context, "%s is null", #pointer), return ge::GRAPH_FAILED)

#define SHIM_LOG_PARTS(who, ...) ((void)(who), ::shim::LogPartsAt(__FILE__, __LINE__, __VA_ARGS__))
#define SHIM_LOG_WANTED(fact, who, name, actual, wanted) \
    SHIM_LOG_PARTS(who, name, " has " fact " ", actual, ", not ", wanted)
#define SHIM_LOG_REASON(fact, who, names, actual, reason) \
    SHIM_LOG_PARTS(who, fact " of ", names, ": ", actual, "; ", reason)

#define OP_LOGE_FOR_INVALID_DTYPE(...) SHIM_LOG_WANTED("dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT(...) SHIM_LOG_WANTED("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE(...) SHIM_LOG_WANTED("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE(...) SHIM_LOG_WANTED("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(...) SHIM_LOG_WANTED("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(...) SHIM_LOG_WANTED("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_STRIDE(...) SHIM_LOG_WANTED("strides", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUM(...) SHIM_LOG_WANTED("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE(...) SHIM_LOG_WANTED("value", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR(...) SHIM_LOG_WANTED("value", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR_SIZE(...) SHIM_LOG_WANTED("length", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_DTYPE(...) SHIM_LOG_WANTED("dtype", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_FORMAT(...) SHIM_LOG_WANTED("format", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPE(...) SHIM_LOG_WANTED("shape", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPESIZE(...) SHIM_LOG_WANTED("size", __VA_ARGS__)

#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(...) SHIM_LOG_REASON("dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(...) SHIM_LOG_REASON("dtypes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(...) SHIM_LOG_REASON("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON(...) SHIM_LOG_REASON("formats", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE_WITH_REASON(...) SHIM_LOG_REASON("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(...) SHIM_LOG_REASON("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(...) SHIM_LOG_REASON("shapes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(...) SHIM_LOG_REASON("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(...) SHIM_LOG_REASON("ranks", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(...) SHIM_LOG_REASON("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(...) SHIM_LOG_REASON("sizes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUMS_WITH_REASON(...) SHIM_LOG_REASON("lengths", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(...) SHIM_LOG_REASON("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(...) SHIM_LOG_REASON("values", __VA_ARGS__)

#define OP_LOGE_WITH_INVALID_INPUT(who, name) SHIM_LOG_PARTS(who, name, " is missing")
#define OP_LOGE_FOR_INVALID_ARGUMENT_WITH_REASON(who, name, reason) SHIM_LOG_PARTS(who, name, ": ", reason)
#define OP_LOGE_FOR_INVALID_CONFIG_WITH_REASON(who, file, item, value, reason) \
    SHIM_LOG_REASON("setting", who, item, value, reason)
