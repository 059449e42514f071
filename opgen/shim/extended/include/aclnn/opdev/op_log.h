// Adds to each error the place of the check that logged it.
#pragma once

#include "../../../../include/aclnn/opdev/op_log.h"

#undef OP_LOGE_WITHOUT_REPORT
#undef OP_LOGE
#undef OP_LOGW
#define OP_LOGE(code, ...) ::shim::LogAt(__FILE__, __LINE__, __VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT OP_LOGE
#define OP_LOGW(...) SHIM_LOG_NOTHING(__VA_ARGS__)
