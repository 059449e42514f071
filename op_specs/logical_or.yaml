op: LogicalOr
summary: Element-wise logical or of two tensors.
socs: [ascend910b, ascend910_93, ascend950, ascend910, ascend310p]
inputs:
  x1:
    dtype: {default: bool, ascend950: [bool, int8, uint8, int16, int32, int64, float16, bfloat16, float32]}
    rank: {max: 8}
  x2: {dtype: x1, rank: {max: 8}}
broadcast: {kind: numpy}
outputs:
  y: {dtype: bool}
tiling: {kind: broadcast}
