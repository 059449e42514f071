op: Larger
socs: [ascend910b]
inputs:
  x1: {dtype: [float16, float32, bfloat16, int32], rank: {max: 8}}
  x2: {dtype: x1, rank: {max: 8}}
broadcast: {kind: numpy}
outputs:
  y: {dtype: x1}
tiling: {kind: broadcast}
