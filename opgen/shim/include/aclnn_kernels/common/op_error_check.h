// As in CANN 8.1, these are bare `if` blocks whose arguments are not parenthesised.
#pragma once

#include "opdev/shape_utils.h"

namespace shim {
bool ReportIfNull(const void* pointer, const char* name);
}

inline bool IsNullptr(const aclTensor* value, const char* name) { return shim::ReportIfNull(value, name); }
inline bool IsNullptr(const aclTensorList* value, const char* name) { return shim::ReportIfNull(value, name); }
inline bool IsNullptr(const aclScalar* value, const char* name) { return shim::ReportIfNull(value, name); }
inline bool IsNullptr(const aclIntArray* value, const char* name) { return shim::ReportIfNull(value, name); }
inline bool IsNullptr(const aclBoolArray* value, const char* name) { return shim::ReportIfNull(value, name); }
inline bool IsNullptr(const aclFloatArray* value, const char* name) { return shim::ReportIfNull(value, name); }

#define SHIM_TEXT(value) op::ToString(value).GetString()
#define SHIM_REFUSE_IF(cond, action, ...)              \
    if (cond) {                                        \
        OP_LOGE(ACLNN_ERR_PARAM_INVALID, __VA_ARGS__); \
        action;                                        \
    }

#define OP_CHECK_NULL(param, action) \
    if (IsNullptr(param, #param)) {  \
        action;                      \
    }
#define OP_CHECK_DTYPE_NOT_SUPPORT(tensor, list, action)                                                             \
    SHIM_REFUSE_IF(!CheckType(tensor->GetDataType(), list), action, "%s has dtype %s, which is not in %s.", #tensor, \
                   SHIM_TEXT(tensor->GetDataType()), SHIM_TEXT(list))
#define OP_CHECK_DTYPE_NOT_MATCH(tensor, dtype, action)                                               \
    SHIM_REFUSE_IF(tensor->GetDataType() != dtype, action, "%s has dtype %s instead of %s.", #tensor, \
                   SHIM_TEXT(tensor->GetDataType()), SHIM_TEXT(dtype))
#define OP_CHECK_DTYPE_NOT_SAME(a, b, action) OP_CHECK_DTYPE_NOT_MATCH(a, b->GetDataType(), action)
#define OP_CHECK_RESULT_DTYPE_CAST_FAILED(from, to, action) \
    SHIM_REFUSE_IF(!CanCast(from, to), action, "%s cannot be cast to %s.", SHIM_TEXT(from), SHIM_TEXT(to))
#define OP_CHECK_BROADCAST_WITH_SHAPE(tensor, shape, action)                                                         \
    SHIM_REFUSE_IF(!CheckBroadcastShape(tensor->GetViewShape(), shape), action,                                      \
                   "%s has shape %s, which does not broadcast with %s.", #tensor, SHIM_TEXT(tensor->GetViewShape()), \
                   SHIM_TEXT(shape))
#define OP_CHECK_BROADCAST(a, b, action) OP_CHECK_BROADCAST_WITH_SHAPE(a, b->GetViewShape(), action)
#define OP_CHECK_BROADCAST_AND_INFER_SHAPE(a, b, result, action)                               \
    SHIM_REFUSE_IF(!BroadcastInferShape(a->GetViewShape(), b->GetViewShape(), result), action, \
                   "%s and %s do not broadcast.", #a, #b)
#define OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(tensor, shape, action)                             \
    SHIM_REFUSE_IF(tensor->GetViewShape() != shape, action, "%s has shape %s instead of %s.", #tensor, \
                   SHIM_TEXT(tensor->GetViewShape()), SHIM_TEXT(shape))
#define OP_CHECK_SHAPE_NOT_EQUAL(a, b, action) OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(a, b->GetViewShape(), action)

#define SHIM_REFUSE_RANK(tensor, relation, rank, action)                                                        \
    SHIM_REFUSE_IF(tensor->GetViewShape().GetDimNum() relation static_cast<size_t>(rank), action,               \
                   "%s has rank %zu, which is " #relation " %zu.", #tensor, tensor->GetViewShape().GetDimNum(), \
                   static_cast<size_t>(rank))
#define OP_CHECK_WRONG_DIMENSION(tensor, rank, action) SHIM_REFUSE_RANK(tensor, !=, rank, action)
#define OP_CHECK_MAX_DIM(tensor, rank, action) SHIM_REFUSE_RANK(tensor, >, rank, action)
#define OP_CHECK_MIN_DIM(tensor, rank, action) SHIM_REFUSE_RANK(tensor, <, rank, action)

#define OP_CHECK_COMM_INPUT(workspaceSize, executor)                                                    \
    if (shim::ReportIfNull(workspaceSize, #workspaceSize) || shim::ReportIfNull(executor, #executor)) { \
        return ACLNN_ERR_PARAM_NULLPTR;                                                                 \
    }
#define OP_CHECK_ADD_TO_LAUNCHER_LIST_AICORE(cond, action, ...) SHIM_REFUSE_IF(cond, action, __VA_ARGS__)
#define OP_CHECK_INFERSHAPE(cond, action, ...) SHIM_REFUSE_IF(cond, action, __VA_ARGS__)
