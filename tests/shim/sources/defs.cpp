#include "register/op_def_registry.h"

namespace ge {
REG_OP(Join)
    .DYNAMIC_INPUT(x, TensorType({DT_FLOAT}))
    .OPTIONAL_INPUT(bias, TensorType({DT_FLOAT}))
    .OUTPUT(y, TensorType({DT_FLOAT}))
    .ATTR(axes, ListInt, {0, 1})
    .ATTR(mode, String, "sum")
    .REQUIRED_ATTR(scale, Float)
    .OP_END_FACTORY_REG(Join)
}

namespace ops {
class Join : public OpDef {
public:
    explicit Join(const char* name) : OpDef(name)
    {
        Input("x").ParamType(DYNAMIC).DataType({ge::DT_FLOAT, ge::DT_INT32}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
        Input("bias").ParamType(OPTIONAL).DataType({ge::DT_FLOAT16, ge::DT_INT32});
        Output("y").Follow("x");
        Attr("scale").Float();
        Attr("epsilon").AttrType(OPTIONAL).Float(1e-5f);
        Attr("mode").AttrType(OPTIONAL).String("a\"b");
        Attr("pads").AttrType(OPTIONAL).ListListInt({{1, 2}, {}});
        Attr("gains").AttrType(OPTIONAL).ListFloat({0.1f, 2});
        Attr("flags").AttrType(OPTIONAL).ListBool({true, false});
        AICore().AddConfig("ascend910b");
        OpAICoreConfig narrow;
        narrow.ExtendCfgInfo("opFile.value", "join");
        narrow.Input("x").ParamType(DYNAMIC).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        narrow.Input("bias").DataType({ge::DT_FLOAT});
        AICore().AddConfig("ascend310p", narrow);
        OpAICoreConfig ragged;
        ragged.Input("bias").DataType({ge::DT_FLOAT});
        AICore().AddConfig("ascend910", ragged);
    }
};
OP_ADD(Join);

class Crossed : public OpDef {
public:
    explicit Crossed(const char* name) : OpDef(name)
    {
        Input("x").DataTypeList({ge::DT_FLOAT, ge::DT_INT8}).FormatList({ge::FORMAT_ND, ge::FORMAT_FRACTAL_NZ});
        Input("axis").DataTypeList({ge::DT_INT64}).ValueDepend(REQUIRED, DependScope::TILING);
        Output("y").Follow("x", FollowType::DTYPE);
        AICore().AddConfig("ascend910b");
    }
};
OP_ADD(Crossed);
}  // namespace ops
