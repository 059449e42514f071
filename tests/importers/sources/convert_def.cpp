// Rows that follow no rule, and calls that a spec cannot carry. `Repeated` is also a name in blend_def.cpp.
#include "register/op_def_registry.h"

namespace ops {
static ge::graphStatus Repeated(const ge::Operator& op, ge::AscendString&)
{
    return op.GetInputDesc("x").GetShape().GetDimNum() > 1 ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

class Convert : public OpDef {
public:
    explicit Convert(const char* name) : OpDef(name)
    {
        Input("x").DataType({ge::DT_FLOAT, ge::DT_FLOAT, ge::DT_INT8}).Format({nd, nd, ge::FORMAT_FRACTAL_NZ_C0_2});
        Output("y").DataType({ge::DT_FLOAT16, ge::DT_BF16, ge::DT_INT32}).Format({nd, nd, nd}).InitValue(0);
        OpAICoreConfig config;
        config.DynamicCompileStaticFlag(true).DynamicFormatFlag(true).DynamicRankSupportFlag(true);
        config.DynamicShapeSupportFlag(true).NeedCheckSupportFlag(true);
        AICore().SetCheckSupport(Repeated).AddConfig("ascend950", config).AddConfig("ascend031");
        AICPU().UserDefined(true);
    }

private:
    const ge::Format nd = ge::FORMAT_ND;
};
OP_ADD(Convert);
}  // namespace ops
