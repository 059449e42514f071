#include "node.h"

#include <cstring>

namespace shim {
namespace {
// The dims past the rank are stale in CANN, so here they hold a value that shows in any result.
void SetShape(gert::Shape& shape, const gert::Shape& value)
{
    std::memset(&shape[0], kPoison, sizeof(int64_t) * gert::Shape::kMaxDimNum);
    shape = value;
}
}  // namespace

Node::Node(const NodeSpec& spec, Stage stage)
    : spec_(spec),
      stage_(stage),
      anchors_(spec.inputCounts.size() + spec.outputCounts.size()),
      descs_(spec.tensors.size()),
      tensors_(spec.tensors.size())
{
    info_.type_ = spec.impl->type.c_str();
    info_.irInputs_ = spec.inputCounts.size();
    info_.irOutputs_ = spec.outputCounts.size();
    info_.anchors_ = anchors_.data();
    info_.descs_ = descs_.data();
    info_.attrs_.node_ = this;
    const uint64_t declared =
        spec.impl->dependencies | (stage == Stage::kInference ? 0 : spec.impl->tilingDependencies);
    for (size_t ir = 0; ir < anchors_.size(); ++ir) {
        const bool isInput = ir < info_.irInputs_;
        const size_t count = isInput ? spec.inputCounts[ir] : spec.outputCounts[ir - info_.irInputs_];
        size_t& total = isInput ? info_.inputs_ : info_.outputs_;
        anchors_[ir].SetInstanceStart(total);
        anchors_[ir].SetInstantiationNum(count);
        for (size_t member = 0; member < count; ++member, ++total) {
            Fill(info_.inputs_ + info_.outputs_, isInput && ir < 64 && (declared >> ir & 1) != 0);
        }
    }
    for (size_t i = info_.inputs_; stage == Stage::kInference && i < tensors_.size(); ++i) {
        SetShape(tensors_[i].MutableOriginShape(), {});
    }
}

void Node::Fill(size_t index, bool readable)
{
    const TensorSpec& spec = spec_.tensors[index];
    gert::Tensor& tensor = tensors_[index];
    SetShape(tensor.MutableOriginShape(), spec.origin);
    SetShape(tensor.MutableStorageShape(), stage_ == Stage::kInference ? spec.origin : spec.storage);
    tensor.dataType_ = spec.dtype;
    tensor.format_.SetOriginFormat(spec.originFormat);
    tensor.format_.SetStorageFormat(spec.format);
    tensor.placement_ = spec.onDevice ? gert::kOnDeviceHbm : gert::kOnHost;
    tensor.address_ = spec.onDevice || readable ? spec.address : nullptr;
    tensor.bytes_ = tensor.address_ == nullptr ? 0 : ge::GetSizeInBytes(tensor.GetShapeSize(), spec.dtype);
    gert::CompileTimeTensorDesc& desc = descs_[index];
    desc.SetDataType(spec.dtype);
    desc.SetOriginFormat(spec.originFormat);
    desc.SetStorageFormat(spec.format);
}

void Node::Bind(gert::ExtendedKernelContext& context)
{
    context.info_ = &info_;
    context.tensors_ = tensors_.data();
    context.inputs_ = info_.inputs_;
    context.outputs_ = info_.outputs_;
}

template <typename Context>
uint32_t Node::Measured(uint32_t (*function)(Context*), Context& context)
{
    Bind(context);
    const int64_t before = heapCounts.allocations;
    const uint32_t status = function(&context);
    allocations_ += heapCounts.allocations - before;
    return status;
}

uint32_t Node::InferShape()
{
    gert::InferShapeContext context;
    return Measured(spec_.impl->inferShape, context);
}

uint32_t Node::InferDataType()
{
    for (size_t i = info_.inputs_; i < tensors_.size(); ++i) {
        tensors_[i].SetDataType(ge::DT_UNDEFINED);
    }
    gert::InferDataTypeContext context;
    return Measured(spec_.impl->inferDataType, context);
}

uint32_t Node::InferRange(Node& most)
{
    std::vector<gert::Range<gert::Shape>> shapeRanges(tensors_.size());
    std::vector<gert::TensorRange> tensorRanges(tensors_.size());
    for (size_t i = 0; i < tensors_.size(); ++i) {
        shapeRanges[i] = {&tensors_[i].MutableOriginShape(), &most.tensors_[i].MutableOriginShape()};
        tensorRanges[i] = {&tensors_[i], &most.tensors_[i]};
    }
    gert::InferShapeRangeContext context;
    context.shapeRanges_ = shapeRanges.data();
    context.tensorRanges_ = tensorRanges.data();
    return Measured(spec_.impl->inferShapeRange, context);
}

uint32_t Node::Tile(TilingResult& result, uint8_t poison)
{
    const OpImpl& impl = *spec_.impl;
    if (impl.tilingParse == nullptr) {
        LogError(impl.type + " has no TilingParse, so CANN passes over its tiling function");
        return ge::GRAPH_FAILED;
    }
    gert::TilingParseContext context;
    Bind(context);
    context.compileInfo_ = impl.createCompileInfo();
    context.platform_ = Platform();
    uint32_t status = impl.tilingParse(&context);
    if (status == ge::GRAPH_SUCCESS) {
        status = TileWith(context.compileInfo_, result, poison);
    }
    impl.deleteCompileInfo(context.compileInfo_);
    return status;
}

uint32_t Node::TileWith(const void* compileInfo, TilingResult& result, uint8_t poison)
{
    const size_t capacity = spec_.impl->tilingCapacity;
    result.data.assign(capacity, poison);
    result.workspaces.assign(stage_ == Stage::kLaunchTiling ? 64 : 16, kPoisonWord);
    gert::TilingContext context;
    context.compileInfo_ = compileInfo;
    context.platform_ = Platform();
    context.data_.Init(capacity, result.data.data());
    context.workspaces_ = result.workspaces.data();
    context.workspaceCapacity_ = result.workspaces.size();
    const uint32_t status = Measured(spec_.impl->tiling, context);
    if (context.data_.GetDataSize() > capacity) {
        Die("the tiling data size is " + std::to_string(context.data_.GetDataSize()) + ", but its capacity is " +
            std::to_string(capacity));
    }
    result.data.resize(context.data_.GetDataSize());
    result.workspaces.resize(context.workspaceCount_);
    result.hasKey = context.hasKey_;
    result.hasBlockDim = context.hasBlockDim_;
    result.hasWorkspaces = context.hasWorkspaces_;
    result.key = context.key_;
    result.blockDim = context.blockDim_;
    return status;
}

void TilingResult::Write(Json& json) const
{
    json.Open('[');
    hasKey ? json.Unsigned(key) : json.Null();
    hasBlockDim ? json.Unsigned(blockDim) : json.Null();
    if (hasWorkspaces) {
        json.Open('[');
        for (const size_t size : workspaces) {
            size == kPoisonWord ? json.Null() : json.Unsigned(size);
        }
        json.Close(']');
    } else {
        json.Null();
    }
    json.Open('"');
    for (const uint8_t byte : data) {
        json.text += "0123456789abcdef"[byte >> 4];
        json.text += "0123456789abcdef"[byte & 15];
    }
    json.Close('"').Ints(unset).Close(']');
}
}  // namespace shim

size_t gert::RuntimeAttrs::GetAttrNum() const { return node_->Attrs().size(); }

const void* gert::RuntimeAttrs::GetPointerByIndex(size_t index) const
{
    return index < GetAttrNum() ? node_->Attrs()[index].data() : nullptr;
}
