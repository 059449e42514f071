// A user's program. MISTAKE, from the environment, names one mistake for it to make.
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "acl/acl.h"
#include "aclnn/aclnn_base.h"

aclnnStatus aclnnJoinGetWorkspaceSize(const aclTensorList* x, const aclTensor* bias, char* how, aclTensor* out,
                                      uint64_t* workspaceSize, aclOpExecutor** executor);
aclnnStatus aclnnJoin(void* workspace, uint64_t size, aclOpExecutor* executor, aclrtStream stream);

static bool Makes(const char* mistake) { return std::strcmp(std::getenv("MISTAKE"), mistake) == 0; }

static aclTensor* Vector(int64_t size, void* data)
{
    return aclCreateTensor(&size, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, &size, 1, data);
}

int main()
{
    aclrtStream stream = nullptr;
    void* input = nullptr;
    void* output = nullptr;
    void* workspace = nullptr;
    float values[4] = {1, 2};
    int status = aclInit(nullptr) | aclrtSetDevice(0) | aclrtCreateStream(&stream);
    status |= aclrtMalloc(&input, 8, ACL_MEM_MALLOC_HUGE_FIRST);
    status |= aclrtMalloc(&output, Makes("short buffer") ? 12 : 16, ACL_MEM_MALLOC_HUGE_FIRST);
    status |= aclrtMemcpy(input, 8, values, 8, ACL_MEMCPY_HOST_TO_DEVICE);
    const aclTensor* members[] = {Vector(2, input), Vector(2, input)};
    aclTensorList* list = aclCreateTensorList(members, 2);
    aclTensor* out = Vector(4, output);

    char how[] = "";
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    status |= aclnnJoinGetWorkspaceSize(list, nullptr, how, out, &size, Makes("null executor") ? nullptr : &executor);
    if (status == 0) {
        status |= aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST);
        for (int runs = Makes("second run") ? 2 : 1; runs > 0; --runs) {
            status |= aclnnJoin(workspace, size, executor, stream);
        }
        status |= aclrtSynchronizeStream(stream);
        status |= aclrtMemcpy(values, 16, output, 16, ACL_MEMCPY_DEVICE_TO_HOST);
        aclrtFree(workspace);
    }
    std::printf("%d: %g %g %g %g\n", status, values[0], values[1], values[2], values[3]);

    aclDestroyTensorList(list);
    aclDestroyTensor(Makes("member freed again") ? members[0] : nullptr);
    aclDestroyTensor(Makes("leak") ? nullptr : out);
    aclrtFree(input);
    aclrtFree(output);
    return aclrtDestroyStream(stream) | aclrtResetDevice(0) | aclFinalize();
}
