#include "log/log.h"
#include "register/op_impl_registry.h"

namespace ops {
static ge::graphStatus InferShape4Scale(gert::InferShapeContext* context)
{
    const gert::Shape* x = context->GetInputShape(0);
    const gert::Shape* weight = context->GetInputShape(1);
    OP_CHECK_IF(x->IsScalar() || weight->GetDimNum() != 1 || weight->GetDim(0) != x->GetDim(x->GetDimNum() - 1),
                OP_LOGE(context, "weight must match the last dim of x"), return ge::GRAPH_FAILED);
    *context->GetOutputShape(0) = *x;
    return ge::GRAPH_SUCCESS;
}

IMPL_OP_INFERSHAPE(Scale).InferShape(InferShape4Scale);
} // namespace ops
