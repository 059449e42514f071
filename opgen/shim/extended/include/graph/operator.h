#pragma once

#include "../../../include/graph/operator.h"
#include "platform/platform_info.h"  // for the names of std that it leaks
