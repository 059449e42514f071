#include "registry.h"

#include <cstring>

#include "opdev/op_dfx.h"
#include "session.h"
#include "shim/glue.h"

namespace shim {
namespace {
// Never destroyed, so that it outlives every static that registers.
std::vector<OpImpl*>& Ops()
{
    static auto* ops = new std::vector<OpImpl*>;
    return *ops;
}

uint64_t InputMask(std::initializer_list<int32_t> inputs)
{
    uint64_t mask = 0;
    for (const int32_t input : inputs) {
        mask |= input >= 0 && input < 64 ? uint64_t{1} << input : 0;
    }
    return mask;
}

void AddPrivateAttr(OpImpl& impl, const char* name, const Attr& fallback)
{
    for (const PrivateAttr& attr : impl.privateAttrs) {
        if (attr.name == name) {
            return;
        }
    }
    impl.privateAttrs.push_back({name, fallback});
}

struct NoCompileInfo {};

uint32_t ParseNothing(gert::TilingParseContext*) { return ge::GRAPH_SUCCESS; }
}  // namespace

Attr BytesAttr(const void* bytes, size_t size)
{
    Attr attr((size + 7) / 8);
    if (size != 0) {
        std::memcpy(attr.data(), bytes, size);
    }
    return attr;
}

Attr TextAttr(const char* text) { return BytesAttr(text, std::strlen(text) + 1); }

Attr ListAttr(const void* items, size_t count, size_t itemSize)
{
    Attr attr(1 + (count * itemSize + 7) / 8);
    attr[0] = count;
    if (count != 0) {
        std::memcpy(&attr[1], items, count * itemSize);
    }
    return attr;
}

Attr ListOfListsAttr(const std::vector<Attr>& lists)
{
    Attr attr(1 + lists.size());
    attr[0] = lists.size();
    for (size_t i = 0; i < lists.size(); ++i) {
        attr[i + 1] = attr.size();
        for (const uint64_t word : lists[i]) {
            attr.push_back(word);
        }
    }
    return attr;
}

OpImpl& FindOp(const char* type) { return OpById(op::GenOpTypeId(type)); }

OpImpl& OpById(uint32_t id) { return *Ops()[id]; }

int RegisterKernel(const char* opType, Kernel kernel)
{
    FindOp(opType).kernel = kernel;
    return 0;
}

int RegisterGuard(const char* opType, uint32_t (*guard)(gert::TilingContext*))
{
    gert::OpImplRegisterV2(opType).Tiling(guard).TilingParse<NoCompileInfo>(ParseNothing);
    return 0;
}

int RegisterDef(const char* type, DefCreator create)
{
    FindOp(type).createDef = create;
    return 0;
}

int RegisterDefInference(const char* type, DefCreator create)
{
    ops::OpDef def = create();
    gert::OpImplRegisterV2(type)
        .InferShape(def.GetInferShape())
        .InferShapeRange(def.GetInferShapeRange())
        .InferDataType(def.GetInferDataType());
    return 0;
}

int RegisterDefTiling(const char* type, DefCreator create)
{
    return RegisterGuard(type, create().AICore().GetTiling());
}
}  // namespace shim

uint32_t op::GenOpTypeId(const char* opName)
{
    const shim::Permanent permanent;
    auto& ops = shim::Ops();
    shim::OpImpl* const* entries = ops.data();
    const size_t count = ops.size();
    for (size_t id = 0; id < count; ++id) {
        if (std::strcmp(entries[id]->type.c_str(), opName) == 0) {
            return id;
        }
    }
    ops.push_back(new shim::OpImpl);
    ops.back()->type = opName;
    return count;
}

namespace gert {
OpImplRegisterV2::OpImplRegisterV2(const ge::char_t* opType) : impl_(&shim::FindOp(opType)) {}

OpImplRegisterV2& OpImplRegisterV2::InferShape(InferShapeKernelFunc function)
{
    impl_->inferShape = function != nullptr ? function : impl_->inferShape;
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::InferShapeRange(InferShapeRangeKernelFunc function)
{
    impl_->inferShapeRange = function != nullptr ? function : impl_->inferShapeRange;
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::InferDataType(InferDataTypeKernelFunc function)
{
    impl_->inferDataType = function != nullptr ? function : impl_->inferDataType;
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::InferOutDataTypeSameWithFirstInput()
{
    return InferDataType([](InferDataTypeContext* context) {
        for (size_t i = 0; i < context->GetComputeNodeOutputNum(); ++i) {
            context->SetOutputDataType(i, context->GetInputDataType(0));
        }
        return ge::GRAPH_SUCCESS;
    });
}

OpImplRegisterV2& OpImplRegisterV2::Tiling(TilingKernelFunc function, size_t maxTilingDataSize)
{
    if (function != nullptr) {
        impl_->tiling = function;
        impl_->tilingCapacity = maxTilingDataSize;
    }
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::TilingParse(TilingParseFunc function, CompileInfoCreatorFunc create,
                                                CompileInfoDeleterFunc destroy)
{
    if (function != nullptr) {
        impl_->tilingParse = function;
        impl_->createCompileInfo = create;
        impl_->deleteCompileInfo = destroy;
    }
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::InputsDataDependency(std::initializer_list<int32_t> inputs)
{
    impl_->dependencies |= shim::InputMask(inputs);
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::TilingInputsDataDependency(std::initializer_list<int32_t> inputs)
{
    impl_->tilingDependencies |= shim::InputMask(inputs);
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::TilingInputsDataDependency(std::initializer_list<int32_t> inputs,
                                                               std::initializer_list<TilingPlacement>)
{
    return TilingInputsDataDependency(inputs);
}

// This only matters once a kernel has run on a device.
OpImplRegisterV2& OpImplRegisterV2::OutputShapeDependOnCompute(std::initializer_list<int32_t>) { return *this; }

OpImplRegisterV2& OpImplRegisterV2::PrivateAttr(const ge::char_t* name)
{
    shim::AddPrivateAttr(*impl_, name, {});
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::PrivateAttr(const ge::char_t* name, int64_t value)
{
    shim::AddPrivateAttr(*impl_, name, shim::BytesAttr(&value, sizeof(value)));
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::PrivateAttr(const ge::char_t* name, ge::float32_t value)
{
    shim::AddPrivateAttr(*impl_, name, shim::BytesAttr(&value, sizeof(value)));
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::PrivateAttr(const ge::char_t* name, bool value)
{
    return PrivateAttr(name, int64_t{value});
}

OpImplRegisterV2& OpImplRegisterV2::PrivateAttr(const ge::char_t* name, const ge::char_t* value)
{
    shim::AddPrivateAttr(*impl_, name, shim::TextAttr(value));
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::PrivateList(const ge::char_t* name, const int64_t* values, size_t count)
{
    shim::AddPrivateAttr(*impl_, name, shim::ListAttr(values, count, sizeof(*values)));
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::PrivateList(const ge::char_t* name, const float* values, size_t count)
{
    shim::AddPrivateAttr(*impl_, name, shim::ListAttr(values, count, sizeof(*values)));
    return *this;
}
}  // namespace gert
