// Which chip a platform is. Tiling's SocVersion cannot tell all of them apart, so this goes by name.
#pragma once

#include <string>

#include "facts.h"

#if __has_include("platform/platform_infos_def.h")
#include "platform/platform_infos_def.h"
#else // CANN 8.1 keeps it off a host project's include path.
#include "experiment/platform/platform/platform_infos_def.h"
#endif

namespace opgen {

__attribute__((noinline)) inline Soc SocOf(fe::PlatFormInfos* platform)
{
    std::string name;
    if (platform == nullptr || !platform->GetPlatformResWithLock("version", "Short_SoC_version", name)) {
        return Soc::Fail("the platform does not say");
    }
    for (char& letter : name) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    if (name == "ascend910_95") { // as CANN 8.1 spells it
        return Chip::ascend950;
    }
    int chip = 0;
    while (static_cast<Chip>(chip) != Chip::other && name != NameOf(static_cast<Chip>(chip))) {
        ++chip;
    }
    return static_cast<Chip>(chip);
}

} // namespace opgen
