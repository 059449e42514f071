// Plans one call of each list entry for several lengths, and prints the work that phase one took.
// Built with -finstrument-functions, under which every step of a loop in generated code is a counted call.
#include <malloc.h>

#include <cstdio>
#include <vector>

#include "acl/acl.h"
#include "concat_d/op_api/aclnn_cat.h"
#include "pack/op_api/aclnn_stack.h"
#include "split_v/op_api/aclnn_split_tensor.h"
#include "split_v/op_api/aclnn_split_with_size.h"

static unsigned long calls = 0;
static size_t peak = 0;

static size_t HeapBytes()
{
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

extern "C" void __cyg_profile_func_exit(void*, void*) {}
extern "C" void __cyg_profile_func_enter(void*, void*)
{
    if (++calls % 1024 == 0 && HeapBytes() > peak) {
        peak = HeapBytes();
    }
}

static aclTensor* Matrix(int64_t rows, int64_t columns, uint64_t rank = 2)
{
    const int64_t dims[] = {rows, columns, 1};
    return aclCreateTensor(dims, rank, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, dims, rank, nullptr);
}

template <class Entry, class... Args>
static void Measure(const char* name, int64_t count, Entry entry, Args... args)
{
    uint64_t workspace = 0;
    aclOpExecutor* executor = nullptr;
    const size_t before = peak = HeapBytes();
    calls = 0;
    const int status = entry(args..., &workspace, &executor);
    std::printf("%s %ld %d %lu %zu %lu\n", name, count, status, calls, peak - before, workspace);
}

int main()
{
    for (const int64_t count : {2500, 5000, 10000}) {
        std::vector<const aclTensor*> members;
        for (int64_t i = 0; i < count; ++i) {
            members.push_back(Matrix(256, 1));
        }
        aclTensorList* list = aclCreateTensorList(members.data(), count);
        const std::vector<int64_t> ones(count, 1);
        aclIntArray* sizes = aclCreateIntArray(ones.data(), count);
        aclTensor* whole = Matrix(256, count);
        Measure("Cat", count, aclnnCatGetWorkspaceSize, list, 1, whole);
        Measure("Stack", count, aclnnStackGetWorkspaceSize, list, 1, Matrix(256, count, 3));
        Measure("SplitTensor", count, aclnnSplitTensorGetWorkspaceSize, whole, 1U, 1, list);
        Measure("SplitWithSize", count, aclnnSplitWithSizeGetWorkspaceSize, whole, sizes, 1, list);
    }
}
