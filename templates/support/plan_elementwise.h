// Tiling for operators whose operands all have one element count, except for inputs that hold a single element.
#pragma once

#include "plan.h"

namespace opgen {
namespace plan {
namespace detail {

constexpr uint64_t KEY_FLAT = 1;
constexpr size_t MAX_ELEMENTWISE_INPUTS = 64;

inline bool HasBit(uint64_t mask, size_t bit)
{
    return ((mask >> bit) & 1U) != 0;
}

inline uint64_t ScalarMask(const Operands& operands)
{
    uint64_t mask = 0;
    for (size_t i = 0; i < operands.inputCount; ++i) {
        if (operands.inputs[i].bits != 0 && Elements(operands.inputs[i]) == 1) {
            mask |= uint64_t{1} << i;
        }
    }
    return mask;
}

// Plans a pass over `total` output elements. A scalar takes one block of UB; every other operand takes two tiles.
template <class Data>
Plan PlanOutputs(const Platform& platform, const Operands& operands, int64_t total, uint64_t key, Data& data)
{
    Streams streams;
    Streams scalars;
    streams.Add(operands.outputs, operands.outputCount);
    for (size_t i = 0; i < operands.inputCount; ++i) {
        (HasBit(data.scalarMask, i) ? scalars : streams).Add(operands.inputs[i]);
    }
    const int64_t widest = Max(streams.widest, scalars.widest);
    const int64_t unit = Max(streams.unit, UnitOf(widest));
    const int64_t elementBits = DOUBLE_BUFFER * streams.bits + operands.buffers * widest;
    return PlanFlow(platform, Flow{total, unit, unit, elementBits, scalars.count * BLOCK_BYTES}, key, data);
}

} // namespace detail

template <class Data>
Plan Elementwise(const Platform& platform, const Operands& operands, Data& data)
{
    using namespace detail;
    data = Data();
    if (const char* error = ResourceError(platform, operands.buffers)) {
        return Refuse(error);
    }
    if (operands.inputCount > MAX_ELEMENTWISE_INPUTS) {
        return Refuse("elementwise tiling takes at most 64 inputs");
    }
    const Operand* output = FirstPresent(operands.outputs, operands.outputCount);
    const int64_t total = output == nullptr ? 0 : Elements(*output);
    if (total == 0) {
        return Accept(KEY_EMPTY, 1);
    }
    if (total > MAX_ELEMENTS) {
        return Refuse(TOO_LARGE);
    }
    // With one output element nothing tells a scalar from a tensor, so leave room to stream them all.
    data.scalarMask = total == 1 ? 0 : ScalarMask(operands);
    return PlanOutputs(platform, operands, total, KEY_FLAT, data);
}

} // namespace plan
} // namespace opgen
