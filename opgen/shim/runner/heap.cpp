#include "heap.h"

#include <cstdlib>
#include <new>

#include "../runtime/session.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SHIM_CLANG_ASAN
#endif
#endif

namespace {
void CountAllocation(const volatile void*, size_t)
{
    ++shim::heapCounts.allocations;
    ++shim::heapCounts.live;
}

void CountRelease(const volatile void* memory) { shim::heapCounts.live -= memory != nullptr ? 1 : 0; }
}  // namespace

#if defined(__SANITIZE_ADDRESS__) || defined(SHIM_CLANG_ASAN)
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, size_t),
                                                         void (*)(const volatile void*));
extern "C" int __lsan_do_recoverable_leak_check();

void shim::WatchHeap() { __sanitizer_install_malloc_and_free_hooks(CountAllocation, CountRelease); }

bool shim::ReportLeaks() { return __lsan_do_recoverable_leak_check() != 0; }
#else
void* operator new(size_t size)
{
    void* memory = std::malloc(size == 0 ? 1 : size);
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    CountAllocation(memory, size);
    return memory;
}

void operator delete(void* memory) noexcept
{
    CountRelease(memory);
    std::free(memory);
}

void operator delete(void* memory, size_t) noexcept { operator delete(memory); }

void shim::WatchHeap() {}

bool shim::ReportLeaks() { return false; }
#endif
