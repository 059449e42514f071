// Each function reads the rest of a request and writes the fields of its reply, or throws BadRequest.
#pragma once

#include <vector>

#include "../runtime/node.h"
#include "../runtime/text.h"

namespace shim {
enum class Layer { kInferShape, kRange, kTiling };

void AnswerNode(Layer layer, Tokens& tokens, Json& reply);
void AnswerApi(Tokens& tokens, Json& reply);

struct WireTensor {
    explicit WireTensor(Tokens& tokens);

    TensorSpec spec;
    bool hasStorageShape = false;
    bool hasStrides = false;
    bool hasRange = false;
    bool hasValue = false;
    std::vector<int64_t> strides;
    int64_t offset = 0;
    gert::Shape least;
    gert::Shape most;
    std::vector<Number> value;
};
}  // namespace shim
