#pragma once

#include <tuple>
#include <vector>

// The harness's own opdev/platform.h has version 9's name for this chip.
#define ASCEND910_95 ASCEND950
#include "opdev/op_errno.h"
#include "opdev/platform.h"

namespace op {
void SetPlatformSocVersion(SocVersion);
}

struct TensorDesc {
    using Dims = const std::vector<int64_t>&;
    TensorDesc(Dims, aclDataType, aclFormat, Dims strides = {}, int64_t offset = 0, Dims storage = {});
    operator aclTensor*() const;
};

struct TensorListDesc {
    explicit TensorListDesc(const std::vector<TensorDesc>&);
    operator aclTensorList*() const;
};

template <typename Function, typename Arguments>
struct ApiCall {
    aclnnStatus TestGetWorkspaceSize(uint64_t* size)
    {
        return std::apply([&](auto... each) { return function(each..., size, nullptr); }, arguments);
    }
    Function function;
    Arguments arguments;
};

#define INPUT(...) std::make_tuple(__VA_ARGS__)
#define OP_API_UT(api, in, out) ApiCall<decltype(&api##GetWorkspaceSize), decltype(in)>{api##GetWorkspaceSize, in}
