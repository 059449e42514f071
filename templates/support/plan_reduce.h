// Tiling for operators that reduce inputs of one shape over any set of axes.
#pragma once

#include "plan.h"

namespace opgen {
namespace plan {
namespace detail {

constexpr uint64_t KEY_SPLIT_OUTPUTS = 1;
constexpr uint64_t KEY_SPLIT_REDUCED = 2;
constexpr size_t MAX_REDUCE_RANK = 8;
constexpr size_t MAX_REDUCE_INPUTS = 64;
constexpr int64_t MIN_ACCUMULATOR_BITS = 32;
// Once there are this many units for each core, no core may have more than 1 / BALANCE above the mean.
constexpr int64_t BALANCE = 20;
// When the innermost dim is kept, a tile is widened along it only while it stays this many elements deep.
constexpr int64_t MIN_TILE_DEPTH = 8;

inline bool IsReduced(uint32_t axisMask, size_t dim)
{
    return ((axisMask >> dim) & 1U) != 0;
}

// Drops dims of 1 and joins neighbours that are both kept or both reduced. The input must not be empty.
template <class Data>
void MergeReduceDims(const Operand& input, uint32_t axisMask, Data& data)
{
    int64_t stride = data.outputs * data.reduced;
    for (size_t dim = 0; dim < input.rank; ++dim) {
        if (input.dims[dim] == 1) {
            continue;
        }
        const bool reduced = IsReduced(axisMask, dim);
        int64_t& rank = reduced ? data.reducedRank : data.keptRank;
        int64_t* dims = reduced ? data.reducedDims : data.keptDims;
        int64_t* strides = reduced ? data.reducedStrides : data.keptStrides;
        if (rank == 0 || reduced != (data.innerReduced != 0)) {
            dims[rank++] = 1;
        }
        stride /= input.dims[dim];
        dims[rank - 1] *= input.dims[dim];
        strides[rank - 1] = stride;
        data.innerReduced = reduced ? 1 : 0;
    }
}

// The UB of one core, in bits.
struct ReduceBudget {
    int64_t available;
    int64_t perElement; // of a tile: two buffers for each input, and the temporaries
    int64_t perOutput; // for each output: two buffers, the running result and one incoming partial result

    // How many outputs fit if a tile holds `depth` input elements for each.
    int64_t OutputsAt(int64_t depth) const
    {
        return depth > available / perElement ? 0 : available / (depth * perElement + perOutput);
    }
};

// Shapes a tile of at most `maxOutputs` outputs, longest along the input's innermost dim. False if none fits.
template <class Data>
bool ShapeReduceTile(const ReduceBudget& ub, int64_t maxOutputs, Data& data)
{
    const bool innerReduced = data.innerReduced != 0;
    const int64_t depthStep = innerReduced ? data.unit : 1;
    const int64_t fullDepth = AlignUp(data.reduced, depthStep);
    int64_t outputs = ub.OutputsAt(fullDepth);
    if (data.keptRank > 0 && !innerReduced) {
        const int64_t innermost = AlignUp(data.keptDims[data.keptRank - 1], data.unit);
        outputs = Max(outputs, Min(innermost, ub.OutputsAt(MIN_TILE_DEPTH)));
    }
    data.tileOutputs = Max(data.unit, AlignDown(Min(outputs, maxOutputs), data.unit));

    // Only the tile's innermost side is padded to whole blocks.
    const int64_t width = innerReduced ? Min(data.tileOutputs, data.outputs) : data.tileOutputs;
    const int64_t depth = (ub.available - data.tileOutputs * ub.perOutput) / (width * ub.perElement);
    data.tileReduced = Min(fullDepth, AlignDown(depth, depthStep));
    data.tile = width * data.tileReduced;
    return data.tileReduced > 0;
}

// Whether the shares of the outputs in `data` are too few or too uneven for the amount of input.
template <class Data>
bool NeedsPartials(const Platform& platform, const Data& data)
{
    const int64_t enough = BALANCE * platform.cores * data.unit;
    if (data.outputs >= enough || data.outputs * data.reduced < enough) {
        return false;
    }
    return BALANCE * platform.cores * LargestShare(data) > (BALANCE + 1) * data.outputs;
}

// Shares out the input instead. Outputs form groups of tileOutputs, and the work is ordered by group, then by position
// along the reduced dims. Core c leaves its result for group g in workspace slot c + g, which no other pair uses.
template <class Data>
Plan PlanPartials(const Platform& platform, const ReduceBudget& ub, int64_t outputCount, Data& data)
{
    // The kernel rounds each cut to a whole step of its group, so shares are exact unless that changes nothing.
    Share(data.outputs * data.reduced, data.outputs == 1 ? data.unit : 1, platform.cores, data);
    // One core combines all the partial results of a group: keep that small beside its share.
    const int64_t maxOutputs = Min(AlignUp(data.outputs, data.unit), data.coreElements / (BALANCE * platform.cores));
    if (!ShapeReduceTile(ub, maxOutputs, data)) {
        return Refuse(UB_TOO_SMALL);
    }
    const int64_t slots = platform.cores + CeilDiv(data.outputs, data.tileOutputs) - 1;
    const int64_t bytes = slots * outputCount * data.tileOutputs * data.accumulatorBytes;
    if (platform.libWorkspace < 0 || platform.libWorkspace > INT64_MAX - bytes) {
        return Refuse("the workspace size does not fit int64");
    }
    return Accept(KEY_SPLIT_REDUCED, platform.cores, platform.libWorkspace + bytes);
}

// Nothing is read, and one core writes the identity to every output element.
template <class Data>
Plan PlanIdentity(const ReduceBudget& ub, Data& data)
{
    Share(data.outputs, data.unit, 1, data);
    data.tileOutputs = Min(data.coreElements, AlignDown(ub.OutputsAt(0), data.unit));
    return data.tileOutputs > 0 ? Accept(KEY_EMPTY, 1) : Refuse(UB_TOO_SMALL);
}

} // namespace detail

// Bit i of `axisMask` is set if axis i is reduced.
template <class Data>
Plan Reduce(const Platform& platform, const Operands& operands, uint32_t axisMask, Data& data)
{
    using namespace detail;
    data = Data();
    if (const char* error = ResourceError(platform, operands.buffers)) {
        return Refuse(error);
    }
    if (operands.inputCount > MAX_REDUCE_INPUTS) {
        return Refuse("reduce tiling takes at most 64 inputs");
    }
    const Operand* input = FirstPresent(operands.inputs, operands.inputCount);
    if (input == nullptr || input->rank > MAX_REDUCE_RANK) {
        return Refuse("reduce tiling needs an input of at most 8 dims");
    }
    Streams reads;
    Streams writes;
    reads.Add(operands.inputs, operands.inputCount);
    writes.Add(operands.outputs, operands.outputCount);
    int64_t outputs = 1;
    int64_t reduced = 1;
    for (size_t dim = 0; dim < input->rank; ++dim) {
        int64_t& count = IsReduced(axisMask, dim) ? reduced : outputs;
        count = Times(count, input->dims[dim]);
    }
    if (outputs == 0 || writes.count == 0) {
        return Accept(KEY_EMPTY, 1);
    }
    if (outputs > MAX_ELEMENTS || Times(outputs, reduced) > MAX_ELEMENTS) {
        return Refuse(TOO_LARGE);
    }

    const int64_t accumulatorBits = Max(MIN_ACCUMULATOR_BITS, Max(reads.widest, writes.widest));
    const ReduceBudget ub{platform.ubBytes * BYTE_BITS,
                          DOUBLE_BUFFER * reads.bits + operands.buffers * accumulatorBits,
                          DOUBLE_BUFFER * writes.bits + 2 * writes.count * accumulatorBits};
    data.outputs = outputs;
    data.reduced = reduced;
    data.unit = Max(reads.unit, writes.unit);
    data.accumulatorBytes = accumulatorBits / BYTE_BITS;
    if (reduced == 0) {
        return PlanIdentity(ub, data);
    }
    MergeReduceDims(*input, axisMask, data);
    const int64_t cores = Min(CeilDiv(outputs, data.unit), CoresWorthStarting(platform, outputs * reduced, data.unit));
    Share(outputs, data.unit, cores, data);
    if (NeedsPartials(platform, data)) {
        return PlanPartials(platform, ub, writes.count, data);
    }
    const bool fits = ShapeReduceTile(ub, AlignUp(LargestShare(data), data.unit), data);
    return fits ? Accept(KEY_SPLIT_OUTPUTS, cores) : Refuse(UB_TOO_SMALL);
}

} // namespace plan
} // namespace opgen
