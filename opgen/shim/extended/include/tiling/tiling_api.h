// Most sources include this for the two headers below. The tilings of Ascend C's own APIs, such as Matmul, are absent.
#pragma once

#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"
