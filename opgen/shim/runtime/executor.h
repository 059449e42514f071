// The executor: what phase 1 plans and phase 2 runs.
#pragma once

#include <string>
#include <vector>

#include "node.h"
#include "objects.h"
#include "opdev/op_executor.h"

namespace shim {
using Tensors = std::vector<const TensorObject*>;

struct Step {
    Tensors inputs;
    Tensors outputs;
    void (*run)(const Step&) = nullptr;    // null if the shim cannot compute it
    const TensorObject* source = nullptr;  // for a copy: the view of the input that it reads
    Kernel kernel = nullptr;
    bool tiled = false;
    TilingResult tiling;
};

// What the case runner learns of a call. It outlives the executor, which a failed call destroys.
struct Trace {
    Json launches;
    int64_t dfxArguments = -1;
    bool dryRun = false;  // phase 2 touches no memory
};
Trace& CurrentTrace();
void TraceLaunch(const char* name, const Step& step, bool refused);

class Executor final : public aclOpExecutor {
public:
    ~Executor();

    template <typename T>
    T* Own(T* object)
    {
        objects_.push_back(object);
        return object;
    }
    TensorObject* Allocate(const op::Shape& shape, op::DataType dtype, op::Format format, Storage::Owner owner);
    void Add(const char* name, const Step& step);

    uint64_t WorkspaceSize() const;
    // Whether every step can run on the CPU, reads only contents that are given, and all fits in `byteLimit`.
    bool CanCompute(uint64_t byteLimit);
    void Run();

    bool repeatable = false;

private:
    uint64_t IntermediateBytes() const;
    bool HasAllKernels() const;

    std::vector<Object*> objects_;
    Tensors intermediates_;
    std::vector<Step> steps_;
};

inline Executor& State(aclOpExecutor* executor) { return *static_cast<Executor*>(executor); }

// Stops short of the poison value, which marks a size that was never written.
uint64_t AddSizes(uint64_t a, uint64_t b);
}  // namespace shim
