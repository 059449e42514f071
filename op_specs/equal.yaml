op: Equal
summary: Element-wise test of two tensors for equality.
socs: [ascend950]
inputs:
  x1: {dtype: [bfloat16, float16, float32, float64, int8, uint8, int32, int64, uint64, bool]}
  x2: {dtype: x1}
broadcast: {kind: numpy}
outputs:
  y: {dtype: bool}
tiling: {kind: broadcast}
