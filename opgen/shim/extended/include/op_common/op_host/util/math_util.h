// As in CANN, nothing here traps: dividing by 0 gives the dividend, aligning to 0 gives 0, and CeilAlign saturates.
#pragma once

namespace Ops {
namespace Base {
// Rounds towards zero, in spite of its name.
template <typename T>
T FloorDiv(T dividend, T divisor)
{
    return divisor != 0 ? dividend / divisor : dividend;
}

template <typename T>
T CeilDiv(T dividend, T divisor)
{
    const bool roundsUp = divisor != 0 && dividend % divisor != 0 && (dividend < 0) == (divisor < 0);
    return FloorDiv<T>(dividend, divisor) + (roundsUp ? 1 : 0);
}

template <typename T>
T FloorAlign(T value, T alignment)
{
    return FloorDiv<T>(value, alignment) * alignment;
}

template <typename T>
T CeilAlign(T value, T alignment)
{
    T aligned = 0;
    const bool overflows = __builtin_mul_overflow(CeilDiv<T>(value, alignment), alignment, &aligned);
    return overflows ? std::numeric_limits<T>::max() : aligned;
}

template <typename T>
bool IsFloatEqual(T a, T b)
{
    return a == b || std::fabs(a - b) <= std::numeric_limits<T>::epsilon();
}
}  // namespace Base
}  // namespace Ops
