op: Negate
socs: [ascend910b]
inputs:
  x: {dtype: [float16, float32, bfloat16, int32], rank: {max: 8}}
outputs:
  y: {dtype: x, shape: x.shape}
tiling: {kind: elementwise}
