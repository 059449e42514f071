#include "../../runtime/session.h"
#include "op_common/op_host/tiling_base_util.h"
#include "opdev/platform.h"

namespace shim {
namespace {
using ApiSoc = op::SocVersion;
using TilingSoc = platform_ascendc::SocVersion;

struct Family {
    const char* name;
    ApiSoc api;
    TilingSoc tiling;
    NpuArch arch;
};

constexpr Family kFamilies[] = {
    {"ascend310p", ApiSoc::ASCEND310P, TilingSoc::ASCEND310P, NpuArch::DAV_2002},
    {"ascend310b", ApiSoc::ASCEND310B, TilingSoc::ASCEND310B, NpuArch::DAV_3002},
    {"ascend910", ApiSoc::ASCEND910, TilingSoc::ASCEND910, NpuArch::DAV_1001},
    {"ascend910b", ApiSoc::ASCEND910B, TilingSoc::ASCEND910B, NpuArch::DAV_2201},
    {"ascend910_93", ApiSoc::ASCEND910_93, TilingSoc::ASCEND910B, NpuArch::DAV_2201},
    {"ascend950", ApiSoc::ASCEND950, TilingSoc::ASCEND950, NpuArch::DAV_3510},
    {"ascend350", ApiSoc::ASCEND350, TilingSoc::ASCEND350, NpuArch::DAV_3510},
    {"kirinx90", ApiSoc::KIRINX90, TilingSoc::KIRINX90, NpuArch::DAV_3003},
    {"kirin9030", ApiSoc::KIRIN9030, TilingSoc::KIRIN9030, NpuArch::DAV_3113},
};

const Family& CurrentFamily()
{
    for (const Family& family : kFamilies) {
        if (std::strcmp(family.name, CurrentChip().name) == 0) {
            return family;
        }
    }
    throw BadRequest{std::string("the shim does not know the architecture of ") + CurrentChip().name};
}

bool IsRegisterBased() { return CurrentFamily().arch == NpuArch::DAV_3510; }
}  // namespace

platform_ascendc::PlatformAscendC AscendPlatform() { return platform_ascendc::PlatformAscendC(Platform()); }
}  // namespace shim

namespace platform_ascendc {
SocVersion PlatformAscendC::GetSocVersion() const { return shim::CurrentFamily().tiling; }
NpuArch PlatformAscendC::GetCurNpuArch() const { return shim::CurrentFamily().arch; }
uint32_t PlatformAscendC::GetLibApiWorkSpaceSize() const { return shim::CurrentChip().libWorkspace; }

uint32_t PlatformAscendC::GetCoreNumAic() const
{
    const bool split = GetCurNpuArch() == NpuArch::DAV_2201 || GetCurNpuArch() == NpuArch::DAV_3510;
    return GetCoreNumAiv() / (split ? 2 : 1);
}

void PlatformAscendC::GetCoreMemSize(const CoreMemType& type, uint64_t& size) const
{
    if (type != CoreMemType::UB) {
        throw shim::BadRequest{"it asks for the size of a memory other than the unified buffer, which the shim lacks"};
    }
    size = shim::CurrentChip().ubBytes;
}
}  // namespace platform_ascendc

namespace op::extended {
SocVersion PlatformInfo::GetSocVersion() const { return shim::CurrentFamily().api; }
fe::PlatFormInfos* PlatformInfo::GetPlatformInfos() const { return shim::Platform(); }

const PlatformInfo& GetCurrentPlatformInfo()
{
    static const PlatformInfo info;
    return info;
}

ge::AscendString ToString(SocVersion version)
{
    for (const shim::Family& family : shim::kFamilies) {
        if (family.api == version && version != SocVersion::RESERVED_VERSION) {
            return family.name;
        }
    }
    return "unknown";
}
}  // namespace op::extended

bool Ops::Base::IsRegbaseSocVersion(const gert::TilingContext*) { return shim::IsRegisterBased(); }
bool Ops::Base::IsRegbaseSocVersion(const gert::TilingParseContext*) { return shim::IsRegisterBased(); }
