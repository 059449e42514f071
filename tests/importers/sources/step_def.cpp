// Lists that stand for their product, outputs that follow an input, and an update in place.
#include "register/op_def_registry.h"

namespace ops {
class Step : public OpDef {
public:
    explicit Step(const char* name) : OpDef(name)
    {
        Input("var").DataTypeList({ge::DT_FLOAT, ge::DT_BF16}).FormatList({ge::FORMAT_ND, ge::FORMAT_NC1HWC0});
        Input("rate").DataTypeList({ge::DT_FLOAT}).Scalar();
        Input("rate").Format({ge::FORMAT_NHWC}).UnknownShapeFormat({ge::FORMAT_NHWC});
        Output("var").Follow("var");
        Output("before").Follow("var");
        Output("trace").ParamType(OPTIONAL).DataTypeList({ge::DT_INT32});
        AICore().AddConfig("ascend910b");
    }
};
OP_ADD(Step);
}  // namespace ops
