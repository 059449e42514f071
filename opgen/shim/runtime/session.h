// State that lasts for one request: the chip, the captured log and the heap counters.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "platform/platform_infos_def.h"

namespace shim {
// What fills memory that nothing has written.
constexpr uint8_t kPoison = 0xA5;
constexpr uint64_t kPoisonWord = 0xA5A5A5A5A5A5A5A5;

// A request that cannot be run. It is no fault of the code under test.
struct BadRequest {
    std::string reason;
};

// Ends the process for a misuse that would corrupt memory in CANN.
[[noreturn]] void Die(const std::string& reason);

struct Chip {
    char name[64];
    char shortVersion[64];
    uint32_t cores;
    uint64_t ubBytes;
    uint32_t libWorkspace;
};

// The chip is read from tokens, which a program with its own main finds in OPGEN_SHIM_CHIP.
class Tokens;
void SelectChip(Tokens& tokens);
const Chip& CurrentChip();
fe::PlatFormInfos* Platform();

std::vector<std::string>& ErrorLog();
void LogError(const std::string& text);

struct HeapCounts {
    int64_t allocations;
    int64_t live;
};
extern HeapCounts heapCounts;

// While one exists, allocations are the shim's own and are not charged to the code under test.
class Unmeasured {
public:
    ~Unmeasured() { heapCounts.allocations = allocations_; }

private:
    int64_t allocations_ = heapCounts.allocations;
};

// While one exists, what is allocated is meant to stay, so it raises no suspicion of a leak.
class Permanent {
public:
    ~Permanent() { heapCounts = counts_; }

private:
    HeapCounts counts_ = heapCounts;
};
}  // namespace shim
