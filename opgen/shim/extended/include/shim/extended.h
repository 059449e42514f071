// Comes before each audited source. Hand-written code relies on the standard headers that CANN's bring along.
#pragma once

// Turns on the few members that the base shim's classes have only here.
#define SHIM_EXTENDED

#include <algorithm>
#include <array>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <set>
#include <sstream>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "securec.h"

namespace AscendC {
}

namespace shim {
// Logs an error as "file:line: text", so that a finding can point at the check that refused.
void LogAt(const char* file, int line, const char* fmt, ...);
// Ends the request, which has reached an l0 function that no source defines.
[[noreturn]] void StopAtL0(const char* function);
}  // namespace shim

// At CANN's default log level, the arguments of anything less than an error are not evaluated.
#define SHIM_LOG_NOTHING(fmt, ...)                       \
    do {                                                 \
        if (false) {                                     \
            ::shim::LogAt("", 0, "" fmt, ##__VA_ARGS__); \
        }                                                \
    } while (false)
