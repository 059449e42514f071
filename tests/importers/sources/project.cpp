// As in an msopgen project, the tiling function shares the file. So does a second operator.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"

namespace optiling {
BEGIN_TILING_DATA_DEF(Sizes)
TILING_DATA_FIELD_DEF(uint32_t, total);
END_TILING_DATA_DEF;

static ge::graphStatus Tile(gert::TilingContext* context)
{
    Sizes sizes;
    sizes.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
    return ge::GRAPH_SUCCESS;
}
}  // namespace optiling

#define COPYING(Type)                                                     \
    struct Type : OpDef {                                                 \
        explicit Type(const char* name) : OpDef(name)                     \
        {                                                                 \
            Input("x").DataType({ELEMENT}).AutoContiguous();              \
            Output("y").Follow("x");                                      \
            AICore().SetTiling(optiling::Tile).AddConfig("ascend910b");   \
        }                                                                 \
    };                                                                    \
    OP_ADD(Type)

namespace ops {
COPYING(FirstCopy);
COPYING(SecondCopy);
}  // namespace ops
