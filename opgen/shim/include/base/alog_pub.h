#pragma once

#include <stdint.h>

#include "base/log_types.h"

extern "C" {
int32_t AlogCheckDebugLevel(uint32_t moduleId, int32_t level) __attribute__((weak));
int32_t AlogRecord(uint32_t moduleId, uint32_t logType, int32_t level, const char* fmt, ...)
    __attribute__((weak, format(printf, 4, 5)));
}
