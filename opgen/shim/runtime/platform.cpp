#include <strings.h>

#include <cstdio>
#include <cstdlib>

#include "opdev/platform.h"
#include "session.h"
#include "text.h"
#include "tiling/platform/platform_ascendc.h"

namespace shim {
namespace {
Chip selectedChip;

using TilingSoc = platform_ascendc::SocVersion;

struct Family {
    const char* shortVersion;
    op::SocVersion api;
    TilingSoc tiling;
    uint32_t vectorCoresPerCube;
};

// What CANN 8.1's two enums can express. The last entry stands for every other chip.
constexpr Family kFamilies[] = {
    {"Ascend910", op::SocVersion::ASCEND910, TilingSoc::ASCEND910, 1},
    {"Ascend910B", op::SocVersion::ASCEND910B, TilingSoc::ASCEND910B, 2},
    {"Ascend910_93", op::SocVersion::ASCEND910_93, TilingSoc::ASCEND910B, 2},
    {"Ascend910_95", op::SocVersion::ASCEND910_95, TilingSoc::RESERVED_VERSION, 2},
    {"Ascend950", op::SocVersion::ASCEND910_95, TilingSoc::RESERVED_VERSION, 2},
    {"Ascend310P", op::SocVersion::ASCEND310P, TilingSoc::ASCEND310P, 1},
    {"Ascend310B", op::SocVersion::ASCEND310B, TilingSoc::ASCEND310B, 1},
    {"UnknownSocVersion", op::SocVersion::RESERVED_VERSION, TilingSoc::RESERVED_VERSION, 1},
};

const Family& CurrentFamily()
{
    const Family* family = kFamilies;
    while (family->api != op::SocVersion::RESERVED_VERSION &&
           strcasecmp(family->shortVersion, CurrentChip().shortVersion) != 0) {
        ++family;
    }
    return *family;
}

uint32_t CubeCores()
{
    return (CurrentChip().cores + CurrentFamily().vectorCoresPerCube - 1) / CurrentFamily().vectorCoresPerCube;
}

const Chip& ChipOf(const fe::PlatFormInfos* platform)
{
    if (platform == nullptr) {
        Die("the platform is null");
    }
    return CurrentChip();
}
}  // namespace

void SelectChip(Tokens& tokens)
{
    std::snprintf(selectedChip.name, sizeof(selectedChip.name), "%s", tokens.ReadText().c_str());
    std::snprintf(selectedChip.shortVersion, sizeof(selectedChip.shortVersion), "%s", tokens.ReadText().c_str());
    selectedChip.cores = tokens.ReadInteger();
    selectedChip.ubBytes = tokens.ReadInteger();
    selectedChip.libWorkspace = tokens.ReadInteger();
}

const Chip& CurrentChip()
{
    if (selectedChip.name[0] == '\0') {
        const char* text = std::getenv("OPGEN_SHIM_CHIP");
        if (text == nullptr) {
            Die("no chip is selected; start the program through opgen");
        }
        Tokens tokens(text);
        SelectChip(tokens);
    }
    return selectedChip;
}

fe::PlatFormInfos* Platform()
{
    static fe::PlatFormInfos platform;
    return &platform;
}
}  // namespace shim

namespace fe {
bool PlatFormInfos::GetPlatformRes(const std::string& label, const std::string& key, std::string& value)
{
    if (label != "version" || key != "Short_SoC_version") {
        return false;
    }
    value = shim::ChipOf(this).shortVersion;
    return true;
}

bool PlatFormInfos::GetPlatformResWithLock(const std::string& label, const std::string& key, std::string& value)
{
    return GetPlatformRes(label, key, value);
}

uint32_t PlatFormInfos::GetCoreNum() const { return shim::ChipOf(this).cores; }
}  // namespace fe

namespace platform_ascendc {
uint32_t PlatformAscendC::GetCoreNum() const { return shim::ChipOf(platform_).cores; }
uint32_t PlatformAscendC::GetCoreNumAiv() const { return shim::ChipOf(platform_).cores; }
uint32_t PlatformAscendC::GetLibApiWorkSpaceSize() const { return shim::ChipOf(platform_).libWorkspace; }
uint32_t PlatformAscendC::GetCoreNumAic() const
{
    shim::ChipOf(platform_);
    return shim::CubeCores();
}
SocVersion PlatformAscendC::GetSocVersion() const
{
    shim::ChipOf(platform_);
    return shim::CurrentFamily().tiling;
}

// Only the unified buffer is modelled; the other memories have size 0.
void PlatformAscendC::GetCoreMemSize(const CoreMemType& type, uint64_t& size) const
{
    const uint64_t ubBytes = shim::ChipOf(platform_).ubBytes;
    size = type == CoreMemType::UB ? ubBytes : 0;
}
}  // namespace platform_ascendc

namespace op {
SocVersion PlatformInfo::GetSocVersion() const { return shim::CurrentFamily().api; }
int64_t PlatformInfo::GetBlockSize() const { return 32; }
uint32_t PlatformInfo::GetCubeCoreNum() const { return shim::CubeCores(); }
uint32_t PlatformInfo::GetVectorCoreNum() const { return shim::CurrentChip().cores; }
fe::PlatFormInfos* PlatformInfo::GetPlatformInfos() const { return shim::Platform(); }

const PlatformInfo& GetCurrentPlatformInfo()
{
    static const PlatformInfo info;
    return info;
}

ge::AscendString ToString(SocVersion version)
{
    const shim::Family* family = shim::kFamilies;
    while (family->api != version && family->api != SocVersion::RESERVED_VERSION) {
        ++family;
    }
    return family->shortVersion;
}
}  // namespace op
