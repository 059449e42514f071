// What the built-in tiling planners have in common: their arguments, sharing work among cores, and sizing UB tiles.
// A planner is a template on the operator's tiling data struct. It trusts the operator's guards to have run.
#pragma once

#include <cstddef>
#include <cstdint>

namespace opgen {
namespace plan {

struct Platform {
    int64_t cores;
    int64_t ubBytes;
    int64_t libWorkspace;
};

struct Operand {
    const int64_t* dims;
    size_t rank;
    int64_t bits; // per element; 0 marks an absent optional operand
};

struct Operands {
    const Operand* inputs;
    size_t inputCount;
    const Operand* outputs;
    size_t outputCount;
    int64_t buffers; // extra UB temporaries of the widest dtype
};

struct Plan {
    const char* error; // null, or why no plan exists
    uint64_t key;
    uint32_t blockDim;
    uint64_t workspace;
};

namespace detail {

constexpr int64_t BLOCK_BYTES = 32;
constexpr int64_t BYTE_BITS = 8;
constexpr int64_t DOUBLE_BUFFER = 2;
// A core is started for each this many units, so that a tiny tensor does not occupy the whole chip.
constexpr int64_t UNITS_PER_CORE = 16;
constexpr uint64_t KEY_EMPTY = 0;

// Within these bounds no product in a planner overflows int64.
constexpr int64_t MAX_ELEMENTS = int64_t{1} << 56;
constexpr int64_t MAX_UB_BYTES = int64_t{1} << 32;
constexpr int64_t MAX_CORES = 65535;
constexpr int64_t MAX_BUFFERS = 65535;

constexpr const char* TOO_LARGE = "a tensor has more than 2^56 elements";
constexpr const char* UB_TOO_SMALL = "the UB is too small to hold the smallest tile of every buffer";

inline int64_t Min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

inline int64_t Max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

inline int64_t CeilDiv(int64_t a, int64_t b)
{
    return (a + b - 1) / b;
}

inline int64_t AlignUp(int64_t a, int64_t unit)
{
    return CeilDiv(a, unit) * unit;
}

inline int64_t AlignDown(int64_t a, int64_t unit)
{
    return a / unit * unit;
}

inline Plan Refuse(const char* why)
{
    return Plan{why, 0, 0, 0};
}

inline Plan Accept(uint64_t key, int64_t blockDim, int64_t workspace = 0)
{
    return Plan{nullptr, key, static_cast<uint32_t>(blockDim), static_cast<uint64_t>(workspace)};
}

// Null, or why nothing can be planned with these resources.
inline const char* ResourceError(const Platform& platform, int64_t buffers)
{
    if (platform.cores < 1 || platform.cores > MAX_CORES) {
        return "the platform must report from 1 to 65535 cores";
    }
    if (platform.ubBytes < 1 || platform.ubBytes > MAX_UB_BYTES) {
        return "the platform must report a UB of 1 byte to 4 GiB";
    }
    if (buffers < 0 || buffers > MAX_BUFFERS) {
        return "there must be from 0 to 65535 extra buffers";
    }
    return nullptr;
}

// A product of dims that stops just above MAX_ELEMENTS, so that a later 0 still makes it 0.
inline int64_t Times(int64_t count, int64_t dim)
{
    int64_t product = 0;
    return __builtin_mul_overflow(count, dim, &product) ? MAX_ELEMENTS + 1 : Min(product, MAX_ELEMENTS + 1);
}

inline int64_t Elements(const int64_t* dims, size_t rank)
{
    int64_t count = 1;
    for (size_t i = 0; i < rank; ++i) {
        count = Times(count, dims[i]);
    }
    return count;
}

inline int64_t Elements(const Operand& operand)
{
    return Elements(operand.dims, operand.rank);
}

inline const Operand* FirstPresent(const Operand* operands, size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        if (operands[i].bits != 0) {
            return &operands[i];
        }
    }
    return nullptr;
}

// The fewest elements that fill whole blocks. It is a power of two, so the largest of several suits them all.
inline int64_t UnitOf(int64_t bits)
{
    int64_t unit = BLOCK_BYTES * BYTE_BITS;
    for (; unit > 1 && bits % 2 == 0; bits /= 2) {
        unit /= 2;
    }
    return unit;
}

// Totals over the operands that pass through UB.
struct Streams {
    int64_t count = 0;
    int64_t bits = 0;
    int64_t widest = 0;
    int64_t unit = 1;

    void Add(const Operand& operand)
    {
        if (operand.bits != 0) {
            count += 1;
            bits += operand.bits;
            widest = Max(widest, operand.bits);
            unit = Max(unit, UnitOf(operand.bits));
        }
    }

    void Add(const Operand* operands, size_t operandCount)
    {
        for (size_t i = 0; i < operandCount; ++i) {
            Add(operands[i]);
        }
    }
};

inline int64_t CoresWorthStarting(const Platform& platform, int64_t elements, int64_t unit)
{
    return Min(platform.cores, CeilDiv(elements, UNITS_PER_CORE * unit));
}

// Deals `total` elements to `cores` in whole steps, so that no share is more than one step larger than another.
template <class Data>
void Share(int64_t total, int64_t step, int64_t cores, Data& data)
{
    const int64_t steps = CeilDiv(total, step);
    data.total = total;
    data.coreElements = steps / cores * step;
    data.extraCores = steps % cores;
    data.extraElements = step;
}

template <class Data>
int64_t LargestShare(const Data& data)
{
    return Min(data.total, data.coreElements + (data.extraCores > 0 ? data.extraElements : 0));
}

// A run of elements that flows through UB one tile at a time.
struct Flow {
    int64_t total;
    int64_t unit;
    int64_t step; // shares are multiples of this
    int64_t elementBits; // UB taken by one element of a tile, over all buffers
    int64_t fixedBytes; // UB taken whatever the tile's size
};

template <class Data>
Plan PlanFlow(const Platform& platform, const Flow& flow, uint64_t key, Data& data)
{
    const int64_t fits = AlignDown((platform.ubBytes - flow.fixedBytes) * BYTE_BITS / flow.elementBits, flow.unit);
    if (fits < flow.unit) {
        return Refuse(UB_TOO_SMALL);
    }
    const int64_t cores = CoresWorthStarting(platform, flow.total, flow.unit);
    Share(flow.total, flow.step, cores, data);
    data.unit = flow.unit;
    data.tile = Min(fits, AlignUp(LargestShare(data), flow.unit));
    return Accept(key, cores);
}

} // namespace detail
} // namespace plan
} // namespace opgen
