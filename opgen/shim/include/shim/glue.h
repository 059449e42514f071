// One-line registrations that show code to the case runner. Not part of CANN.
//
//     SHIM_API(aclnnAbs);                    // after the API's declaration
//     SHIM_GUARD(Abs, optiling::CheckAbs);   // a guard function, run as the operator's tiling
#pragma once

#include <cstdint>

struct aclBoolArray;
struct aclFloatArray;
struct aclIntArray;
struct aclOpExecutor;
struct aclScalar;
struct aclScalarList;
struct aclTensor;
struct aclTensorList;

namespace gert {
class TilingContext;
}

namespace shim {
class Call;

// Each takes the call's next argument as the type that the tag points to.
aclTensor* Take(Call& call, const aclTensor* const* tag);
aclTensorList* Take(Call& call, const aclTensorList* const* tag);
aclScalar* Take(Call& call, const aclScalar* const* tag);
aclScalarList* Take(Call& call, const aclScalarList* const* tag);
aclIntArray* Take(Call& call, const aclIntArray* const* tag);
aclFloatArray* Take(Call& call, const aclFloatArray* const* tag);
aclBoolArray* Take(Call& call, const aclBoolArray* const* tag);
char* Take(Call& call, const char* const* tag);
uint64_t* Take(Call& call, uint64_t* const* tag);
aclOpExecutor** Take(Call& call, aclOpExecutor** const* tag);
double Take(Call& call, const double* tag);
float Take(Call& call, const float* tag);
int64_t TakeInteger(Call& call);

// Integers, bools and enums.
template <typename T, typename = decltype(T() % 2)>
T Take(Call& call, const T*)
{
    return static_cast<T>(TakeInteger(call));
}

template <typename... Args>
struct Invocation {
    Invocation(int32_t (*function)(Args...), Args... args) : status(function(args...)) {}
    int32_t status;
};

template <typename... Args>
int32_t Invoke(int32_t (*function)(Args...), Call& call)
{
    // Braces, because they evaluate from left to right.
    return Invocation<Args...>{function, Take(call, static_cast<const Args*>(nullptr))...}.status;
}

using PhaseOne = int32_t (*)(Call&);
using PhaseTwo = int32_t (*)(void*, uint64_t, aclOpExecutor*, void*);
int RegisterApi(const char* name, PhaseOne first, PhaseTwo second);
int RegisterGuard(const char* opType, uint32_t (*guard)(gert::TilingContext*));
}  // namespace shim

#define SHIM_API(name)                                     \
    static const int shimApi_##name = ::shim::RegisterApi( \
        #name, [](::shim::Call& call) { return ::shim::Invoke(name##GetWorkspaceSize, call); }, name)

#define SHIM_GUARD(opType, guard)         \
    static const int shimGuard_##opType = \
        ::shim::RegisterGuard(#opType, [](::gert::TilingContext* context) -> uint32_t { return guard(context); })
