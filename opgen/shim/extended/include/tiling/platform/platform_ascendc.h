// Replaces the header of 8.1 with one that knows version 9's chips. The inline namespace keeps the symbols apart.
#pragma once

#include "platform/platform_infos_def.h"
#include "platform/soc_spec.h"

namespace platform_ascendc {
inline namespace extended {
enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };
enum class SocVersion {
    ASCEND910,
    ASCEND910B,
    ASCEND310P,
    ASCEND310B,
    ASCEND950,
    ASCEND910_93,  // never returned
    KIRINX90,
    KIRIN9030,
    ASCEND350,
    RESERVED_VERSION = 99999
};

class PlatformAscendC {
public:
    explicit PlatformAscendC(fe::PlatFormInfos* platform) : platform_(platform) {}
    uint32_t GetCoreNum() const { return GetCoreNumAiv(); }
    uint32_t GetCoreNumAiv() const { return platform_->GetCoreNum(); }
    uint32_t GetCoreNumAic() const;
    uint32_t GetLibApiWorkSpaceSize() const;
    // Refuses the request for any memory but the unified buffer, whose size alone is modelled.
    void GetCoreMemSize(const CoreMemType& type, uint64_t& size) const;
    SocVersion GetSocVersion() const;
    NpuArch GetCurNpuArch() const;

private:
    fe::PlatFormInfos* platform_;
};
}  // namespace extended
}  // namespace platform_ascendc

namespace shim {
platform_ascendc::PlatformAscendC AscendPlatform();
}
