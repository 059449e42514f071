#pragma once

#include <cstdint>

namespace Ops {
namespace Base {
// It only stores. Arithmetic goes through float.
struct fp16_t {
    fp16_t(float value = 0);
    operator float() const;
    uint16_t val;
};
}  // namespace Base
}  // namespace Ops
