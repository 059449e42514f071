#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace fe {
class PlatFormInfos;
}

namespace gert {
class TilingParseContext : public ExtendedKernelContext {
public:
    const ge::char_t* GetCompiledJson() const { return "{}"; }
    template <typename T>
    T* GetCompiledInfo()
    {
        return static_cast<T*>(compileInfo_);
    }
    fe::PlatFormInfos* GetPlatformInfo() const { return platform_; }

private:
    friend class shim::Node;
    void* compileInfo_ = nullptr;
    fe::PlatFormInfos* platform_ = nullptr;
};
}  // namespace gert
