// Columns built by a loop, a chip with its own operands, and every type of attr.
#include "register/op_def_registry.h"

namespace ops {
static std::vector<ge::DataType> Repeated(std::vector<ge::DataType> types, int times)
{
    std::vector<ge::DataType> all;
    while (times-- > 0) {
        all.insert(all.end(), types.begin(), types.end());
    }
    return all;
}

class Blend : public OpDef {
public:
    explicit Blend(const char* name) : OpDef(name)
    {
        const auto floats = Repeated({ge::DT_FLOAT16, ge::DT_FLOAT}, 2);
        Input("x").ParamType(DYNAMIC).DataType(floats).AutoContiguous();
        Input("axis").DataType({ge::DT_INT32, ge::DT_INT32, ge::DT_INT64, ge::DT_INT64}).ValueDepend(OPTIONAL);
        Input("bias").ParamType(OPTIONAL).DataType(floats).IgnoreContiguous();
        Output("y").DataType(floats);
        Attr("count").Int();
        Attr("epsilon").AttrType(OPTIONAL).Float(1e-6f);
        Attr("mode").AttrType(OPTIONAL).String("no");
        Attr("exact").AttrType(OPTIONAL).Bool(true);
        Attr("pads").AttrType(OPTIONAL).ListInt({0, -1});
        Attr("grid").AttrType(OPTIONAL).ListListInt({{1}, {2, 3}});
        AICore().AddConfig("ascend910b").AddConfig("ascend910_93");

        OpAICoreConfig small("ascend310p");
        small.Input("x").ParamType(DYNAMIC).DataType({ge::DT_FLOAT16}).AutoContiguous();
        small.Input("axis").DataType({ge::DT_INT32});
        small.Input("bias").ParamType(OPTIONAL).DataType({ge::DT_FLOAT16}).IgnoreContiguous();
        small.Output("y").DataType({ge::DT_FLOAT16});
        small.DynamicFormatFlag(false).ExtendCfgInfo("opFile.value", "blend_small");
        AICore().AddConfig("ascend310p", small);
    }
};
OP_ADD(Blend);
}  // namespace ops
