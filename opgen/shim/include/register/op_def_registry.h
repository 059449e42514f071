#pragma once

#include "register/op_def.h"

namespace shim {
using DefCreator = ops::OpDef (*)();
int RegisterDef(const char* type, DefCreator create);
int RegisterDefInference(const char* type, DefCreator create);
int RegisterDefTiling(const char* type, DefCreator create);
}  // namespace shim

// The functions given to the Set* methods reach the registry only in the two library builds.
#if defined(OP_PROTO_LIB)
#define SHIM_REGISTER_DEF ::shim::RegisterDefInference
#elif defined(OP_TILING_LIB)
#define SHIM_REGISTER_DEF ::shim::RegisterDefTiling
#else
#define SHIM_REGISTER_DEF ::shim::RegisterDef
#endif

#define OP_ADD(opType, ...) \
    static int g_##opType##_added = SHIM_REGISTER_DEF(#opType, []() -> ::ops::OpDef { return opType(#opType); })
