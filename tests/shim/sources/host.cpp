// Probes. Most report what they saw as the dims of their first output.
#include <cstdio>
#include <cstdlib>
#include <string>

#include "base/alog_pub.h"
#include "base/err_msg.h"
#include "platform/platform_infos_def.h"
#include "register/op_impl_registry.h"
#include "shim/glue.h"
#include "tiling/platform/platform_ascendc.h"

namespace {
using gert::InferShapeContext;
using gert::Shape;
using gert::TilingContext;

uint32_t Report(InferShapeContext* context, const Shape& seen)
{
    *context->GetOutputShape(0) = seen;
    return ge::GRAPH_SUCCESS;
}

uint32_t Report(TilingContext* context, const Shape& seen)
{
    return context->GetRawTilingData()->Append(&seen[0], seen.GetDimNum());
}

int64_t First(const Shape* shape) { return shape == nullptr ? -9 : shape->GetDim(0); }

int64_t Value(const gert::Tensor* tensor)
{
    return tensor->GetData<int64_t>() == nullptr ? -9 : tensor->GetData<int64_t>()[0];
}

uint32_t Indices(InferShapeContext* context)
{
    *context->GetOutputShape(context->GetIrOutputInstanceInfo(1)->GetInstanceStart()) = {7};
    return Report(context, {First(context->GetInputShape(1)), First(context->GetOptionalInputShape(1)),
                            First(context->GetRequiredInputShape(2)), First(context->GetInputShape(2)),
                            First(context->GetInputShape(3)), First(context->GetDynamicInputShape(0, 2))});
}

uint32_t Shapes(InferShapeContext* context)
{
    Shape scalar;
    scalar.SetDim(0, 5);
    Shape full;
    for (int64_t i = 0; i < 30; ++i) {
        full.AppendDim(i);
    }
    return Report(context, {static_cast<int64_t>(scalar.GetDimNum()), static_cast<int64_t>(full.GetDimNum()),
                            full.GetDim(25), Shape({-1, -1}).GetShapeSize(), Shape({INT64_MAX, 2, 0}).GetShapeSize(),
                            context->GetInputShape(0)->GetDim(3)});
}

uint32_t Attrs(InferShapeContext* context)
{
    const gert::RuntimeAttrs* attrs = context->GetAttrs();
    const gert::ContinuousVector* inner = attrs->GetListListInt(6)->Get(1);
    return Report(context,
                  {*attrs->GetInt(0), *attrs->GetAttrPointer<int32_t>(1), attrs->GetStr(2)[1],
                   attrs->GetListInt(3)->GetData()[1], static_cast<int64_t>(attrs->GetListFloat(4)->GetSize()),
                   attrs->GetAttrPointer<gert::TypedContinuousVector<uint8_t>>(5)->GetData()[1],
                   static_cast<const int64_t*>(inner->GetData())[1], *attrs->GetInt(7), attrs->GetInt(8) == nullptr});
}

template <typename Context>
uint32_t Values(Context* context)
{
    return Report(context, {Value(context->GetInputTensor(0)), Value(context->GetInputTensor(1)),
                            Value(context->GetInputTensor(2))});
}

uint32_t JoinShape(InferShapeContext* context)
{
    int64_t total = 0;
    for (size_t i = 0; i < context->GetIrInputInstanceInfo(0)->GetInstanceNum(); ++i) {
        total += context->GetDynamicInputShape(0, i)->GetShapeSize();
    }
    return Report(context, {total});
}

uint32_t Widen(gert::InferShapeRangeContext* context)
{
    *context->GetOutputShapeRange(0)->GetMin() = {0};
    *context->GetOutputShapeRange(0)->GetMax() = context->GetRequiredInputTensorRange(0)->GetMax()->GetStorageShape();
    context->GetOutputShapeRange(0)->GetMax()->AppendDim(context->GetInputShapeRange(0)->GetMin()->GetDim(0));
    return ge::GRAPH_SUCCESS;
}

struct ChipInfo {
    int64_t nameLength;
};

uint32_t ParseChip(gert::TilingParseContext* context)
{
    std::string name;
    context->GetPlatformInfo()->GetPlatformResWithLock("version", "Short_SoC_version", name);
    context->GetCompiledInfo<ChipInfo>()->nameLength = name.size();
    return ge::GRAPH_SUCCESS;
}

uint32_t Platform(TilingContext* context)
{
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    uint64_t ub = 0;
    platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ub);
    return Report(context,
                  {platform.GetCoreNumAiv(), platform.GetCoreNumAic(), static_cast<int64_t>(ub),
                   static_cast<int64_t>(platform.GetSocVersion()), context->GetCompileInfo<ChipInfo>()->nameLength});
}

uint32_t Layout(TilingContext* context)
{
    return Report(context, {First(&context->GetInputShape(0)->GetOriginShape()),
                            First(&context->GetInputShape(0)->GetStorageShape()),
                            First(&context->GetInputTensor(1)->GetStorageShape()), context->GetInputShape(1) == nullptr,
                            context->GetInputDesc(0)->GetStorageFormat(), context->GetInputDesc(0)->GetOriginFormat()});
}

uint32_t Forgetful(TilingContext* context)
{
    struct TooLarge {
        char bytes[2049];
    };
    struct Data {
        uint8_t set;
        uint8_t forgotten;
    };
    if (context->GetTilingData<TooLarge>() != nullptr || context->GetWorkspaceSizes(17) != nullptr) {
        return ge::GRAPH_FAILED;
    }
    context->GetTilingData<Data>()->set = 0xA5;
    context->GetWorkspaceSizes(2)[0] = 64;
    return context->SetTilingKey(UINT64_MAX);
}

uint32_t JoinTiling(TilingContext* context)
{
    const size_t count = context->GetIrInputInstanceInfo(0)->GetInstanceNum();
    *context->GetTilingData<float>() = *context->GetAttrs()->GetFloat(0);
    context->GetWorkspaceSizes(1)[0] = 1000;
    context->SetBlockDim(3);
    context->SetTilingKey(count);
    return count <= 5000 ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

uint32_t Refuse(const TilingContext* context)
{
    for (int i = 0; i < 2; ++i) {
        AlogRecord(OP, DLOG_TYPE_DEBUG, DLOG_ERROR, "[%s:%d][%s][%d] OpName:[%s] [0] is %s", __FILE__, __LINE__,
                   __func__, 42, context->GetNodeType(), "\"bad\"\n");
        REPORT_INNER_ERR_MSG("EZ9999", "[0] is %s", "\"bad\"\n");
    }
    AlogRecord(OP, DLOG_TYPE_DEBUG, DLOG_WARN, "only a warning");
    AlogRecord(OP, DLOG_TYPE_DEBUG, DLOG_ERROR, "[%s:%d][%s] [1] too", __FILE__, __LINE__, __func__);
    return ge::GRAPH_FAILED;
}

uint32_t Misbehave(InferShapeContext* context)
{
    const std::string how = context->GetAttrs()->GetStr(0);
    volatile int64_t big = INT64_MAX;
    if (how == "overflow") {
        big = big + 1;
    } else if (how == "leak") {
        big = *new int64_t(1);
    } else if (how == "static") {
        static const int64_t* kept = new int64_t(1);
        big = *kept;
    } else if (how == "allocate") {
        big = std::string(100, 'x').size();
    } else if (how == "index") {
        (*context->GetOutputShape(0))[big % 2 + 25] = 1;
    } else if (how == "rank") {
        context->GetOutputShape(0)->SetDimNum(26);
    } else if (how == "exit") {
        std::exit(3);
    } else if (how == "print") {
        std::puts("{\"status\": 5}");
        std::fflush(stdout);
    }
    while (how == "hang") {
        big = 0;
    }
    return ge::GRAPH_SUCCESS;
}
}  // namespace

IMPL_OP(Indices).InferShape(Indices);
IMPL_OP(Shapes).InferShape(Shapes);
IMPL_OP(Attrs).InferShape(Attrs).PrivateAttr("hidden", int64_t{11});
IMPL_OP(Values)
    .InferShape(Values)
    .Tiling(Values)
    .TilingParse<ChipInfo>(ParseChip)
    .InputsDataDependency({0})
    .TilingInputsDataDependency({1});
IMPL_OP_INFERSHAPE(Join).InferShape(JoinShape).InferOutDataTypeSameWithFirstInput();
IMPL_OP_OPTILING(Join).InferShape(nullptr).Tiling(JoinTiling).TilingParse<ChipInfo>(ParseChip);
IMPL_OP(Widen).InferShapeRange(Widen);
IMPL_OP(Platform).Tiling(Platform).TilingParse<ChipInfo>(ParseChip);
IMPL_OP(Unparsed).Tiling(Layout);
IMPL_OP(Misbehave).InferShape(Misbehave);
SHIM_GUARD(Layout, Layout);
SHIM_GUARD(Forgetful, Forgetful);
SHIM_GUARD(Refuse, Refuse);
