// Runs the planners on requests from stdin, one a line, and prints each plan. planner.py writes tiling_data.h.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "plan_broadcast.h"
#include "plan_concat.h"
#include "plan_elementwise.h"
#include "plan_reduce.h"
#include "tiling_data.h"

using namespace opgen::plan;

static int64_t Read()
{
    int64_t value = 0;
    if (std::scanf("%" SCNd64, &value) != 1) {
        std::abort();
    }
    return value;
}

// Arrays are on the heap at their exact size, so that the sanitizer sees a read past the end.
struct List {
    size_t count = static_cast<size_t>(Read());
    Operand* items = new Operand[count];

    List()
    {
        for (size_t i = 0; i < count; ++i) {
            const int64_t bits = Read();
            const size_t rank = static_cast<size_t>(Read());
            int64_t* dims = new int64_t[rank];
            for (size_t dim = 0; dim < rank; ++dim) {
                dims[dim] = Read();
            }
            items[i] = Operand{dims, rank, bits};
        }
    }

    ~List()
    {
        for (size_t i = 0; i < count; ++i) {
            delete[] items[i].dims;
        }
        delete[] items;
    }
};

template <class Data, class Planner>
static void Run(Planner planner)
{
    Data data;
    std::memset(&data, 0xA5, sizeof(data)); // CANN does not clear tiling data either
    const Plan plan = planner(data);
    if (plan.error != nullptr) {
        std::printf("error %s\n", plan.error);
        return;
    }
    std::printf("%" PRIu64 " %" PRIu32 " %" PRIu64 " ", plan.key, plan.blockDim, plan.workspace);
    for (size_t i = 0; i < sizeof(data); ++i) {
        std::printf("%02x", reinterpret_cast<const unsigned char*>(&data)[i]);
    }
    std::printf("\n");
}

int main()
{
    char kind[16];
    while (std::scanf("%15s", kind) == 1) {
        const Platform platform{Read(), Read(), Read()};
        const int64_t buffers = Read();
        const int64_t axis = Read(); // a mask for reduce
        const List inputs;
        const List outputs;
        const Operands operands{inputs.items, inputs.count, outputs.items, outputs.count, buffers};
        if (std::strcmp(kind, "elementwise") == 0) {
            Run<ElementwiseData>([&](ElementwiseData& data) { return Elementwise(platform, operands, data); });
        } else if (std::strcmp(kind, "broadcast") == 0) {
            Run<BroadcastData>([&](BroadcastData& data) { return Broadcast(platform, operands, data); });
        } else if (std::strcmp(kind, "reduce") == 0) {
            const uint32_t mask = static_cast<uint32_t>(axis);
            Run<ReduceData>([&](ReduceData& data) { return Reduce(platform, operands, mask, data); });
        } else if (std::strcmp(kind, "concat") == 0) {
            const int64_t count = static_cast<int64_t>(inputs.count);
            Run<ConcatData>(
                [&](ConcatData& data) { return Concat(platform, outputs.items[0], axis, count, buffers, data); });
        } else {
            const int64_t count = static_cast<int64_t>(outputs.count);
            Run<SplitData>(
                [&](SplitData& data) { return Split(platform, inputs.items[0], axis, count, buffers, data); });
        }
    }
    return 0;
}
