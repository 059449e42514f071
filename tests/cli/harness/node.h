#pragma once

#include <string>
#include <vector>

#include "exe_graph/runtime/tensor.h"

struct AnyValue {
    template <typename T>
    static AnyValue CreateFrom(const T&);
};

struct NodePara {
    struct TensorDescription {
        TensorDescription(const gert::StorageShape&, ge::DataType, ge::Format, bool, void*);
    };
    struct OpAttr {
        OpAttr(const std::string&, const AnyValue&);
        AnyValue attr_;
    };
    using Tensors = std::vector<TensorDescription>;

    NodePara(const std::string&, const Tensors&, const Tensors&, const std::vector<OpAttr>&);
    Tensors inputTensorDesc_, outputTensorDesc_;
    std::vector<uint32_t> inputInstanceNum_, outputInstanceNum_;
    void* compileInfo_;
    uint64_t coreNum_, ubSize_;
};
