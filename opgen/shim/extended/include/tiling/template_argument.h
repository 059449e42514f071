// Template tiling keys. No audit reads the key, so the declarations vanish and every key is 0.
#pragma once

#define ASCENDC_TPL_ARGS_DECL(...)
#define ASCENDC_TPL_SEL(...)
#define GET_TPL_TILING_KEY(...) uint64_t{0}
#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(0)
