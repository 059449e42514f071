#pragma once

#include "exe_graph/runtime/infer_datatype_context.h"
#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/infer_shape_range_context.h"
#include "exe_graph/runtime/tiling_context.h"
#include "exe_graph/runtime/tiling_parse_context.h"
#include "graph/ascend_string.h"

namespace shim {
struct OpImpl;
}

namespace gert {
enum TilingPlacement { TILING_ON_HOST = 0, TILING_ON_AICPU = 1 };

// Registrations of one type merge field by field; a null function never overwrites.
class OpImplRegisterV2 {
public:
    using InferShapeKernelFunc = uint32_t (*)(InferShapeContext*);
    using InferShapeRangeKernelFunc = uint32_t (*)(InferShapeRangeContext*);
    using InferDataTypeKernelFunc = uint32_t (*)(InferDataTypeContext*);
    using TilingKernelFunc = uint32_t (*)(TilingContext*);
    using TilingParseFunc = uint32_t (*)(TilingParseContext*);
    using CompileInfoCreatorFunc = void* (*)();
    using CompileInfoDeleterFunc = void (*)(void*);

    explicit OpImplRegisterV2(const ge::char_t* opType);
    OpImplRegisterV2& InferShape(InferShapeKernelFunc function);
    OpImplRegisterV2& InferShapeRange(InferShapeRangeKernelFunc function);
    OpImplRegisterV2& InferDataType(InferDataTypeKernelFunc function);
    OpImplRegisterV2& InferOutDataTypeSameWithFirstInput();
    OpImplRegisterV2& Tiling(TilingKernelFunc function, size_t maxTilingDataSize = 2048);
    template <typename T>
    OpImplRegisterV2& TilingParse(TilingParseFunc function)
    {
        return TilingParse(function, Create<T>, Delete<T>);
    }
    OpImplRegisterV2& InputsDataDependency(std::initializer_list<int32_t> inputs);
    OpImplRegisterV2& TilingInputsDataDependency(std::initializer_list<int32_t> inputs);
    OpImplRegisterV2& TilingInputsDataDependency(std::initializer_list<int32_t> inputs,
                                                 std::initializer_list<TilingPlacement> placements);
    OpImplRegisterV2& OutputShapeDependOnCompute(std::initializer_list<int32_t> outputs);
    OpImplRegisterV2& PrivateAttr(const ge::char_t* name);
    OpImplRegisterV2& PrivateAttr(const ge::char_t* name, int64_t value);
    OpImplRegisterV2& PrivateAttr(const ge::char_t* name, ge::float32_t value);
    OpImplRegisterV2& PrivateAttr(const ge::char_t* name, bool value);
    OpImplRegisterV2& PrivateAttr(const ge::char_t* name, const ge::char_t* value);
    // Takes a std::vector of int64_t or float, without the cost of including <vector>.
    template <typename Vector, typename = typename Vector::allocator_type>
    OpImplRegisterV2& PrivateAttr(const ge::char_t* name, const Vector& values)
    {
        return PrivateList(name, values.data(), values.size());
    }

private:
    template <typename T>
    static void* Create()
    {
        return new T();
    }
    template <typename T>
    static void Delete(void* info)
    {
        delete static_cast<T*>(info);
    }
    OpImplRegisterV2& TilingParse(TilingParseFunc function, CompileInfoCreatorFunc create,
                                  CompileInfoDeleterFunc destroy);
    OpImplRegisterV2& PrivateList(const ge::char_t* name, const int64_t* values, size_t count);
    OpImplRegisterV2& PrivateList(const ge::char_t* name, const float* values, size_t count);
    shim::OpImpl* impl_;
};
}  // namespace gert

#define SHIM_JOIN_EXPANDED(a, b) a##b
#define SHIM_JOIN(a, b) SHIM_JOIN_EXPANDED(a, b)
#define IMPL_OP(opType)                                                                                       \
    static gert::OpImplRegisterV2 __attribute__((unused)) SHIM_JOIN(op_impl_register_##opType, __COUNTER__) = \
        gert::OpImplRegisterV2(#opType)
// These two are not static, so a second one for the same type is a link error.
#define IMPL_OP_INFERSHAPE(opType) \
    gert::OpImplRegisterV2 op_impl_register_infershape_##opType = gert::OpImplRegisterV2(#opType)
#define IMPL_OP_OPTILING(opType) \
    gert::OpImplRegisterV2 op_impl_register_optiling_##opType = gert::OpImplRegisterV2(#opType)
