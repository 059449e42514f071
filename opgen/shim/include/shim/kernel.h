// CPU stand-ins for device kernels and for hand-written l0 functions. Not part of CANN.
#pragma once

#include "exe_graph/runtime/shape.h"
#include "graph/types.h"

struct aclOpExecutor;
struct aclTensor;

namespace shim {
// What a device kernel gets: an address and no strides.
struct KernelTensor {
    void* data;
    gert::Shape shape;
    ge::DataType dtype;
};

// Lists are flattened and absent operands take no slot.
struct KernelArgs {
    const KernelTensor* inputs;
    size_t inputCount;
    const KernelTensor* outputs;
    size_t outputCount;
    const void* tilingData;
    size_t tilingSize;
    uint64_t tilingKey;
    uint32_t blockDim;
};

using Kernel = void (*)(const KernelArgs&);

// Phase 2 runs `kernel` for each launch of `opType`. Returns a value so that it can initialise a static.
int RegisterKernel(const char* opType, Kernel kernel);

// Records a launch that cannot be run. The result has an unknown shape and dtype, which Cast and ViewCopy accept.
const aclTensor* RecordForeignLaunch(const char* name, const aclTensor* const* tensors, size_t count,
                                     aclOpExecutor* executor);
const aclTensor* RecordForeignLaunch(const char* name, std::initializer_list<const aclTensor*> tensors,
                                     aclOpExecutor* executor);
}  // namespace shim
