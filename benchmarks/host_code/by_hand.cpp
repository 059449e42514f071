// The five operators of this folder as an engineer would write them: the same checks, in plain C++, for known shapes.
// Each is registered as Hand<Op>. The built-in plans come from opgen's planners, which are hand-written themselves.
#include "joined/op_kernel/joined_tiling_data.h"
#include "larger/op_kernel/larger_tiling_data.h"
#include "negate/op_kernel/negate_tiling_data.h"
#include "normed/op_kernel/normed_tiling_data.h"
#include "opgen_support/plan_broadcast.h"
#include "opgen_support/plan_concat.h"
#include "opgen_support/tiling.h"
#include "product/op_host/product_tiling_guard.h"

#define REQUIRE(condition) OP_CHECK_IF(!(condition), OP_LOGE(context, "%s", #condition), return ge::GRAPH_FAILED)

namespace by_hand {

using gert::Shape;
using Desc = gert::CompileTimeTensorDesc;
using opgen::plan::Operand;
constexpr int64_t MAX_ELEMENTS = int64_t{1} << 56;

bool IsFloat(ge::DataType dtype) { return dtype == ge::DT_FLOAT16 || dtype == ge::DT_FLOAT || dtype == ge::DT_BF16; }
bool IsNumber(ge::DataType dtype) { return IsFloat(dtype) || dtype == ge::DT_INT32; }
bool IsPlain(const Desc* desc) { return opgen::IsPlainFormat(opgen::Primary(desc->GetStorageFormat())); }

bool IsValid(const Shape& shape)
{
    for (size_t i = 0; i < shape.GetDimNum(); ++i) {
        if (shape[i] < 0) {
            return false;
        }
    }
    return true;
}

bool IsSmallEnough(const Shape& shape)
{
    const int64_t size = shape.GetShapeSize();
    return size >= 0 && size <= MAX_ELEMENTS;
}

bool IsSupported(gert::TilingContext* context)
{
    return opgen::Holds(opgen::SocOf(context, opgen::ParsedChip(context)) == opgen::Chip::ascend910b);
}

Operand OperandOf(const Shape& shape, const Desc* desc)
{
    return Operand{&shape[0], shape.GetDimNum(), opgen::FactsOf(desc->GetDataType()).bits};
}

ge::graphStatus Finish(gert::TilingContext* context, const opgen::plan::Plan& plan)
{
    REQUIRE(plan.error == nullptr);
    REQUIRE(opgen::Commit(context, plan, false));
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus InferShape4HandNegate(gert::InferShapeContext* context)
{
    const Shape* x = context->GetRequiredInputShape(0);
    Shape* y = context->GetOutputShape(0);
    REQUIRE(x != nullptr && y != nullptr);
    REQUIRE(x->GetDimNum() <= 8);
    REQUIRE(IsValid(*x));
    *y = *x;
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus Tiling4HandNegate(gert::TilingContext* context)
{
    const auto* x = context->GetRequiredInputShape(0);
    const auto* y = context->GetOutputShape(0);
    const Desc* xDesc = context->GetRequiredInputDesc(0);
    const Desc* yDesc = context->GetOutputDesc(0);
    REQUIRE(x != nullptr && y != nullptr && xDesc != nullptr && yDesc != nullptr);
    REQUIRE(IsSupported(context));
    REQUIRE(IsNumber(xDesc->GetDataType()) && yDesc->GetDataType() == xDesc->GetDataType());
    REQUIRE(IsPlain(xDesc) && IsPlain(yDesc));
    const Shape& shape = x->GetOriginShape();
    REQUIRE(IsValid(shape) && shape.GetDimNum() <= 8);
    REQUIRE(y->GetOriginShape() == shape);
    REQUIRE(IsSmallEnough(shape));
    auto* data = opgen::ZeroedTilingData<NegateTilingData>(context);
    REQUIRE(data != nullptr);
    const Operand input = OperandOf(shape, xDesc);
    const Operand output = OperandOf(shape, yDesc);
    return Finish(context, opgen::plan::Elementwise(opgen::PlatformOf(context), {&input, 1, &output, 1, 0}, *data));
}

bool Broadcast(const Shape& a, const Shape& b, Shape& result)
{
    const size_t rank = a.GetDimNum() > b.GetDimNum() ? a.GetDimNum() : b.GetDimNum();
    result.SetDimNum(rank);
    for (size_t back = 1; back <= rank; ++back) {
        const int64_t left = back <= a.GetDimNum() ? a[a.GetDimNum() - back] : 1;
        const int64_t right = back <= b.GetDimNum() ? b[b.GetDimNum() - back] : 1;
        if (left != right && left != 1 && right != 1) {
            return false;
        }
        result[rank - back] = left == 1 ? right : left;
    }
    return true;
}

ge::graphStatus InferShape4HandLarger(gert::InferShapeContext* context)
{
    const Shape* x1 = context->GetRequiredInputShape(0);
    const Shape* x2 = context->GetRequiredInputShape(1);
    Shape* y = context->GetOutputShape(0);
    REQUIRE(x1 != nullptr && x2 != nullptr && y != nullptr);
    REQUIRE(x1->GetDimNum() <= 8 && x2->GetDimNum() <= 8);
    REQUIRE(Broadcast(*x1, *x2, *y));
    REQUIRE(IsValid(*y));
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus Tiling4HandLarger(gert::TilingContext* context)
{
    const auto* x1 = context->GetRequiredInputShape(0);
    const auto* x2 = context->GetRequiredInputShape(1);
    const auto* y = context->GetOutputShape(0);
    const Desc* desc1 = context->GetRequiredInputDesc(0);
    const Desc* desc2 = context->GetRequiredInputDesc(1);
    const Desc* yDesc = context->GetOutputDesc(0);
    REQUIRE(x1 != nullptr && x2 != nullptr && y != nullptr && desc1 != nullptr && desc2 != nullptr && yDesc != nullptr);
    REQUIRE(IsSupported(context));
    const ge::DataType dtype = desc1->GetDataType();
    REQUIRE(IsNumber(dtype) && desc2->GetDataType() == dtype && yDesc->GetDataType() == dtype);
    REQUIRE(IsPlain(desc1) && IsPlain(desc2) && IsPlain(yDesc));
    const Shape& a = x1->GetOriginShape();
    const Shape& b = x2->GetOriginShape();
    REQUIRE(IsValid(a) && a.GetDimNum() <= 8 && IsValid(b) && b.GetDimNum() <= 8);
    Shape shape;
    REQUIRE(Broadcast(a, b, shape));
    REQUIRE(y->GetOriginShape() == shape);
    REQUIRE(IsSmallEnough(shape));
    auto* data = opgen::ZeroedTilingData<LargerTilingData>(context);
    REQUIRE(data != nullptr);
    const Operand inputs[] = {OperandOf(a, desc1), OperandOf(b, desc2)};
    const Operand output = OperandOf(shape, yDesc);
    return Finish(context, opgen::plan::Broadcast(opgen::PlatformOf(context), {inputs, 2, &output, 1, 0}, *data));
}

// Adds one member to the joined shape.
bool Join(const Shape& member, bool first, int64_t dim, Shape& joined)
{
    const int64_t rank = static_cast<int64_t>(member.GetDimNum());
    if (rank < 1 || rank > 8 || dim < -rank || dim >= rank || !IsValid(member)) {
        return false;
    }
    if (first) {
        joined = member;
        return true;
    }
    if (member.GetDimNum() != joined.GetDimNum()) {
        return false;
    }
    const size_t axis = static_cast<size_t>(dim < 0 ? dim + rank : dim);
    for (size_t i = 0; i < member.GetDimNum(); ++i) {
        if (i != axis && member[i] != joined[i]) {
            return false;
        }
    }
    return !__builtin_add_overflow(joined[axis], member[axis], &joined[axis]);
}

ge::graphStatus InferShape4HandJoined(gert::InferShapeContext* context)
{
    const auto* list = context->GetIrInputInstanceInfo(0);
    const auto* attrs = context->GetAttrs();
    Shape* y = context->GetOutputShape(0);
    REQUIRE(list != nullptr && attrs != nullptr && y != nullptr);
    const int64_t* dim = attrs->GetInt(0);
    REQUIRE(dim != nullptr);
    const size_t count = list->GetInstanceNum();
    REQUIRE(count >= 1 && count <= 32);
    for (size_t i = 0; i < count; ++i) {
        const Shape* member = context->GetDynamicInputShape(0, i);
        REQUIRE(member != nullptr && Join(*member, i == 0, *dim, *y));
    }
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus Tiling4HandJoined(gert::TilingContext* context)
{
    const auto* list = context->GetIrInputInstanceInfo(0);
    const auto* attrs = context->GetAttrs();
    const auto* y = context->GetOutputShape(0);
    const Desc* yDesc = context->GetOutputDesc(0);
    REQUIRE(list != nullptr && attrs != nullptr && y != nullptr && yDesc != nullptr);
    const int64_t* dim = attrs->GetInt(0);
    REQUIRE(dim != nullptr);
    REQUIRE(IsSupported(context));
    const size_t count = list->GetInstanceNum();
    REQUIRE(count >= 1 && count <= 32);
    REQUIRE(IsNumber(yDesc->GetDataType()) && IsPlain(yDesc));
    Shape shape;
    for (size_t i = 0; i < count; ++i) {
        const auto* member = context->GetDynamicInputShape(0, i);
        const Desc* desc = context->GetDynamicInputDesc(0, i);
        REQUIRE(member != nullptr && desc != nullptr);
        REQUIRE(desc->GetDataType() == yDesc->GetDataType() && IsPlain(desc));
        REQUIRE(Join(member->GetOriginShape(), i == 0, *dim, shape));
    }
    REQUIRE(y->GetOriginShape() == shape);
    REQUIRE(IsSmallEnough(shape));
    auto* data = opgen::ZeroedTilingData<JoinedTilingData>(context);
    REQUIRE(data != nullptr);
    const int64_t axis = *dim < 0 ? *dim + static_cast<int64_t>(shape.GetDimNum()) : *dim;
    const int64_t members = static_cast<int64_t>(count);
    return Finish(context,
                  opgen::plan::Concat(opgen::PlatformOf(context), OperandOf(shape, yDesc), axis, members, 0, *data));
}

// Checks gamma against the trailing dims of x, and gives the shape of rstd.
bool Normalise(const Shape& x, const Shape& gamma, Shape& rstd)
{
    const size_t rank = x.GetDimNum();
    if (rank < 1 || rank > 8 || gamma.GetDimNum() < 1 || gamma.GetDimNum() > rank || !IsValid(x)) {
        return false;
    }
    const size_t batch = rank - gamma.GetDimNum();
    rstd.SetDimNum(rank);
    for (size_t i = 0; i < rank; ++i) {
        if (i >= batch && x[i] != gamma[i - batch]) {
            return false;
        }
        rstd[i] = i < batch ? x[i] : 1;
    }
    return true;
}

ge::graphStatus InferShape4HandNormed(gert::InferShapeContext* context)
{
    const Shape* x = context->GetRequiredInputShape(0);
    const Shape* gamma = context->GetRequiredInputShape(1);
    const auto* attrs = context->GetAttrs();
    Shape* y = context->GetOutputShape(0);
    Shape* rstd = context->GetOutputShape(1);
    REQUIRE(x != nullptr && gamma != nullptr && attrs != nullptr && y != nullptr && rstd != nullptr);
    const float* epsilon = attrs->GetFloat(0);
    REQUIRE(epsilon != nullptr && *epsilon >= 0.0f);
    REQUIRE(Normalise(*x, *gamma, *rstd));
    *y = *x;
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus Tiling4HandNormed(gert::TilingContext* context)
{
    const auto* x = context->GetRequiredInputShape(0);
    const auto* gamma = context->GetRequiredInputShape(1);
    const auto* y = context->GetOutputShape(0);
    const auto* rstd = context->GetOutputShape(1);
    const Desc* xDesc = context->GetRequiredInputDesc(0);
    const Desc* gammaDesc = context->GetRequiredInputDesc(1);
    const Desc* yDesc = context->GetOutputDesc(0);
    const Desc* rstdDesc = context->GetOutputDesc(1);
    const auto* attrs = context->GetAttrs();
    REQUIRE(x != nullptr && gamma != nullptr && y != nullptr && rstd != nullptr && attrs != nullptr);
    REQUIRE(xDesc != nullptr && gammaDesc != nullptr && yDesc != nullptr && rstdDesc != nullptr);
    REQUIRE(IsSupported(context));
    const float* epsilon = attrs->GetFloat(0);
    REQUIRE(epsilon != nullptr && *epsilon >= 0.0f);
    const ge::DataType dtype = xDesc->GetDataType();
    REQUIRE(IsFloat(dtype) && (gammaDesc->GetDataType() == dtype || gammaDesc->GetDataType() == ge::DT_FLOAT));
    REQUIRE(yDesc->GetDataType() == dtype && rstdDesc->GetDataType() == ge::DT_FLOAT);
    REQUIRE(IsPlain(xDesc) && IsPlain(gammaDesc) && IsPlain(yDesc) && IsPlain(rstdDesc));
    Shape reduced;
    REQUIRE(Normalise(x->GetOriginShape(), gamma->GetOriginShape(), reduced));
    REQUIRE(y->GetOriginShape() == x->GetOriginShape() && rstd->GetOriginShape() == reduced);
    const opgen::plan::Platform platform = opgen::PlatformOf(context);
    auto* data = opgen::ZeroedTilingData<NormedTilingData>(context);
    REQUIRE(platform.cores > 0 && platform.ubBytes > 0 && data != nullptr);
    data->rows = reduced.GetShapeSize();
    data->cols = gamma->GetOriginShape().GetShapeSize();
    REQUIRE(data->rows >= 0 && data->cols >= 0 && data->cols <= MAX_ELEMENTS);
    data->rowsPerCore = data->rows / platform.cores + (data->rows % platform.cores != 0);
    data->eps = *epsilon;
    const int64_t blocks = data->rows > 0 ? (data->rows - 1) / data->rowsPerCore + 1 : 1;
    const bool fits = 3 * ((data->cols * 4 + 31) / 32 * 32) <= platform.ubBytes;
    return Finish(context, {nullptr, fits ? 0U : 1U, static_cast<uint32_t>(blocks), 0});
}

bool Multiply(const Shape& a, const Shape& b, const Shape* bias, bool transpose, Shape& y)
{
    if (a.GetDimNum() != 2 || b.GetDimNum() != 2) {
        return false;
    }
    const int64_t n = b[transpose ? 0 : 1];
    if (a[1] != b[transpose ? 1 : 0] || a[1] % 16 != 0 || a[0] < 0 || a[1] < 0 || n < 0) {
        return false;
    }
    y.SetDimNum(2);
    y[0] = a[0];
    y[1] = n;
    return bias == nullptr || (bias->GetDimNum() == 1 && (*bias)[0] == n);
}

ge::graphStatus InferShape4HandProduct(gert::InferShapeContext* context)
{
    const Shape* a = context->GetRequiredInputShape(0);
    const Shape* b = context->GetRequiredInputShape(1);
    const auto* attrs = context->GetAttrs();
    Shape* y = context->GetOutputShape(0);
    REQUIRE(a != nullptr && b != nullptr && attrs != nullptr && y != nullptr);
    const bool* transpose = attrs->GetBool(0);
    REQUIRE(transpose != nullptr);
    REQUIRE(Multiply(*a, *b, context->GetOptionalInputShape(2), *transpose, *y));
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus Tiling4HandProduct(gert::TilingContext* context)
{
    const auto* a = context->GetRequiredInputShape(0);
    const auto* b = context->GetRequiredInputShape(1);
    const auto* bias = context->GetOptionalInputShape(2);
    const auto* y = context->GetOutputShape(0);
    const Desc* aDesc = context->GetRequiredInputDesc(0);
    const Desc* bDesc = context->GetRequiredInputDesc(1);
    const Desc* biasDesc = context->GetOptionalInputDesc(2);
    const Desc* yDesc = context->GetOutputDesc(0);
    const auto* attrs = context->GetAttrs();
    REQUIRE(a != nullptr && b != nullptr && y != nullptr && attrs != nullptr);
    REQUIRE(aDesc != nullptr && bDesc != nullptr && yDesc != nullptr);
    const bool* transpose = attrs->GetBool(0);
    REQUIRE(transpose != nullptr);
    REQUIRE(IsSupported(context));
    const ge::DataType dtype = aDesc->GetDataType();
    REQUIRE(IsFloat(dtype) && bDesc->GetDataType() == dtype && yDesc->GetDataType() == dtype);
    REQUIRE(IsPlain(aDesc) && IsPlain(bDesc) && IsPlain(yDesc));
    REQUIRE(biasDesc == nullptr || (biasDesc->GetDataType() == ge::DT_FLOAT && IsPlain(biasDesc)));
    Shape shape;
    REQUIRE(Multiply(a->GetOriginShape(), b->GetOriginShape(), bias != nullptr ? &bias->GetOriginShape() : nullptr,
                     *transpose, shape));
    REQUIRE(y->GetOriginShape() == shape);
    return ge::GRAPH_SUCCESS;
}

// Product has only a guard function, which a tiling of its own would call like this.
ge::graphStatus Tiling4Product(gert::TilingContext* context)
{
    opgen::ProductFacts facts;
    return opgen::CheckProductTiling(context, facts, opgen::ParsedChip(context));
}

#define REGISTER(type, tiling) IMPL_OP(type).Tiling(tiling).TilingParse<opgen::CompileInfo>(opgen::ParseCompileInfo)
REGISTER(HandNegate, Tiling4HandNegate).InferShape(InferShape4HandNegate);
REGISTER(HandLarger, Tiling4HandLarger).InferShape(InferShape4HandLarger);
REGISTER(HandJoined, Tiling4HandJoined).InferShape(InferShape4HandJoined);
REGISTER(HandNormed, Tiling4HandNormed).InferShape(InferShape4HandNormed);
REGISTER(HandProduct, Tiling4HandProduct).InferShape(InferShape4HandProduct);
REGISTER(Product, Tiling4Product);

} // namespace by_hand
