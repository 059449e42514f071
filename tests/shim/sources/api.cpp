#include <cstring>

#include "aclnn_kernels/cast.h"
#include "aclnn_kernels/common/op_error_check.h"
#include "aclnn_kernels/contiguous.h"
#include "aclnn_kernels/reshape.h"
#include "aclnn_kernels/slice.h"
#include "aclnn_kernels/transpose.h"
#include "opdev/op_dfx.h"
#include "shim/glue.h"
#include "shim/kernel.h"

using namespace op;

OP_TYPE_REGISTER(Join);
OP_TYPE_REGISTER(Values);
OP_TYPE_REGISTER(Layout);

#define EXPOSE(name)                                                                              \
    aclnnStatus name(void* workspace, uint64_t size, aclOpExecutor* executor, aclrtStream stream) \
    {                                                                                             \
        L2_DFX_PHASE_2(name);                                                                     \
        return CommonOpExecutorRun(workspace, size, executor, stream);                            \
    }                                                                                             \
    SHIM_API(name)

namespace {
aclnnStatus Finish(const aclTensor* result, const aclTensor* out, UniqueExecutor& owner, uint64_t* workspaceSize,
                   aclOpExecutor** executor)
{
    CHECK_RET(result != nullptr && l0op::ViewCopy(result, out, owner.get()) != nullptr, ACLNN_ERR_INNER_NULLPTR);
    *workspaceSize = owner->GetWorkspaceSize();
    owner.ReleaseTo(executor);
    return ACLNN_SUCCESS;
}

const aclTensor* Join(const aclTensorList* x, const aclTensor* bias, const char* how, aclOpExecutor* executor)
{
    L0_DFX(Join, x, bias);
    aclTensor* y = executor->AllocTensor((*x)[0]->GetDataType(), Format::FORMAT_ND, Format::FORMAT_ND);
    if (strcmp(how, "uninferred") != 0) {
        INFER_SHAPE(Join, OP_INPUT(x, bias), OP_OUTPUT(y));
    }
    const aclnnStatus status = strcmp(how, "double") == 0
                                   ? ADD_TO_LAUNCHER_LIST_AICORE(Join, OP_INPUT(x, bias), OP_OUTPUT(y), OP_ATTR(1.5))
                                   : ADD_TO_LAUNCHER_LIST_AICORE(Join, OP_INPUT(x, bias), OP_OUTPUT(y),
                                                                 OP_ATTR(1.5f, how, true, DataType::DT_INT8));
    OP_CHECK(status == ACLNN_SUCCESS, OP_LOGE(status, "status %d", status), return nullptr);
    return y;
}

void LaunchLayout(const aclTensor* x, aclTensor* y, aclOpExecutor* executor)
{
    ADD_TO_LAUNCHER_LIST_AICORE(Layout, OP_INPUT(x), OP_OUTPUT(y), OP_OUTSHAPE({y, 0}));
}

void LaunchValues(const aclTensor* x, aclTensor* y, aclOpExecutor* executor)
{
    ADD_TO_LAUNCHER_LIST_AICORE(Values, OP_INPUT(x, x, x), OP_OUTPUT(y), OP_OUTSHAPE(y, 0));
}

void JoinKernel(const shim::KernelArgs& args)
{
    char* next = static_cast<char*>(args.outputs[0].data);
    for (size_t i = 0; i < args.tilingKey; ++i) {
        const size_t bytes = args.inputs[i].shape.GetShapeSize() * TypeSize(args.inputs[i].dtype);
        next = static_cast<char*>(memcpy(next, args.inputs[i].data, bytes)) + bytes;
    }
}

const int joinKernel = shim::RegisterKernel("Join", JoinKernel);
}  // namespace

aclnnStatus aclnnJoinGetWorkspaceSize(const aclTensorList* x, const aclTensor* bias, char* how, aclTensor* out,
                                      uint64_t* workspaceSize, aclOpExecutor** executor)
{
    L2_DFX_PHASE_1(aclnnJoin, DFX_IN(x, bias), DFX_OUT(out));
    auto owner = CREATE_EXECUTOR();
    OP_CHECK_NULL(x, return ACLNN_ERR_PARAM_NULLPTR);
    OP_CHECK_MAX_DIM(out, 1, return ACLNN_ERR_PARAM_INVALID);
    return Finish(Join(x, bias, how, owner.get()), out, owner, workspaceSize, executor);
}
EXPOSE(aclnnJoin);

// Makes x contiguous, then takes the one step that `how` names.
aclnnStatus aclnnStepGetWorkspaceSize(const char* how, const aclTensor* x, const aclIntArray* a, const aclIntArray* b,
                                      aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor)
{
    L2_DFX_PHASE_1(aclnnStep, DFX_IN(how, x, a, b), DFX_OUT(out));
    auto owner = CREATE_EXECUTOR();
    const string step = how;
    const aclTensor* y = step == "raw layout" ? x : l0op::Contiguous(x, owner.get());
    CHECK_RET(y != nullptr, ACLNN_ERR_INNER_NULLPTR);
    if (step == "cast") {
        y = l0op::Cast(y, out->GetDataType(), owner.get());
    } else if (step == "slice") {
        y = l0op::Slice(y, a, b, owner.get());
    } else if (step == "transpose") {
        y = l0op::Transpose(y, a, owner.get());
    } else if (step == "reshape") {
        y = l0op::Reshape(y, a, owner.get());
    } else if (step == "foreign") {
        y = l0op::Cast(shim::RecordForeignLaunch("Other", {y, nullptr, y}, owner.get()), out->GetDataType(),
                       owner.get());
    } else if (step == "own output") {
        out = owner->AllocTensor(y->GetViewShape(), y->GetDataType());
    } else if (step == "layout" || step == "raw layout") {
        LaunchLayout(y, out, owner.get());
    } else if (step == "host values" || step == "device values") {
        LaunchValues(step == "host values" ? owner->ConvertToTensor(a, DataType::DT_INT64) : x, out, owner.get());
    } else if (step == "destroy") {
        aclDestroyTensor(owner->AllocTensor(y->GetViewShape(), y->GetDataType()));
    } else if (step == "silent") {
        owner.ReleaseTo(executor);
        return ACLNN_SUCCESS;
    }
    return Finish(y, out, owner, workspaceSize, executor);
}
EXPOSE(aclnnStep);

aclnnStatus aclnnEchoGetWorkspaceSize(int8_t small, uint64_t large, bool flag, float narrow, double wide,
                                      aclDataType dtype, const aclScalar* scalar, aclFloatArray* floats,
                                      const aclBoolArray* bools, aclTensorList* outs, uint64_t* workspaceSize,
                                      aclOpExecutor** executor)
{
    auto owner = CREATE_EXECUTOR();
    OP_LOGE(ACLNN_ERR_INNER, "%d %lu %d %g %g %s %ld %d", small, large, flag, narrow, wide,
            ToString(ToOpDataType(dtype)).GetString(), scalar->ToInt64(), scalar->CheckOverflows<int8_t>());
    l0op::ViewCopy(owner->ConvertToTensor(floats, DataType::DT_FLOAT16), (*outs)[0], owner.get());
    l0op::ViewCopy(owner->ConvertToTensor(bools, DataType::DT_BOOL), (*outs)[1], owner.get());
    return Finish(owner->ConvertToTensor(scalar, DataType::DT_DOUBLE), (*outs)[2], owner, workspaceSize, executor);
}
EXPOSE(aclnnEcho);

aclnnStatus aclnnFactsGetWorkspaceSize(const aclTensor* a, const aclTensor* b, uint64_t*, aclOpExecutor**)
{
    const DataType dtype = a->GetDataType();
    OP_LOGE(ACLNN_ERR_INNER, "%d %d %d %s %d", PromoteType(dtype, b->GetDataType()), CanCast(dtype, b->GetDataType()),
            ge::GetSizeByDataType(dtype), ToString(a->GetStorageFormat()).GetString(),
            GetCurrentPlatformInfo().GetSocVersion());
    return ACLNN_ERR_INNER;
}
EXPOSE(aclnnFacts);
