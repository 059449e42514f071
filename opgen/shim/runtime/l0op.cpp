// CANN's stock l0 functions. Like kernels, all but Contiguous and ViewCopy take their input's memory to be dense.
#include <cstring>

#include "aclnn_kernels/cast.h"
#include "aclnn_kernels/contiguous.h"
#include "aclnn_kernels/reshape.h"
#include "aclnn_kernels/slice.h"
#include "aclnn_kernels/transpose.h"
#include "executor.h"
#include "opdev/tensor_view_utils.h"

#define REQUIRE(cond, ...) OP_CHECK(cond, OP_LOGE(ACLNN_ERR_PARAM_INVALID, __VA_ARGS__), return nullptr)
#define DESCRIBED(tensor) (tensor)->ToString().GetString()

namespace l0op {
namespace {
using shim::State;
using shim::Step;
using shim::TensorObject;

int64_t ElementCount(const aclTensor* tensor) { return tensor->IsEmpty() ? 0 : tensor->Numel(); }

void RunCopy(const Step& step)
{
    shim::ViewCursor from(*step.source);
    shim::ViewCursor to(*step.outputs[0]);
    const size_t size = shim::ElementSize(step.source->dtype);
    for (int64_t left = ElementCount(step.source); left > 0; --left) {
        std::memmove(to.Next(), from.Next(), size);
    }
}

void RunCast(const Step& step)
{
    const TensorObject& from = *step.inputs[0];
    const TensorObject& to = *step.outputs[0];
    shim::Convert(from.Address(), from.dtype, to.Address(), to.dtype, ElementCount(&from));
}

// Copies `source`, which is a view of `x`, to `y`.
const aclTensor* AddCopy(const char* name, const aclTensor* x, const aclTensor* source, const aclTensor* y,
                         aclOpExecutor* executor)
{
    Step step;
    step.inputs.push_back(&State(x));
    step.outputs.push_back(&State(y));
    step.source = &State(source);
    step.run = State(x).foreign || shim::ElementSize(x->GetDataType()) == 0 ? nullptr : RunCopy;
    State(executor).Add(name, step);
    return y;
}

const aclTensor* AddGather(const char* name, const aclTensor* x, const aclTensor* source, aclOpExecutor* executor)
{
    aclTensor* y = executor->AllocTensor(source->GetViewShape(), x->GetDataType(), x->GetViewFormat());
    State(y).foreign = State(x).foreign;
    return AddCopy(name, x, source, y, executor);
}

const aclTensor* DenseView(const aclTensor* x, const op::Shape& shape, aclOpExecutor* executor)
{
    const bool same = x->GetViewShape() == shape && x->GetStorageShape() == shape && x->GetOriginalShape() == shape;
    return same ? x : executor->CreateView(x, shape, x->GetViewOffset());
}
}  // namespace

const aclTensor* Contiguous(const aclTensor* x, aclOpExecutor* executor)
{
    if (op::IsContiguous(x)) {
        return DenseView(x, x->GetViewShape(), executor);
    }
    return op::Validate(x) ? AddGather("Contiguous", x, x, executor) : nullptr;
}

const aclTensor* ViewCopy(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor)
{
    const bool foreign = State(x).foreign;
    REQUIRE(!y->IsFromWorkspace(), "ViewCopy cannot write to a tensor that the executor allocated.");
    REQUIRE(x->GetDataType() == y->GetDataType() || (foreign && x->GetDataType() == ge::DT_UNDEFINED),
            "ViewCopy cannot cast %s to %s.", DESCRIBED(x), DESCRIBED(y));
    REQUIRE(x->GetStorageFormat() == y->GetStorageFormat() || x->GetStorageFormat() == ge::FORMAT_ND,
            "ViewCopy cannot change format %s to %s.", ge::GetFormatName(x->GetStorageFormat()),
            ge::GetFormatName(y->GetStorageFormat()));
    REQUIRE(foreign || x->GetViewShape() == y->GetViewShape() || (x->Numel() == 1 && y->Numel() == 1),
            "ViewCopy cannot reshape %s to %s.", DESCRIBED(x), DESCRIBED(y));
    return AddCopy("ViewCopy", x, x, y, executor);
}

const aclTensor* Cast(const aclTensor* self, op::DataType dstDtype, aclOpExecutor* executor)
{
    const TensorObject& x = State(self);
    if (x.dtype == dstDtype) {
        return self;
    }
    TensorObject& y = State(executor->AllocTensor(x.viewShape, dstDtype, x.storageFormat));
    y.foreign = x.foreign;
    if (x.foreign && x.dtype == ge::DT_UNDEFINED) {
        return &y;
    }  // whether CANN would launch anything is unknown
    Step step;
    step.inputs.push_back(&x);
    step.outputs.push_back(&y);
    step.run = !x.foreign && shim::IsNumeric(x.dtype) && shim::IsNumeric(dstDtype) ? RunCast : nullptr;
    State(executor).Add("Cast", step);
    return &y;
}

const aclTensor* Reshape(const aclTensor* x, const op::Shape& shape, aclOpExecutor* executor)
{
    if (State(x).foreign) {
        return x;
    }
    REQUIRE(op::IsContiguous(x), "Reshape needs a contiguous tensor.");
    REQUIRE(shape.GetShapeSize() != 0, "Reshape cannot make an empty tensor.");
    op::Shape result = shape;
    for (size_t i = 0; i < result.GetDimNum(); ++i) {
        if (result[i] == -1) {
            result[i] = 1;
            result[i] = result.GetShapeSize() > 0 ? x->Numel() / result.GetShapeSize() : -1;
        }
        REQUIRE(result[i] >= 0, "Reshape cannot make the shape %s.", op::ToString(shape).GetString());
    }
    REQUIRE(result.GetShapeSize() == x->Numel(), "Reshape cannot turn %s into %s.", DESCRIBED(x),
            op::ToString(shape).GetString());
    const aclTensor* view = DenseView(x, result, executor);
    if (result.GetDimNum() != x->GetViewShape().GetDimNum()) {
        State(view).viewFormat = State(view).storageFormat = State(view).originFormat = ge::FORMAT_ND;
    }
    return view;
}

const aclTensor* Reshape(const aclTensor* x, const aclIntArray* shape, aclOpExecutor* executor)
{
    op::Shape dims;
    for (uint64_t i = 0; i < shape->Size(); ++i) {
        dims.AppendDim((*shape)[i]);
    }
    return Reshape(x, dims, executor);
}

const aclTensor* Slice(const aclTensor* x, const aclIntArray* offsets, const aclIntArray* size, aclOpExecutor* executor)
{
    if (State(x).foreign) {
        return AddGather("Slice", x, x, executor);
    }
    const op::Shape& shape = x->GetViewShape();
    REQUIRE(offsets->Size() == shape.GetDimNum() && size->Size() == shape.GetDimNum(),
            "Slice needs an offset and a size for each dim of %s.", DESCRIBED(x));
    TensorObject& window = State(executor->CreateView(x, shape, x->GetViewOffset()));
    for (size_t i = 0; i < shape.GetDimNum(); ++i) {
        const int64_t start = (*offsets)[i];
        REQUIRE(start >= 0 && start <= shape[i] && (*size)[i] >= -1 && (*size)[i] <= shape[i] - start,
                "Slice reaches outside dim %zu of %s.", i, DESCRIBED(x));
        window.viewShape[i] = (*size)[i] == -1 ? shape[i] - start : (*size)[i];
        window.offset += static_cast<uint64_t>(start) * window.strides[i];  // unsigned, as the shape may be huge
    }
    return AddGather("Slice", x, &window, executor);
}

const aclTensor* Transpose(const aclTensor* x, const aclIntArray* perm, aclOpExecutor* executor)
{
    if (State(x).foreign) {
        return AddGather("Transpose", x, x, executor);
    }
    const int64_t rank = x->GetViewShape().GetDimNum();
    REQUIRE(perm->Size() == static_cast<uint64_t>(rank), "Transpose needs one axis for each dim of %s.", DESCRIBED(x));
    TensorObject& turned = State(executor->CreateView(x, x->GetViewShape(), x->GetViewOffset()));
    const op::Strides dense = turned.strides;
    bool used[op::MAX_DIM_NUM] = {};
    for (int64_t i = 0; i < rank; ++i) {
        const int64_t axis = (*perm)[i] < 0 ? (*perm)[i] + rank : (*perm)[i];
        REQUIRE(axis >= 0 && axis < rank && !used[axis], "Transpose needs a permutation of the axes of %s.",
                DESCRIBED(x));
        used[axis] = true;
        turned.viewShape[i] = x->GetViewShape()[axis];
        turned.strides[i] = dense[axis];
    }
    return AddGather("Transpose", x, &turned, executor);
}
}  // namespace l0op

#undef REQUIRE
#undef DESCRIBED
