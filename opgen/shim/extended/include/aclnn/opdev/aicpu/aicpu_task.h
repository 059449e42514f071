// A launch on the AI CPU always succeeds, and is not recorded.
#pragma once

#include "opdev/make_op_executor.h"

namespace op {
namespace internal {
enum UnknowShapeOpType { DEPEND_IN_SHAPE = 1, DEPEND_CONST_VALUE, DEPEND_SHAPE_RANGE, DEPEND_COMPUTE };

struct AicpuTaskSpace {
    template <typename... Options>
    explicit AicpuTaskSpace(const char* opType, Options...)
    {
    }
};
}  // namespace internal
}  // namespace op

#define ADD_TO_LAUNCHER_LIST_AICPU(...) static_cast<aclnnStatus>(ACLNN_SUCCESS)
