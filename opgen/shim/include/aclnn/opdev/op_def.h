#pragma once

#include "aclnn/aclnn_base.h"
#include "graph/ascend_string.h"
#include "opdev/fast_vector.h"

namespace op {
enum CoreType { AI_CORE = 0, AI_CPU, DVPP, NO_CALC };
}
