#pragma once

#include "opdev/op_def.h"

namespace l0op {
const aclTensor* Transpose(const aclTensor* x, const aclIntArray* perm, aclOpExecutor* executor);
}
