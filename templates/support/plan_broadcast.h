// Tiling for operators whose inputs broadcast, as in NumPy, to the shape of their outputs.
#pragma once

#include "plan_elementwise.h"

namespace opgen {
namespace plan {
namespace detail {

constexpr uint64_t KEY_ALL_SCALAR = 1;
constexpr uint64_t KEY_SOME_SCALAR = 2;
constexpr uint64_t KEY_SAME_SHAPE = 3;
constexpr uint64_t KEY_BROADCAST = 4;
constexpr size_t MAX_BROADCAST_RANK = 8;
constexpr size_t MAX_BROADCAST_INPUTS = 8;

// Bit i is set if input i moves along this dim of the output, and clear if it repeats or is absent.
inline uint64_t InputsAlong(const Operands& operands, const Operand& output, size_t dim)
{
    const size_t fromEnd = output.rank - dim;
    uint64_t moving = 0;
    for (size_t i = 0; i < operands.inputCount; ++i) {
        const Operand& input = operands.inputs[i];
        if (input.bits != 0 && fromEnd <= input.rank && input.dims[input.rank - fromEnd] != 1) {
            moving |= uint64_t{1} << i;
        }
    }
    return moving;
}

// Drops dims of 1 and joins neighbours along which the same inputs move.
template <class Data>
void MergeBroadcastDims(const Operands& operands, const Operand& output, Data& data)
{
    uint64_t moving[MAX_BROADCAST_RANK] = {};
    size_t rank = 0;
    for (size_t dim = 0; dim < output.rank; ++dim) {
        if (output.dims[dim] == 1) {
            continue;
        }
        const uint64_t inputs = InputsAlong(operands, output, dim);
        if (rank > 0 && moving[rank - 1] == inputs) {
            data.dims[rank - 1] *= output.dims[dim];
        } else {
            moving[rank] = inputs;
            data.dims[rank++] = output.dims[dim];
        }
    }
    if (rank == 0) {
        data.dims[rank++] = 1;
    }
    data.rank = static_cast<int64_t>(rank);
    for (size_t i = 0; i < operands.inputCount; ++i) {
        int64_t stride = 1;
        for (size_t dim = rank; dim-- > 0;) {
            if (HasBit(moving[dim], i)) {
                data.strides[i * MAX_BROADCAST_RANK + dim] = stride;
                stride *= data.dims[dim];
            }
        }
    }
}

inline uint64_t BroadcastKey(const Operands& operands, int64_t total, uint64_t scalarMask)
{
    bool anyTensor = false;
    for (size_t i = 0; i < operands.inputCount; ++i) {
        if (operands.inputs[i].bits == 0 || HasBit(scalarMask, i)) {
            continue;
        }
        if (Elements(operands.inputs[i]) != total) {
            return KEY_BROADCAST;
        }
        anyTensor = true;
    }
    if (!anyTensor) {
        return KEY_ALL_SCALAR;
    }
    return scalarMask != 0 ? KEY_SOME_SCALAR : KEY_SAME_SHAPE;
}

} // namespace detail

template <class Data>
Plan Broadcast(const Platform& platform, const Operands& operands, Data& data)
{
    using namespace detail;
    data = Data();
    if (const char* error = ResourceError(platform, operands.buffers)) {
        return Refuse(error);
    }
    const Operand* output = FirstPresent(operands.outputs, operands.outputCount);
    const int64_t total = output == nullptr ? 0 : Elements(*output);
    if (total == 0) {
        return Accept(KEY_EMPTY, 1);
    }
    if (total > MAX_ELEMENTS) {
        return Refuse(TOO_LARGE);
    }
    if (operands.inputCount > MAX_BROADCAST_INPUTS || output->rank > MAX_BROADCAST_RANK) {
        return Refuse("broadcast tiling takes at most 8 inputs, of at most 8 dims");
    }
    data.scalarMask = ScalarMask(operands);
    MergeBroadcastDims(operands, *output, data);
    return PlanOutputs(platform, operands, total, BroadcastKey(operands, total, data.scalarMask), data);
}

} // namespace plan
} // namespace opgen
