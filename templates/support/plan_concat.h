// Tiling for operators that join a list of tensors into a whole, or cut a whole into a list.
// The plan holds nothing per member, so its size is fixed: the kernel reads member shapes from its tensor list.
#pragma once

#include "plan.h"

namespace opgen {
namespace plan {
namespace detail {

constexpr uint64_t KEY_ONE_ROW = 1;
constexpr uint64_t KEY_MANY_ROWS = 2;

// Plans the copy between a whole and its members, in shares that are multiples of `step`.
template <class Data>
Plan PlanCopy(const Platform& platform, const Operand& whole, int64_t axis, int64_t members, int64_t buffers,
              int64_t step, Data& data)
{
    data = Data();
    if (const char* error = ResourceError(platform, buffers)) {
        return Refuse(error);
    }
    const int64_t total = Elements(whole);
    if (whole.bits == 0 || total == 0) {
        return Accept(KEY_EMPTY, 1);
    }
    if (total > MAX_ELEMENTS) {
        return Refuse(TOO_LARGE);
    }
    if (axis < 0 || static_cast<size_t>(axis) > whole.rank) {
        return Refuse("the axis is outside the tensor's dims");
    }
    data.rows = Elements(whole.dims, static_cast<size_t>(axis));
    data.rowElements = total / data.rows;
    data.members = members;
    // Data leaves UB from the buffer that it arrived in, so one pair of buffers serves both sides.
    const Flow flow{total, UnitOf(whole.bits), step, (DOUBLE_BUFFER + buffers) * whole.bits, 0};
    return PlanFlow(platform, flow, data.rows == 1 ? KEY_ONE_ROW : KEY_MANY_ROWS, data);
}

} // namespace detail

// `whole` is the output. Cores share it in whole blocks.
template <class Data>
Plan Concat(const Platform& platform, const Operand& whole, int64_t axis, int64_t members, int64_t buffers, Data& data)
{
    return detail::PlanCopy(platform, whole, axis, members, buffers, detail::UnitOf(whole.bits), data);
}

// `whole` is the input. Cores share the outputs, taken end to end, and the kernel moves each cut down to a block
// boundary of the output that it falls in. Shares are exact here because rounding them twice would unbalance them.
template <class Data>
Plan Split(const Platform& platform, const Operand& whole, int64_t axis, int64_t members, int64_t buffers, Data& data)
{
    return detail::PlanCopy(platform, whole, axis, members, buffers, 1, data);
}

} // namespace plan
} // namespace opgen
