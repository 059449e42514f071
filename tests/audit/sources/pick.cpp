// InferShape and tiling in the vendor's manner. They are right unless the variable PICK_FAULT names a fault.
#include <unistd.h>

#include "log/log.h"
#include "register/op_impl_registry.h"
#include "register/tilingdata_base.h"
#include "util/math_util.h"
#include "util/platform_util.h"
#include "util/shape_util.h"

static bool Has(const char* fault) { return getenv("PICK_FAULT") != nullptr && strcmp(getenv("PICK_FAULT"), fault) == 0; }

template <typename Context>
static bool Accepts(Context* context, const gert::Shape& x, const gert::Shape& mask)
{
    const int64_t step = *context->GetAttrs()->GetInt(0);
    OP_CHECK_IF(step > 8 || (step < 1 && !Has("divides by zero") && !Has("spins")),
                OP_LOGE_FOR_INVALID_VALUE(context->GetNodeName(), "step", std::to_string(step), "1 to 8"), return false);
    if (Ops::Base::IsUnknownRank(x) || Ops::Base::IsUnknownRank(mask)) {
        return true;
    }
    const size_t mostDims = Has("no rank limit") ? 25 : Has("low rank limit") ? 3 : 4;
    OP_CHECK_IF(x.IsScalar() || x.GetDimNum() > mostDims, OP_LOGE(context, "bad rank %zu", x.GetDimNum()), return false);
    bool same = x.GetDimNum() == mask.GetDimNum();
    for (size_t i = 0; same && i < x.GetDimNum(); ++i) {
        same = x[i] == mask[i] || (!Has("compares unknown dims") && (x[i] == -1 || mask[i] == -1));
    }
    OP_CHECK_IF(!same, OP_LOGE(context, "the shapes differ"), return false);
    return true;
}

static ge::graphStatus InferShape(gert::InferShapeContext* context)
{
    const gert::Shape* x = context->GetInputShape(0);
    OP_CHECK_NULL_WITH_CONTEXT(context, x);
    if (!Accepts(context, *x, *context->GetInputShape(1))) {
        return ge::GRAPH_FAILED;
    }
    *context->GetOutputShape(0) = *x;
    if (Has("drops a dim") && x->GetDimNum() == 3) {
        context->GetOutputShape(0)->SetDimNum(2);
    }
    while (Has("sleeps") && x->GetDimNum() == 4) {
        pause();
    }
    return ge::GRAPH_SUCCESS;
}

static ge::graphStatus InferDataType(gert::InferDataTypeContext* context)
{
    return context->SetOutputDataType(0, Has("fixed dtype") ? ge::DT_FLOAT : context->GetInputDataType(0));
}

BEGIN_TILING_DATA_DEF(PickTilingData)
TILING_DATA_FIELD_DEF(int64_t, perCore);
END_TILING_DATA_DEF;

static ge::graphStatus Tile(gert::TilingContext* context)
{
    const gert::Shape& x = context->GetInputShape(0)->GetStorageShape();
    const ge::DataType dtype = context->GetInputDesc(0)->GetDataType();
    const bool hasKernel = (dtype == ge::DT_FLOAT || dtype == ge::DT_FLOAT16) &&
                           context->GetInputDesc(1)->GetDataType() == ge::DT_BOOL &&
                           context->GetOutputDesc(0)->GetDataType() == dtype;
    if (!hasKernel || !Accepts(context, x, context->GetInputShape(1)->GetStorageShape())) {
        return ge::GRAPH_FAILED;
    }
    OP_CHECK_IF(context->GetOutputShape(0)->GetStorageShape() != x, OP_LOGE(context, "bad y"), return ge::GRAPH_FAILED);
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    OP_CHECK_IF(Has("one chip") && platform.GetCurNpuArch() != NpuArch::DAV_3510, OP_LOGE(context, "wrong chip"),
                return ge::GRAPH_FAILED);
    const int64_t step = *context->GetAttrs()->GetInt(0);
    for (volatile bool spins = Has("spins") && step == 0; spins;) {}
    PickTilingData data;
    data.set_perCore(Ops::Base::CeilDiv<int64_t>(x.GetShapeSize() / step, Ops::Base::GetAivCoreNum(context)));
    data.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(data.GetDataSize());
    return ge::GRAPH_SUCCESS;
}

IMPL_OP_INFERSHAPE(Pick).InferShape(InferShape).InferDataType(InferDataType);
IMPL_OP_OPTILING(Pick).Tiling(Tile).TilingParse<int>([](gert::TilingParseContext*) { return ge::GRAPH_SUCCESS; });
