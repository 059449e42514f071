// CANN compiles a definition three times, for itself, inference and tiling. Here one compilation registers all three.
#pragma once

#include "../../../include/register/op_def_registry.h"

namespace shim {
int RegisterWholeDef(const char* type, DefCreator create);
}

#undef SHIM_REGISTER_DEF
#define SHIM_REGISTER_DEF ::shim::RegisterWholeDef
