// The shape helpers of version 9. They check no more than CANN's do, since an audit is about what gets through.
#include "../../runtime/session.h"
#include "op_common/op_host/infershape_broadcast_util.h"
#include "op_common/op_host/infershape_elewise_util.h"
#include "op_common/op_host/infershape_reduce_util.h"
#include "op_common/op_host/tiling_base_util.h"
#include "op_common/op_host/util/const_util.h"

namespace shim {
namespace {
ge::graphStatus Refuse(const std::string& reason)
{
    LogError(reason);
    return ge::GRAPH_FAILED;
}

template <typename T>
bool ReadAs(const gert::Tensor& tensor, std::vector<int64_t>& values)
{
    values.assign(tensor.GetData<T>(), tensor.GetData<T>() + tensor.GetShapeSize());
    return true;
}

// Counted from the last dim. A shape is padded with ones.
int64_t DimFromEnd(const gert::Shape& shape, size_t distance)
{
    return distance <= shape.GetDimNum() ? shape.GetDim(shape.GetDimNum() - distance) : 1;
}
}  // namespace

bool ReadIntegers(const gert::Tensor* tensor, std::vector<int64_t>& values)
{
    if (tensor == nullptr || tensor->GetAddr() == nullptr) {
        return false;
    }
    switch (tensor->GetDataType()) {
        case ge::DT_INT32: return ReadAs<int32_t>(*tensor, values);
        case ge::DT_UINT32: return ReadAs<uint32_t>(*tensor, values);
        case ge::DT_INT64: return ReadAs<int64_t>(*tensor, values);
        case ge::DT_UINT64: return ReadAs<uint64_t>(*tensor, values);
        default: return false;
    }
}

ge::graphStatus Reduce(const gert::Shape& x, const std::vector<int64_t>& axes, bool keepDims, gert::Shape& result)
{
    const int64_t rank = x.GetDimNum();
    std::set<int64_t> reduced;
    for (const int64_t axis : axes) {
        if (!Ops::Base::CheckAxisBounds(std::max<int64_t>(rank, 1), axis)) {
            return Refuse("ReduceDims: axis " + std::to_string(axis) + " is not in " + Ops::Base::ToString(x));
        }
        reduced.insert(axis < 0 ? axis + rank : axis);
    }
    gert::Shape kept;
    for (int64_t i = 0; i < rank; ++i) {
        if (reduced.count(i) == 0 || keepDims) {
            kept.AppendDim(reduced.count(i) == 0 ? x.GetDim(i) : 1);
        }
    }
    result = kept;
    return ge::GRAPH_SUCCESS;
}
}  // namespace shim

namespace Ops::Base {
bool IsUnknownRank(const gert::Shape& shape) { return shape == gert::Shape{ge::UNKNOWN_DIM_NUM}; }
void SetUnknownRank(gert::Shape& shape) { shape = gert::Shape{ge::UNKNOWN_DIM_NUM}; }

bool IsUnknownShape(const gert::Shape& shape)
{
    return std::count(&shape[0], &shape[0] + shape.GetDimNum(), ge::UNKNOWN_DIM) != 0;
}

void SetUnknownShape(int64_t rank, gert::Shape& shape)
{
    if (rank >= 0) {
        shape.SetDimNum(rank);
        std::fill_n(&shape[0], std::min<size_t>(rank, gert::Shape::kMaxDimNum), ge::UNKNOWN_DIM);
    }
}

const gert::Shape& EnsureNotScalar(const gert::Shape& shape)
{
    static const gert::Shape single{1};
    return shape.IsScalar() ? single : shape;
}

bool BroadcastShape(const gert::Shape* a, const gert::Shape* b, gert::Shape* result)
{
    if (IsUnknownRank(*a) || IsUnknownRank(*b)) {
        SetUnknownRank(*result);
        return true;
    }
    gert::Shape joint;
    for (size_t distance = std::max(a->GetDimNum(), b->GetDimNum()); distance > 0; --distance) {
        const int64_t left = shim::DimFromEnd(*a, distance);
        const int64_t right = shim::DimFromEnd(*b, distance);
        const bool leftYields = left == 1 || (left == ge::UNKNOWN_DIM && right != 1);
        if (!leftYields && left != right && right != 1 && right != ge::UNKNOWN_DIM) {
            shim::LogError("BroadcastShape: " + ToString(*a) + " and " + ToString(*b) + " do not broadcast");
            return false;
        }
        joint.AppendDim(leftYields ? right : left);
    }
    *result = joint;
    return true;
}

bool BroadcastShape(const std::vector<const gert::Shape*>& shapes, gert::Shape* result)
{
    gert::Shape joint;
    for (const gert::Shape* shape : shapes) {
        if (!BroadcastShape(&joint, shape, &joint)) {
            return false;
        }
    }
    *result = joint;
    return !shapes.empty();
}

ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t count)
{
    std::vector<const gert::Shape*> shapes;
    for (size_t i = 0; i < count; ++i) {
        shapes.push_back(context->GetInputShape(i));
    }
    if (std::count(shapes.begin(), shapes.end(), nullptr) != 0 || context->GetOutputShape(0) == nullptr) {
        return shim::Refuse("InferShape4Broadcast: an operand is missing");
    }
    return BroadcastShape(shapes, context->GetOutputShape(0)) ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context) { return InferShape4Broadcast(context, 2); }
ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context) { return InferShape4Broadcast(context, 1); }

ge::graphStatus InferShape4Reduce(gert::InferShapeContext* context)
{
    const gert::Shape* x = context->GetInputShape(0);
    const gert::Tensor* axes = context->GetInputTensor(1);
    const bool* keepDims = context->GetAttrs()->GetBool(0);
    gert::Shape* result = context->GetOutputShape(0);
    if (x == nullptr || axes == nullptr || keepDims == nullptr || result == nullptr) {
        return shim::Refuse("InferShape4Reduce: an operand or keep_dims is missing");
    }
    const auto count = static_cast<int32_t>(axes->GetShapeSize());
    if (count < 0) {
        return shim::Refuse("InferShape4Reduce: the number of axes is unknown");
    }
    if (count == 0 || axes->GetDataType() == ge::DT_INT32) {
        return ReduceDims<int32_t>(x, axes, count, *keepDims, result);
    }
    if (axes->GetDataType() == ge::DT_INT64) {
        return ReduceDims<int64_t>(x, axes, count, *keepDims, result);
    }
    return shim::Refuse("InferShape4Reduce: the axes are neither int32 nor int64");
}
}  // namespace Ops::Base
