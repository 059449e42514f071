#include "executor.h"

#include "number.h"

namespace shim {
namespace {
void WriteTensors(const Tensors& tensors, Json& json)
{
    json.Open('[');
    for (const TensorObject* tensor : tensors) {
        json.Open('[').Dims(tensor->viewShape).Int(tensor->dtype).Int(tensor->storageFormat).Close(']');
    }
    json.Close(']');
}

// Reads both ends of each caller's view, so that ASan reports a buffer that is too small or already freed.
void Touch(const Tensors& tensors)
{
    for (const TensorObject* tensor : tensors) {
        int64_t least = 0;
        int64_t greatest = 0;
        const int64_t size = ElementSize(tensor->dtype);
        if (tensor->storage->owner == Storage::kCaller && size != 0 && tensor->Reach(least, greatest)) {
            const volatile uint8_t* bytes = static_cast<uint8_t*>(tensor->storage->address);
            const uint8_t ends = bytes[least * size] | bytes[(greatest + 1) * size - 1];
            (void)ends;
        }
    }
}
}  // namespace

uint64_t AddSizes(uint64_t a, uint64_t b)
{
    constexpr uint64_t kMost = INT64_MAX;
    return a > kMost || b > kMost - a ? kMost : a + b;
}

Trace& CurrentTrace()
{
    static Trace trace;
    return trace;
}

void TraceLaunch(const char* name, const Step& step, bool refused)
{
    Json& json = CurrentTrace().launches;
    json.Open('[').Text(name);
    WriteTensors(step.inputs, json);
    WriteTensors(step.outputs, json);
    json.Bool(refused);
    if (step.tiled) {
        step.tiling.Write(json);
    } else {
        json.Null();
    }
    json.Close(']');
}

DfxGuard::DfxGuard(const aclOpExecutor*, size_t) {}

DfxGuard::DfxGuard(aclOpExecutor**, const uint64_t*, size_t arguments)
{
    int64_t& outermost = CurrentTrace().dfxArguments;
    outermost = outermost < 0 ? arguments : outermost;
}

Executor::~Executor()
{
    for (Object* object : objects_) {
        delete object;
    }
}

TensorObject* Executor::Allocate(const op::Shape& shape, op::DataType dtype, op::Format format, Storage::Owner owner)
{
    TensorObject* tensor = Own(new TensorObject(shape, dtype, format));
    tensor->storage->owner = owner;
    if (owner == Storage::kWorkspace) {
        intermediates_.push_back(tensor);
    }
    return tensor;
}

void Executor::Add(const char* name, const Step& step)
{
    TraceLaunch(name, step, false);
    steps_.push_back(step);
}

uint64_t Executor::IntermediateBytes() const
{
    uint64_t total = 0;
    for (const TensorObject* tensor : intermediates_) {
        total = AddSizes(total, tensor->foreign || tensor->IsEmpty() ? 0 : tensor->StorageBytes());
    }
    return total;
}

uint64_t Executor::WorkspaceSize() const
{
    uint64_t largest = 0;
    for (const Step& step : steps_) {
        uint64_t own = 0;
        for (const size_t size : step.tiling.workspaces) {
            own = AddSizes(own, size);
        }
        largest = own > largest ? own : largest;
    }
    return AddSizes(IntermediateBytes(), largest);
}

bool Executor::HasAllKernels() const
{
    for (const Step& step : steps_) {
        if (step.run == nullptr) {
            return false;
        }
    }
    return true;
}

bool Executor::CanCompute(uint64_t byteLimit)
{
    for (const Step& step : steps_) {
        for (const TensorObject* input : step.inputs) {
            if (!input->storage->defined && !input->IsEmpty()) {
                return false;
            }
        }
        for (const TensorObject* output : step.outputs) {
            output->storage->defined = true;
        }
    }
    return HasAllKernels() && IntermediateBytes() <= byteLimit;
}

void Executor::Run()
{
    for (const Step& step : steps_) {
        Touch(step.inputs);
        Touch(step.outputs);
    }
    if (!HasAllKernels()) {
        return;
    }
    // Apart, not carved from the workspace, so that ASan guards the end of each.
    for (const TensorObject* tensor : intermediates_) {
        tensor->storage->Allocate(tensor->IsEmpty() ? 0 : tensor->StorageBytes());
    }
    for (const Step& step : steps_) {
        step.run(step);
    }
}
}  // namespace shim

aclTensor* aclOpExecutor::AllocTensor(const op::Shape& shape, op::DataType dataType, op::Format format)
{
    return shim::State(this).Allocate(shape, dataType, format, shim::Storage::kWorkspace);
}

aclTensor* aclOpExecutor::AllocTensor(const op::Shape& storageShape, const op::Shape& originShape,
                                      op::DataType dataType, op::Format storageFormat, op::Format originFormat)
{
    aclTensor* tensor = AllocTensor(originShape, dataType, originFormat);
    tensor->SetStorageShape(storageShape);
    tensor->SetStorageFormat(storageFormat);
    return tensor;
}

aclTensor* aclOpExecutor::AllocTensor(op::DataType dataType, op::Format storageFormat, op::Format originFormat)
{
    return AllocTensor({}, {}, dataType, storageFormat, originFormat);
}

aclTensor* aclOpExecutor::CreateView(const aclTensor* tensor, const op::Shape& shape, int64_t offset)
{
    const shim::TensorObject& base = shim::State(tensor);
    shim::TensorObject* view = shim::State(this).Own(new shim::TensorObject(shape, base.dtype, base.viewFormat));
    view->storageFormat = base.storageFormat;
    view->originFormat = base.originFormat;
    view->storage = base.storage;
    view->offset = offset;
    view->foreign = base.foreign;
    return view;
}

aclIntArray* aclOpExecutor::AllocIntArray(const int64_t* value, uint64_t size)
{
    return shim::State(this).Own(new shim::IntArrayObject(value, size));
}
aclFloatArray* aclOpExecutor::AllocFloatArray(const float* value, uint64_t size)
{
    return shim::State(this).Own(new shim::FloatArrayObject(value, size));
}
aclBoolArray* aclOpExecutor::AllocBoolArray(const bool* value, uint64_t size)
{
    return shim::State(this).Own(new shim::BoolArrayObject(value, size));
}
aclTensorList* aclOpExecutor::AllocTensorList(const aclTensor* const* tensors, uint64_t size)
{
    return shim::State(this).Own(new shim::TensorListObject(tensors, size));
}
aclScalar* aclOpExecutor::AllocScalar(const void* data, op::DataType dataType)
{
    return shim::State(this).Own(new shim::ScalarObject(data, dataType));
}
const aclTensor* aclOpExecutor::ConvertToTensor(const aclIntArray* value, op::DataType dataType)
{
    return ConvertToTensor(value->GetData(), value->Size(), dataType);
}
const aclTensor* aclOpExecutor::ConvertToTensor(const aclFloatArray* value, op::DataType dataType)
{
    return ConvertToTensor(value->GetData(), value->Size(), dataType);
}
const aclTensor* aclOpExecutor::ConvertToTensor(const aclBoolArray* value, op::DataType dataType)
{
    return ConvertToTensor(value->GetData(), value->Size(), dataType);
}

const aclTensor* aclOpExecutor::ConvertToTensor(const aclScalar* value, op::DataType dataType)
{
    shim::TensorObject& tensor = shim::State(HostTensor(value->GetData(), value->GetDataType(), 1, dataType));
    tensor.SetDenseShape({});
    return &tensor;
}

const aclTensor* aclOpExecutor::HostTensor(const void* values, op::DataType from, uint64_t size, op::DataType to)
{
    shim::TensorObject* tensor =
        shim::State(this).Allocate({static_cast<int64_t>(size)}, to, ge::FORMAT_ND, shim::Storage::kHost);
    tensor->storage->Allocate(size * shim::ElementSize(to));
    shim::Convert(values, from, tensor->Address(), to, size);
    return tensor;
}

uint64_t aclOpExecutor::GetWorkspaceSize() const { return static_cast<const shim::Executor*>(this)->WorkspaceSize(); }

UniqueExecutor::UniqueExecutor(const char* function) : function_(function), executor_(new shim::Executor) {}

UniqueExecutor::~UniqueExecutor()
{
    if (executor_ != nullptr) {
        OP_LOGE(ACLNN_ERR_INNER_NOT_TRANS_EXECUTOR, "%s returned without ReleaseTo(executor).", function_);
        aclDestroyAclOpExecutor(executor_);
    }
}

void UniqueExecutor::ReleaseTo(aclOpExecutor** executor)
{
    if (executor != nullptr) {
        *executor = executor_;
        executor_ = nullptr;
    }
}

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* executor)
{
    CHECK_RET(executor != nullptr, ACLNN_ERR_PARAM_NULLPTR);
    shim::State(executor).repeatable = true;
    return OK;
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor)
{
    CHECK_RET(executor != nullptr, ACLNN_ERR_PARAM_NULLPTR);
    delete &shim::State(executor);
    return OK;
}

aclnnStatus CommonOpExecutorRun(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream)
{
    CHECK_RET(executor != nullptr, ACLNN_ERR_PARAM_NULLPTR);
    CHECK_RET(workspace != nullptr || workspaceSize == 0, ACLNN_ERR_PARAM_NULLPTR);
    if (workspaceSize < executor->GetWorkspaceSize()) {
        shim::Die("the workspace has " + std::to_string(workspaceSize) + " bytes, but the launches need " +
                  std::to_string(executor->GetWorkspaceSize()));
    }
    if (!shim::CurrentTrace().dryRun) {
        shim::State(executor).Run();
    }
    return shim::State(executor).repeatable ? OK : aclDestroyAclOpExecutor(executor);
}
