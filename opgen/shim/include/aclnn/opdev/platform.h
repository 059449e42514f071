#pragma once

#include "aclnn/aclnn_base.h"
#include "graph/ascend_string.h"
#include "platform/platform_infos_def.h"

namespace op {
enum class SocVersion {
    ASCEND910 = 0,
    ASCEND910B,
    ASCEND910_93,
    ASCEND910_95,
    ASCEND910E,
    ASCEND310,
    ASCEND310P,
    ASCEND310B,
    ASCEND310C,
    ASCEND610LITE,
    RESERVED_VERSION = 99999
};

class PlatformInfo {
public:
    SocVersion GetSocVersion() const;
    int64_t GetBlockSize() const;
    uint32_t GetCubeCoreNum() const;
    uint32_t GetVectorCoreNum() const;
    fe::PlatFormInfos* GetPlatformInfos() const;
    PlatformInfo(const PlatformInfo&) = delete;
    PlatformInfo& operator=(const PlatformInfo&) = delete;

private:
    friend const PlatformInfo& GetCurrentPlatformInfo();
    PlatformInfo() {}
};

const PlatformInfo& GetCurrentPlatformInfo();
ge::AscendString ToString(SocVersion version);
}  // namespace op
