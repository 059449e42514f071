// The methods that a definition calls. They only take notes; definition.cpp draws the conclusions.
#include "definition.h"

namespace shim {
template <typename T>
Box<T>::Box() : value_(new T)
{
}
template <typename T>
Box<T>::Box(const Box& other) : value_(new T(*other.value_))
{
}
template <typename T>
Box<T>& Box<T>::operator=(const Box& other)
{
    *value_ = *other.value_;
    return *this;
}
template <typename T>
Box<T>::~Box()
{
    delete value_;
}

template class Box<ParamData>;
template class Box<AttrData>;
template class Box<ConfigData>;
template class Box<AICoreData>;
template class Box<DefData>;

void Settings::Set(const std::string& key, const std::string& value)
{
    for (Entry& entry : entries) {
        if (entry.key == key) {
            entry.value = value;
            return;
        }
    }
    entries.push_back({key, value});
}
}  // namespace shim

namespace ops {
namespace {
using shim::DefAccess;
using shim::Json;

const char* Spelled(bool flag) { return flag ? "true" : "false"; }

template <typename Def>
Def& Note(Def* def, const char* key, const Json& value)
{
    DefAccess::Of(*def).extras.Set(key, value.text);
    return *def;
}

template <typename Enum>
OpParamDef& Choose(OpParamDef* def, std::vector<int64_t>& codes, const std::vector<Enum>& values)
{
    codes.clear();
    for (const Enum value : values) {
        codes.push_back(value);
    }
    return *def;
}

OpAttrDef& Typed(OpAttrDef* def, const char* type)
{
    DefAccess::Of(*def).type = type;
    return *def;
}
}  // namespace

OpParamDef::OpParamDef(const char* name) { data_->name = name; }
OpParamDef& OpParamDef::ParamType(Option option)
{
    data_->option = option;
    return *this;
}
OpParamDef& OpParamDef::DataType(std::vector<ge::DataType> column)
{
    return Choose(this, data_->dtypes.column, column);
}
OpParamDef& OpParamDef::DataTypeList(std::vector<ge::DataType> choices)
{
    return Choose(this, data_->dtypes.list, choices);
}
OpParamDef& OpParamDef::Format(std::vector<ge::Format> column) { return Choose(this, data_->formats.column, column); }
OpParamDef& OpParamDef::FormatList(std::vector<ge::Format> choices)
{
    return Choose(this, data_->formats.list, choices);
}
OpParamDef& OpParamDef::UnknownShapeFormat(std::vector<ge::Format> column)
{
    return Note(this, "unknown_shape_formats", Json().Ints(column));
}
OpParamDef& OpParamDef::DataTypeForBinQuery(std::vector<ge::DataType>)
{
    return Note(this, "data_type_for_bin_query", Json().Bool(true));
}
OpParamDef& OpParamDef::FormatForBinQuery(std::vector<ge::Format>)
{
    return Note(this, "format_for_bin_query", Json().Bool(true));
}
OpParamDef& OpParamDef::InitValue(uint64_t) { return Note(this, "init_value", Json().Bool(true)); }
OpParamDef& OpParamDef::InitValue(const ScalarVar&) { return InitValue(0); }
OpParamDef& OpParamDef::InitValue(const std::vector<ScalarVar>&) { return InitValue(0); }
OpParamDef& OpParamDef::ValueDepend(Option option) { return ValueDepend(option, DependScope::ALL); }

OpParamDef& OpParamDef::ValueDepend(Option option, DependScope scope)
{
    if (option != REQUIRED && option != OPTIONAL) {
        return *this;
    }
    data_->alwaysNd = true;
    Note(this, "value_depend", Json().Text(option == REQUIRED ? "required" : "optional"));
    return Note(this, "depend_scope", Json().Text(scope == DependScope::TILING ? "tiling" : "all"));
}

OpParamDef& OpParamDef::AutoContiguous() { return Note(this, "auto_contiguous", Json().Bool(true)); }
OpParamDef& OpParamDef::IgnoreContiguous() { return Note(this, "ignore_contiguous", Json().Bool(true)); }
OpParamDef& OpParamDef::Scalar()
{
    data_->alwaysNd = true;
    return Note(this, "scalar", Json().Bool(true));
}
OpParamDef& OpParamDef::ScalarList()
{
    data_->alwaysNd = true;
    return Note(this, "scalar_list", Json().Bool(true));
}

OpParamDef& OpParamDef::To(ge::DataType type)
{
    data_->dtypes = {{}, {type}, ""};
    return Note(this, "to_dtype", Json().Ints(data_->dtypes.list));
}

OpParamDef& OpParamDef::To(const char* name)
{
    data_->dtypes = {{}, {}, name};
    return Note(this, "to", Json().Text(name));
}

OpParamDef& OpParamDef::Follow(const char* name) { return Follow(name, FollowType::ALL); }

OpParamDef& OpParamDef::Follow(const char* name, FollowType type)
{
    if (type == FollowType::ALL || type == FollowType::DTYPE) {
        data_->dtypes.follows = name;
        Note(this, "follow_dtype", Json().Text(name));
    }
    if (type == FollowType::ALL || type == FollowType::FORMAT) {
        data_->formats.follows = name;
        Note(this, "follow_format", Json().Text(name));
    }
    return type == FollowType::ALL || type == FollowType::SHAPE ? Note(this, "follow_shape", Json().Text(name)) : *this;
}

OpParamDef& OpParamDef::OutputShapeDependOnCompute()
{
    return Note(this, "shape_depends_on_compute", Json().Bool(true));
}
OpParamDef& OpParamDef::Version(uint32_t version) { return Note(this, "version", Json().Int(version)); }
OpParamDef& OpParamDef::Comment(const char* comment) { return Note(this, "comment", Json().Text(comment)); }

OpAttrDef::OpAttrDef(const char* name) { data_->name = name; }
OpAttrDef& OpAttrDef::AttrType(Option option)
{
    data_->required = data_->required && option != OPTIONAL;
    return *this;
}
OpAttrDef& OpAttrDef::Bool() { return Typed(this, "bool"); }
OpAttrDef& OpAttrDef::Float() { return Typed(this, "float"); }
OpAttrDef& OpAttrDef::Int() { return Typed(this, "int"); }
OpAttrDef& OpAttrDef::String() { return Typed(this, "string"); }
OpAttrDef& OpAttrDef::ListBool() { return Typed(this, "list_bool"); }
OpAttrDef& OpAttrDef::ListFloat() { return Typed(this, "list_float"); }
OpAttrDef& OpAttrDef::ListInt() { return Typed(this, "list_int"); }
OpAttrDef& OpAttrDef::ListListInt() { return Typed(this, "list_list_int"); }
OpAttrDef& OpAttrDef::Bool(bool value) { return Note(&Bool(), "default", Json().Bool(value)); }
OpAttrDef& OpAttrDef::Float(float value) { return Note(&Float(), "default", Json().Float(value)); }
OpAttrDef& OpAttrDef::Int(int64_t value) { return Note(&Int(), "default", Json().Int(value)); }
OpAttrDef& OpAttrDef::String(const char* value) { return Note(&String(), "default", Json().Text(value)); }
OpAttrDef& OpAttrDef::ListInt(std::vector<int64_t> value) { return Note(&ListInt(), "default", Json().Ints(value)); }

OpAttrDef& OpAttrDef::ListBool(std::vector<bool> value)
{
    return Note(&ListBool(), "default", Json().List(value, &Json::Bool));
}

OpAttrDef& OpAttrDef::ListFloat(std::vector<float> value)
{
    return Note(&ListFloat(), "default", Json().List(value, &Json::Float));
}

OpAttrDef& OpAttrDef::ListListInt(std::vector<std::vector<int64_t>> value)
{
    Json items;
    items.Open('[');
    for (const auto& item : value) {
        items.Ints(item);
    }
    return Note(&ListListInt(), "default", items.Close(']'));
}

OpAttrDef& OpAttrDef::Version(uint32_t version) { return Note(this, "version", Json().Int(version)); }
OpAttrDef& OpAttrDef::Comment(const char* comment) { return Note(this, "comment", Json().Text(comment)); }

OpAICoreConfig::OpAICoreConfig(const char*)
{
    DynamicCompileStaticFlag(true).DynamicFormatFlag(true).DynamicRankSupportFlag(true);
    DynamicShapeSupportFlag(true).NeedCheckSupportFlag(false).PrecisionReduceFlag(true);
}
OpParamDef& OpAICoreConfig::Input(const char* name) { return shim::Named(data_->inputs, name); }
OpParamDef& OpAICoreConfig::Output(const char* name) { return shim::Named(data_->outputs, name); }
OpAICoreConfig& OpAICoreConfig::DynamicCompileStaticFlag(bool flag)
{
    return ExtendCfgInfo("dynamicCompileStatic.flag", Spelled(flag));
}
OpAICoreConfig& OpAICoreConfig::DynamicFormatFlag(bool flag)
{
    return ExtendCfgInfo("dynamicFormat.flag", Spelled(flag));
}
OpAICoreConfig& OpAICoreConfig::DynamicRankSupportFlag(bool flag)
{
    return ExtendCfgInfo("dynamicRankSupport.flag", Spelled(flag));
}
OpAICoreConfig& OpAICoreConfig::DynamicShapeSupportFlag(bool flag)
{
    return ExtendCfgInfo("dynamicShapeSupport.flag", Spelled(flag));
}
OpAICoreConfig& OpAICoreConfig::NeedCheckSupportFlag(bool flag)
{
    return ExtendCfgInfo("needCheckSupport.flag", Spelled(flag));
}
OpAICoreConfig& OpAICoreConfig::PrecisionReduceFlag(bool flag)
{
    return ExtendCfgInfo("precision_reduce.flag", Spelled(flag));
}
OpAICoreConfig& OpAICoreConfig::ExtendCfgInfo(const char* key, const char* value)
{
    data_->settings.Set(key, value);
    return *this;
}

OpAICoreDef& OpAICoreDef::SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function)
{
    data_->tiling = function;
    return Note(this, "set_tiling", Json().Bool(true));
}
gert::OpImplRegisterV2::TilingKernelFunc& OpAICoreDef::GetTiling() { return data_->tiling; }
OpAICoreDef& OpAICoreDef::SetCheckSupport(optiling::OP_CHECK_FUNC function)
{
    data_->checkSupport = function;
    return Note(this, "set_check_support", Json().Bool(true));
}
optiling::OP_CHECK_FUNC& OpAICoreDef::GetCheckSupport() { return data_->checkSupport; }
OpAICoreDef& OpAICoreDef::SetOpSelectFormat(optiling::OP_CHECK_FUNC function)
{
    data_->selectFormat = function;
    return Note(this, "set_op_select_format", Json().Bool(true));
}
optiling::OP_CHECK_FUNC& OpAICoreDef::GetOpSelectFormat() { return data_->selectFormat; }
OpAICoreDef& OpAICoreDef::SetParamGeneralize(optiling::PARAM_GENERALIZE_FUNC)
{
    return Note(this, "set_param_generalize", Json().Bool(true));
}
OpAICoreDef& OpAICoreDef::SetOpSupportInfo(optiling::OP_CHECK_FUNC)
{
    return Note(this, "set_op_support_info", Json().Bool(true));
}
OpAICoreDef& OpAICoreDef::SetOpSpecInfo(optiling::OP_CHECK_FUNC)
{
    return Note(this, "set_op_spec_info", Json().Bool(true));
}
OpAICoreDef& OpAICoreDef::LaunchWithZeroEleOutputTensors(bool)
{
    return Note(this, "launch_with_zero_ele_output_tensors", Json().Bool(true));
}

OpAICoreDef& OpAICoreDef::AddConfig(const char* soc)
{
    OpAICoreConfig config(soc);
    return AddConfig(soc, config);
}

OpAICoreDef& OpAICoreDef::AddConfig(const char* soc, OpAICoreConfig& config)
{
    OpAICoreConfig copy = config;
    DefAccess::Of(copy).soc = soc;
    for (OpAICoreConfig& earlier : data_->configs) {
        if (DefAccess::Of(earlier).soc == soc) {
            earlier = copy;
            return *this;
        }
    }
    data_->configs.push_back(copy);
    return *this;
}

OpDef::OpDef(const char* type) { data_->type = type; }
OpDef& OpDef::FormatMatchMode(FormatCheckOption) { return Note(this, "format_match_mode", Json().Bool(true)); }
OpDef& OpDef::EnableFallBack() { return Note(this, "enable_fall_back", Json().Bool(true)); }
OpParamDef& OpDef::Input(const char* name) { return shim::Named(data_->inputs, name); }
OpParamDef& OpDef::Output(const char* name) { return shim::Named(data_->outputs, name); }
OpAttrDef& OpDef::Attr(const char* name) { return shim::Named(data_->attrs, name); }
OpAICoreDef& OpDef::AICore() { return data_->aiCore; }
OpAICPUDef& OpDef::AICPU() { return Note(this, "aicpu", Json().Bool(true)).data_->cpu; }
OpHostCPUDef& OpDef::HostCPU() { return Note(this, "host_cpu", Json().Bool(true)).data_->cpu; }
OpMC2Def& OpDef::MC2() { return Note(this, "mc2", Json().Bool(true)).data_->mc2; }
OpDef& OpDef::Comment(CommentSection, const char*) { return Note(this, "section_comment", Json().Bool(true)); }
OpDef& OpDef::SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc function)
{
    data_->inferShape = function;
    return Note(this, "set_infer_shape", Json().Bool(true));
}
OpDef& OpDef::SetInferShapeRange(gert::OpImplRegisterV2::InferShapeRangeKernelFunc function)
{
    data_->inferShapeRange = function;
    return Note(this, "set_infer_shape_range", Json().Bool(true));
}
OpDef& OpDef::SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc function)
{
    data_->inferDataType = function;
    return Note(this, "set_infer_data_type", Json().Bool(true));
}
gert::OpImplRegisterV2::InferShapeKernelFunc& OpDef::GetInferShape() { return data_->inferShape; }
gert::OpImplRegisterV2::InferShapeRangeKernelFunc& OpDef::GetInferShapeRange() { return data_->inferShapeRange; }
gert::OpImplRegisterV2::InferDataTypeKernelFunc& OpDef::GetInferDataType() { return data_->inferDataType; }
}  // namespace ops
