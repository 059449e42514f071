#pragma once

#include "opdev/op_def.h"

namespace l0op {
const aclTensor* Slice(const aclTensor* x, const aclIntArray* offsets, const aclIntArray* size,
                       aclOpExecutor* executor);
}
