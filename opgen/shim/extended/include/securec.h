#pragma once

#include <cstddef>

using errno_t = int;
#define EOK 0

// Each fails, without writing past the end, if `count` is more than `capacity`.
extern "C" {
errno_t memcpy_s(void* to, size_t capacity, const void* from, size_t count);
errno_t memset_s(void* to, size_t capacity, int value, size_t count);
}
