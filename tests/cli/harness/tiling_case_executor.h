#pragma once

#include "node.h"

namespace gert {
using TilingContextPara = NodePara;
}
struct TilingInfo {};
bool ExecuteTiling(const NodePara&, TilingInfo&);
