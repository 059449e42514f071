// Replaces the header of 8.1 with one that knows version 9's chips. The inline namespace keeps the symbols apart.
#pragma once

#include "aclnn/aclnn_base.h"
#include "graph/ascend_string.h"
#include "platform/platform_info.h"
#include "tiling/platform/platform_ascendc.h"

namespace op {
inline namespace extended {
// Code tests ranges of these, so their order matters.
enum class SocVersion {
    ASCEND910,
    ASCEND910B,
    ASCEND910_93,
    ASCEND950,
    ASCEND910_95 = ASCEND950,
    ASCEND910E,
    ASCEND310,
    ASCEND310P,
    ASCEND310B,
    ASCEND310C,
    ASCEND610LITE,
    KIRINX90,
    KIRIN9030,
    ASCEND350,
    RESERVED_VERSION = 99999
};

class PlatformInfo {
public:
    SocVersion GetSocVersion() const;
    NpuArch GetCurNpuArch() const { return shim::AscendPlatform().GetCurNpuArch(); }
    int64_t GetBlockSize() const { return 32; }
    uint32_t GetCubeCoreNum() const { return shim::AscendPlatform().GetCoreNumAic(); }
    uint32_t GetVectorCoreNum() const { return shim::AscendPlatform().GetCoreNumAiv(); }
    fe::PlatFormInfos* GetPlatformInfos() const;
};

const PlatformInfo& GetCurrentPlatformInfo();
ge::AscendString ToString(SocVersion version);
}  // namespace extended
}  // namespace op
