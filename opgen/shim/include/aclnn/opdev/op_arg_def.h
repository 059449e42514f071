#pragma once

#include "opdev/common_types.h"

namespace shim {
// One argument of OP_INPUT, OP_OUTPUT or OP_ATTR. Its C++ type alone decides how it is stored.
struct OpArg {
    enum Kind { kAbsent, kTensor, kTensorList, kWord, kText, kScalar, kInts, kFloats, kBools };

    OpArg(decltype(nullptr)) : kind(kAbsent) {}
    OpArg(const aclTensor* value) : kind(kTensor), pointer(value) {}
    OpArg(const aclTensorList* value) : kind(kTensorList), pointer(value) {}
    OpArg(const aclScalar* value) : kind(kScalar), pointer(value) {}
    OpArg(const aclIntArray* value) : kind(kInts), pointer(value) {}
    OpArg(const aclFloatArray* value) : kind(kFloats), pointer(value) {}
    OpArg(const aclBoolArray* value) : kind(kBools), pointer(value) {}
    OpArg(const char* value) : kind(kText), pointer(value) {}
    OpArg(float value);
    OpArg(double value);
    template <typename Integer, typename = decltype(Integer() % 2)>
    OpArg(Integer value) : kind(kWord), word(static_cast<uint64_t>(value))
    {
    }
    template <typename String, typename = typename String::traits_type>
    OpArg(const String& value) : OpArg(value.c_str())
    {
    }

    Kind kind;
    const void* pointer = nullptr;
    uint64_t word = 0;
};

// Valid until the end of the expression that made it.
struct OpArgs {
    enum Role { kInputs, kOutputs, kAttrs, kOutShape };
    Role role;
    std::initializer_list<OpArg> items;
};

struct OutShape {
    aclTensor* tensor;
    uint64_t output;
};

inline aclTensor* ShapeTensor(aclTensor* tensor, uint64_t) { return tensor; }
inline aclTensor* ShapeTensor(OutShape pair) { return pair.tensor; }
}  // namespace shim

// clang-format off
#define OP_INPUT(...) ::shim::OpArgs{::shim::OpArgs::kInputs, {__VA_ARGS__}}
#define OP_OUTPUT(...) ::shim::OpArgs{::shim::OpArgs::kOutputs, {__VA_ARGS__}}
#define OP_ATTR(...) ::shim::OpArgs{::shim::OpArgs::kAttrs, {__VA_ARGS__}}
#define OP_OUTSHAPE(...) ::shim::OpArgs{::shim::OpArgs::kOutShape, {::shim::ShapeTensor(__VA_ARGS__)}}
// clang-format on
