op: FloorMod
summary: Element-wise remainder of x1 / x2, with the sign of x2.
socs: [ascend950]
inputs:
  x1: {dtype: [bfloat16, float16, float32, int32, int64]}
  x2: {dtype: x1}
broadcast: {kind: numpy}
outputs:
  y: {dtype: x1}
tiling: {kind: broadcast}
