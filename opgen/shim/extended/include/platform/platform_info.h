#pragma once

#include "platform/platform_infos_def.h"

// CANN's header leaks these names.
using std::map;
using std::string;
using std::vector;
