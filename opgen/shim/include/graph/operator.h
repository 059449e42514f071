// The shim compiles no graphs. A definition's callbacks may use these getters, but nothing ever calls them.
#pragma once

#include <vector>

#include "graph/ascend_string.h"
#include "graph/ge_error_codes.h"
#include "graph/types.h"

namespace ge {
class Shape {
public:
    size_t GetDimNum() const { __builtin_trap(); }
    int64_t GetDim(size_t) const { __builtin_trap(); }
    std::vector<int64_t> GetDims() const { __builtin_trap(); }
    int64_t GetShapeSize() const { __builtin_trap(); }
};

class TensorDesc {
public:
    Shape GetShape() const { __builtin_trap(); }
    Shape GetOriginShape() const { __builtin_trap(); }
    Format GetFormat() const { __builtin_trap(); }
    Format GetOriginFormat() const { __builtin_trap(); }
    DataType GetDataType() const { __builtin_trap(); }
};

class Operator {
public:
    using OpInt = int64_t;
    using OpFloat = float;
    using OpBool = bool;
    using OpString = AscendString;
    using OpType = DataType;
    using OpListInt = std::vector<int64_t>;
    using OpListFloat = std::vector<float>;
    using OpListBool = std::vector<bool>;
    using OpListString = std::vector<AscendString>;
    using OpListType = std::vector<DataType>;
    using OpListListInt = std::vector<std::vector<int64_t>>;

    graphStatus GetName(AscendString&) const { __builtin_trap(); }
    graphStatus GetOpType(AscendString&) const { __builtin_trap(); }
    size_t GetInputsSize() const { __builtin_trap(); }
    size_t GetOutputsSize() const { __builtin_trap(); }
    TensorDesc GetInputDesc(int) const { __builtin_trap(); }
    TensorDesc GetInputDesc(const AscendString&) const { __builtin_trap(); }
    TensorDesc GetInputDescByName(const char_t*) const { __builtin_trap(); }
    TensorDesc GetDynamicInputDesc(const char_t*, uint32_t) const { __builtin_trap(); }
    TensorDesc GetOutputDesc(int) const { __builtin_trap(); }
    TensorDesc GetOutputDesc(const AscendString&) const { __builtin_trap(); }
    TensorDesc GetOutputDescByName(const char_t*) const { __builtin_trap(); }
    template <typename Value>
    graphStatus GetAttr(const char_t*, Value&) const
    {
        __builtin_trap();
    }
};
}  // namespace ge
