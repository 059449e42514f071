// An entry that forgets that mask may be null, has no upper limit on step, and calls an l0 function that is elsewhere.
#include "aclnn_kernels/common/op_error_check.h"
#include "opdev/make_op_executor.h"

using namespace op;

namespace l0op {
const aclTensor* Pick(const aclTensor* x, const aclTensor* mask, int64_t step, aclOpExecutor* executor);
}

aclnnStatus aclnnPickGetWorkspaceSize(const aclTensor* self, const aclTensor* mask, int64_t step, aclTensor* out,
                                      uint64_t* workspaceSize, aclOpExecutor** executor)
{
    OP_CHECK_NULL(self, return ACLNN_ERR_PARAM_NULLPTR);
    OP_CHECK_NULL(out, return ACLNN_ERR_PARAM_NULLPTR);
    const std::initializer_list<DataType> dtypes = {DataType::DT_FLOAT, DataType::DT_FLOAT16};
    OP_CHECK_DTYPE_NOT_MATCH(mask, DataType::DT_BOOL, return ACLNN_ERR_PARAM_INVALID);
    OP_CHECK_DTYPE_NOT_SUPPORT(self, dtypes, return ACLNN_ERR_PARAM_INVALID);
    OP_CHECK_DTYPE_NOT_SAME(self, out, return ACLNN_ERR_PARAM_INVALID);
    for (const aclTensor* tensor : {self, mask, static_cast<const aclTensor*>(out)}) {
        CHECK_RET(!IsPrivateFormat(tensor->GetStorageFormat()), ACLNN_ERR_PARAM_INVALID);
    }
    OP_CHECK_SHAPE_NOT_EQUAL(mask, self, return ACLNN_ERR_PARAM_INVALID);
    OP_CHECK_MIN_DIM(self, 1, return ACLNN_ERR_PARAM_INVALID);
    OP_CHECK_MAX_DIM(self, 4, return ACLNN_ERR_PARAM_INVALID);
    CHECK_RET(step >= 1, ACLNN_ERR_PARAM_INVALID);
    auto owner = CREATE_EXECUTOR();
    const aclTensor* result = l0op::Pick(self, mask, step, owner.get());
    OP_CHECK_SHAPE_NOT_EQUAL(result, out, return ACLNN_ERR_PARAM_INVALID);
    *workspaceSize = owner->GetWorkspaceSize();
    owner.ReleaseTo(executor);
    return ACLNN_SUCCESS;
}

aclnnStatus aclnnPick(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream)
{
    return CommonOpExecutorRun(workspace, workspaceSize, executor, stream);
}
