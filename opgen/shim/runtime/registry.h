// All that has been registered for an operator type.
#pragma once

#include <string>
#include <vector>

#include "register/op_def_registry.h"
#include "shim/kernel.h"

namespace shim {
// An attribute's bytes, in words so that every getter finds them aligned.
using Attr = std::vector<uint64_t>;
Attr BytesAttr(const void* bytes, size_t size);
Attr TextAttr(const char* text);
Attr ListAttr(const void* items, size_t count, size_t itemSize);
Attr ListOfListsAttr(const std::vector<Attr>& lists);

struct PrivateAttr {
    std::string name;
    Attr fallback;  // empty if there is no default
};

struct Definition;

struct OpImpl {
    using Register = gert::OpImplRegisterV2;
    std::string type;
    Register::InferShapeKernelFunc inferShape = nullptr;
    Register::InferShapeRangeKernelFunc inferShapeRange = nullptr;
    Register::InferDataTypeKernelFunc inferDataType = nullptr;
    Register::TilingKernelFunc tiling = nullptr;
    size_t tilingCapacity = 0;
    Register::TilingParseFunc tilingParse = nullptr;
    Register::CompileInfoCreatorFunc createCompileInfo = nullptr;
    Register::CompileInfoDeleterFunc deleteCompileInfo = nullptr;
    uint64_t dependencies = 0;  // a bit for each IR input
    uint64_t tilingDependencies = 0;
    std::vector<PrivateAttr> privateAttrs;
    DefCreator createDef = nullptr;
    Definition* definition = nullptr;  // made on first use
    Kernel kernel = nullptr;
};

// Makes an empty entry if there is none.
OpImpl& FindOp(const char* type);
OpImpl& OpById(uint32_t id);
}  // namespace shim
