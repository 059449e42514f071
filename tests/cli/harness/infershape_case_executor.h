#pragma once

#include "node.h"

namespace gert {
using InfershapeContextPara = NodePara;
}
void ExecuteTestCase(NodePara&, ge::graphStatus, const std::vector<std::vector<int64_t>>& = {});
