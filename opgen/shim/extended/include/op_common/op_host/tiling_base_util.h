#pragma once

#include "platform/soc_spec.h"
#include "register/op_impl_registry.h"

namespace Ops {
namespace Base {
bool IsRegbaseSocVersion(const gert::TilingContext* context);
bool IsRegbaseSocVersion(const gert::TilingParseContext* context);
// [1] in place of a scalar.
const gert::Shape& EnsureNotScalar(const gert::Shape& shape);
}  // namespace Base
}  // namespace Ops
