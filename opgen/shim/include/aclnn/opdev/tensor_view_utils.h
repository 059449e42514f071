#pragma once

#include "opdev/common_types.h"

namespace op {
bool IsContiguous(const aclTensor* tensor);
// Whether the view lies within its storage.
bool Validate(const aclTensor* tensor);
}  // namespace op
