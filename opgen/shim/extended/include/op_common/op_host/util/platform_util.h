#pragma once

#include "exe_graph/runtime/tiling_context.h"
#include "exe_graph/runtime/tiling_parse_context.h"
#include "op_common/log/log.h"
#include "tiling/platform/platform_ascendc.h"

namespace Ops {
namespace Base {
// `context` is that of tiling or of TilingParse.
inline uint32_t GetAivCoreNum(const void* context) { return shim::AscendPlatform().GetCoreNumAiv(); }
inline uint32_t GetAicCoreNum(const void* context) { return shim::AscendPlatform().GetCoreNumAic(); }
inline uint32_t GetWorkspaceSize(const void* context) { return shim::AscendPlatform().GetLibApiWorkSpaceSize(); }
inline uint32_t GetUbSize(const void* context)
{
    uint64_t bytes = 0;
    shim::AscendPlatform().GetCoreMemSize(platform_ascendc::CoreMemType::UB, bytes);
    return bytes;
}

// CANN gives the same figures on every chip.
inline uint32_t GetUbBlockSize(const void* context) { return 32; }
inline uint32_t GetVRegSize(const void* context) { return 256; }
inline uint32_t GetCacheLineSize(const void* context) { return 256; }
inline uint32_t GetSectorCacheLineSize(const void* context) { return 128; }
inline uint32_t GetNddmaDcacheSize(const void* context) { return 8 * 1024; }
inline uint32_t GetSimtMaxThreadNum(const void* context) { return 2048; }
inline uint32_t GetSimtMaxDCacheSize(const void* context) { return 128 * 1024; }
}  // namespace Base
}  // namespace Ops
