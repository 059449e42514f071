// One use of an operator, and the contexts through which its host functions see it.
#pragma once

#include <vector>

#include "registry.h"
#include "session.h"
#include "text.h"

namespace shim {
struct TensorSpec {
    gert::Shape origin;
    gert::Shape storage;
    ge::DataType dtype;
    ge::Format format;
    ge::Format originFormat;
    void* address;  // null if the contents are unknown
    bool onDevice;
};

struct NodeSpec {
    const OpImpl* impl;
    std::vector<size_t> inputCounts;  // tensors for each IR input
    std::vector<size_t> outputCounts;
    std::vector<TensorSpec> tensors;  // inputs, then outputs
    std::vector<Attr> attrs;
};

struct TilingResult {
    bool hasKey = false;
    bool hasBlockDim = false;
    bool hasWorkspaces = false;
    uint64_t key = 0;
    uint32_t blockDim = 0;
    std::vector<size_t> workspaces;
    std::vector<uint8_t> data;
    std::vector<size_t> unset;

    void Write(Json& json) const;
};

class Node {
public:
    enum class Stage { kInference, kGraphTiling, kLaunchTiling };

    Node(const NodeSpec& spec, Stage stage);
    Node(const Node&) = delete;

    // Each needs its function to be registered.
    uint32_t InferShape();
    uint32_t InferDataType();
    // This node holds the least shapes and `most` the greatest.
    uint32_t InferRange(Node& most);
    uint32_t Tile(TilingResult& result, uint8_t poison = kPoison);

    const gert::Tensor& Output(size_t index) const { return tensors_[info_.inputs_ + index]; }
    const std::vector<Attr>& Attrs() const { return spec_.attrs; }
    // Made by the functions above; TilingParse is not counted.
    int64_t Allocations() const { return allocations_; }

private:
    void Fill(size_t index, bool readable);
    void Bind(gert::ExtendedKernelContext& context);
    template <typename Context>
    uint32_t Measured(uint32_t (*function)(Context*), Context& context);
    uint32_t TileWith(const void* compileInfo, TilingResult& result, uint8_t poison);

    const NodeSpec& spec_;
    Stage stage_;
    std::vector<gert::AnchorInstanceInfo> anchors_;
    std::vector<gert::CompileTimeTensorDesc> descs_;
    std::vector<gert::Tensor> tensors_;
    gert::ComputeNodeInfo info_;
    int64_t allocations_ = 0;
};
}  // namespace shim
