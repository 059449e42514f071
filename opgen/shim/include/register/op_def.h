#pragma once

#include <vector>

#include "graph/operator_reg.h"
#include "register/op_impl_registry.h"

namespace shim {
struct ParamData;
struct AttrData;
struct ConfigData;
struct AICoreData;
struct DefData;

// A value whose type only the runtime knows.
template <typename T>
class Box {
public:
    Box();
    Box(const Box& other);
    Box& operator=(const Box& other);
    ~Box();
    T* operator->() const { return value_; }

private:
    T* value_;
};

// The runtime's way into the classes below, which have no public getters in CANN either.
struct DefAccess;
}  // namespace shim

namespace optiling {
using OP_CHECK_FUNC = ge::graphStatus (*)(const ge::Operator& op, ge::AscendString& result);
using PARAM_GENERALIZE_FUNC = ge::graphStatus (*)(const ge::Operator& op, const ge::AscendString& config,
                                                  ge::AscendString& result);

// The shim compiles no graphs, so it never calls these functions.
class OpCheckFuncHelper {
public:
    OpCheckFuncHelper(const ge::AscendString&, const ge::AscendString&, OP_CHECK_FUNC) {}
};
}  // namespace optiling

#define FUNC_CHECK_SUPPORTED "check_supported"
#define FUNC_OP_SELECT_FORMAT "op_select_format"

namespace ops {
enum Option { IGNORE = 0, OPTIONAL = 1, REQUIRED = 2, DYNAMIC = 3, VIRTUAL = 4 };
enum class DependScope : uint32_t { ALL = 0, TILING = 1, INVALID_SCOPE };
enum class FollowType : uint32_t { ALL = 0, DTYPE = 1, FORMAT = 2, SHAPE = 3, INVALID_TYPE };
enum class FormatCheckOption : uint32_t { DEFAULT = 0, STRICT = 1, MAX };
enum class CommentSection : uint32_t { CATEGORY, BRIEF, CONSTRAINTS, RESTRICTIONS, SEE, THIRDPARTYFWKCOMPAT };
enum class HcclServerType : uint32_t { AICPU = 0, AICORE = 1, CCU = 2, MAX };
enum class ScalarType : uint32_t { UINT64, INT64, UINT32, INT32, UINT16, INT16, UINT8, INT8, FLOAT32, FLOAT16 };

// Only the fact that an output is initialised is recorded, not the value.
struct ScalarVar {
    template <typename Number>
    ScalarVar(ScalarType, Number)
    {
    }
};

class OpParamDef {
public:
    explicit OpParamDef(const char* name);
    OpParamDef& ParamType(Option option);
    OpParamDef& DataType(std::vector<ge::DataType> column);
    OpParamDef& DataTypeList(std::vector<ge::DataType> choices);
    OpParamDef& Format(std::vector<ge::Format> column);
    OpParamDef& FormatList(std::vector<ge::Format> choices);
    OpParamDef& UnknownShapeFormat(std::vector<ge::Format> column);
    OpParamDef& DataTypeForBinQuery(std::vector<ge::DataType> column);
    OpParamDef& FormatForBinQuery(std::vector<ge::Format> column);
    OpParamDef& InitValue(uint64_t value);
    OpParamDef& InitValue(const ScalarVar& value);
    OpParamDef& InitValue(const std::vector<ScalarVar>& values);
    OpParamDef& ValueDepend(Option option);
    OpParamDef& ValueDepend(Option option, DependScope scope);
    OpParamDef& AutoContiguous();
    OpParamDef& IgnoreContiguous();
    OpParamDef& Scalar();
    OpParamDef& ScalarList();
    OpParamDef& To(ge::DataType type);
    OpParamDef& To(const char* name);
    OpParamDef& Follow(const char* name);
    OpParamDef& Follow(const char* name, FollowType type);
    OpParamDef& OutputShapeDependOnCompute();
    OpParamDef& Version(uint32_t version);
    OpParamDef& Comment(const char* comment);

private:
    friend struct shim::DefAccess;
    shim::Box<shim::ParamData> data_;
};

class OpAttrDef {
public:
    explicit OpAttrDef(const char* name);
    OpAttrDef& AttrType(Option option);
    OpAttrDef& Bool();
    OpAttrDef& Bool(bool value);
    OpAttrDef& Float();
    OpAttrDef& Float(float value);
    OpAttrDef& Int();
    OpAttrDef& Int(int64_t value);
    OpAttrDef& String();
    OpAttrDef& String(const char* value);
    OpAttrDef& ListBool();
    OpAttrDef& ListBool(std::vector<bool> value);
    OpAttrDef& ListFloat();
    OpAttrDef& ListFloat(std::vector<float> value);
    OpAttrDef& ListInt();
    OpAttrDef& ListInt(std::vector<int64_t> value);
    OpAttrDef& ListListInt();
    OpAttrDef& ListListInt(std::vector<std::vector<int64_t>> value);
    OpAttrDef& Version(uint32_t version);
    OpAttrDef& Comment(const char* comment);

private:
    friend struct shim::DefAccess;
    shim::Box<shim::AttrData> data_;
};

class OpAICoreConfig {
public:
    OpAICoreConfig() = default;
    OpAICoreConfig(const char* soc);
    OpParamDef& Input(const char* name);
    OpParamDef& Output(const char* name);
    OpAICoreConfig& DynamicCompileStaticFlag(bool flag);
    OpAICoreConfig& DynamicFormatFlag(bool flag);
    OpAICoreConfig& DynamicRankSupportFlag(bool flag);
    OpAICoreConfig& DynamicShapeSupportFlag(bool flag);
    OpAICoreConfig& NeedCheckSupportFlag(bool flag);
    OpAICoreConfig& PrecisionReduceFlag(bool flag);
    OpAICoreConfig& ExtendCfgInfo(const char* key, const char* value);

private:
    friend struct shim::DefAccess;
    shim::Box<shim::ConfigData> data_;
};

class OpAICoreDef {
public:
    OpAICoreDef& SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function);
    gert::OpImplRegisterV2::TilingKernelFunc& GetTiling();
    OpAICoreDef& SetCheckSupport(optiling::OP_CHECK_FUNC function);
    optiling::OP_CHECK_FUNC& GetCheckSupport();
    OpAICoreDef& SetOpSelectFormat(optiling::OP_CHECK_FUNC function);
    optiling::OP_CHECK_FUNC& GetOpSelectFormat();
    OpAICoreDef& SetParamGeneralize(optiling::PARAM_GENERALIZE_FUNC function);
    OpAICoreDef& SetOpSupportInfo(optiling::OP_CHECK_FUNC function);
    OpAICoreDef& SetOpSpecInfo(optiling::OP_CHECK_FUNC function);
    OpAICoreDef& LaunchWithZeroEleOutputTensors(bool flag);
    OpAICoreDef& AddConfig(const char* soc);
    OpAICoreDef& AddConfig(const char* soc, OpAICoreConfig& config);

private:
    friend struct shim::DefAccess;
    shim::Box<shim::AICoreData> data_;
};

// Of the sections for other engines, only the fact that a definition has one is recorded.
class OpAICPUDef {
public:
    OpAICPUDef& Engine(const char*) { return *this; }
    OpAICPUDef& FlagPartial(bool) { return *this; }
    OpAICPUDef& ComputeCost(const char*) { return *this; }
    OpAICPUDef& FlagAsync(bool) { return *this; }
    OpAICPUDef& OpKernelLib(const char*) { return *this; }
    OpAICPUDef& KernelSo(const char*) { return *this; }
    OpAICPUDef& FunctionName(const char*) { return *this; }
    OpAICPUDef& UserDefined(bool) { return *this; }
    OpAICPUDef& ExtendCfgInfo(const char*, const char*) { return *this; }
};
using OpHostCPUDef = OpAICPUDef;

class OpMC2Def {
public:
    OpMC2Def& HcclGroup(const char*) { return *this; }
    OpMC2Def& HcclGroup(std::vector<const char*>) { return *this; }
    void HcclServerType(enum HcclServerType, const char* = nullptr) {}
};

class OpDef {
public:
    explicit OpDef(const char* type);
    OpParamDef& Input(const char* name);
    OpParamDef& Output(const char* name);
    OpAttrDef& Attr(const char* name);
    OpAICoreDef& AICore();
    OpAICPUDef& AICPU();
    OpHostCPUDef& HostCPU();
    OpMC2Def& MC2();
    OpDef& Comment(CommentSection section, const char* comment);
    OpDef& FormatMatchMode(FormatCheckOption option);
    OpDef& EnableFallBack();
    OpDef& SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc function);
    OpDef& SetInferShapeRange(gert::OpImplRegisterV2::InferShapeRangeKernelFunc function);
    OpDef& SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc function);
    gert::OpImplRegisterV2::InferShapeKernelFunc& GetInferShape();
    gert::OpImplRegisterV2::InferShapeRangeKernelFunc& GetInferShapeRange();
    gert::OpImplRegisterV2::InferDataTypeKernelFunc& GetInferDataType();

private:
    friend struct shim::DefAccess;
    shim::Box<shim::DefData> data_;
};
}  // namespace ops
