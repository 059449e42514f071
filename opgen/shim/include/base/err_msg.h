#pragma once

#include "graph/types.h"

namespace ge {
int32_t ReportInnerErrMsg(const char* file, const char* function, uint32_t line, const char* code, const char* fmt, ...)
    __attribute__((weak, format(printf, 5, 6)));
}

#define REPORT_INNER_ERR_MSG(code, fmt, ...) \
    (void)ge::ReportInnerErrMsg(__FILE__, __FUNCTION__, __LINE__, (code), (fmt), ##__VA_ARGS__)
