#pragma once

#include "opdev/format_utils.h"
#include "opdev/op_arg_def.h"

namespace op {
uint32_t GenOpTypeId(const char* opName);

constexpr bool ValidDfxName(const char* a, const char* b)
{
    return *a == *b && (*a == '\0' || ValidDfxName(a + 1, b + 1));
}
}  // namespace op

namespace shim {
template <typename... Args>
size_t CountArguments(const Args&...)
{
    return sizeof...(Args);
}

struct DfxGuard {
    explicit DfxGuard(const aclOpExecutor* executor, size_t arguments = 0);
    DfxGuard(aclOpExecutor** executor, const uint64_t* workspaceSize, size_t arguments);
};
}  // namespace shim

// The variable is not static, so a second registration of one type is a link error.
#define OP_TYPE_REGISTER(type)      \
    uint32_t type##_RegisteredOnce; \
    [[maybe_unused]] inline uint32_t type##OpTypeId() { return type##_RegisteredOnce = ::op::GenOpTypeId(#type); }

#define DFX_IN(...) ::shim::CountArguments(__VA_ARGS__)
#define DFX_OUT(...) ::shim::CountArguments(__VA_ARGS__)

#define L2_DFX_PHASE_1(api, in, out)                                                                 \
    static_assert(::op::ValidDfxName(#api "GetWorkspaceSize", __func__), "Invalid DFX name: " #api); \
    if (executor == nullptr || workspaceSize == nullptr) {                                           \
        return ACLNN_ERR_PARAM_NULLPTR;                                                              \
    }                                                                                                \
    ::shim::DfxGuard opDfxGuard(executor, workspaceSize, in + out)

#define L2_DFX_PHASE_2(api)                                                       \
    static_assert(::op::ValidDfxName(#api, __func__), "Invalid DFX name: " #api); \
    ::shim::DfxGuard opDfxGuard(executor);

#define L0_DFX(function, ...)                                                               \
    static_assert(::op::ValidDfxName(#function, __func__), "Invalid DFX name: " #function); \
    ::shim::DfxGuard opDfxGuard(executor, ::shim::CountArguments(__VA_ARGS__));
