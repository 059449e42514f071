#include "register/op_impl_registry.h"

namespace optiling {
struct ScaleCompileInfo {};

static ge::graphStatus Tiling4Scale(gert::TilingContext* context)
{
    const int64_t elements = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
    const int64_t rows = elements / context->GetInputShape(1)->GetStorageShape().GetShapeSize();
    context->SetBlockDim(rows < 8 ? 1 : 8);
    return context->GetRawTilingData()->Append(rows);
}

static ge::graphStatus Parse4Scale(gert::TilingParseContext*) { return ge::GRAPH_SUCCESS; }

IMPL_OP_OPTILING(Scale).Tiling(Tiling4Scale).TilingParse<ScaleCompileInfo>(Parse4Scale);
} // namespace optiling
