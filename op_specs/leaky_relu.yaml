op: LeakyRelu
summary: Keeps positive elements and scales the others by a slope.
socs: [ascend950]
inputs:
  x: {dtype: [bfloat16, float16, float32]}
attrs:
  negative_slope: {type: float, default: 0.0}
outputs:
  y: {dtype: x, shape: x.shape}
tiling: {kind: elementwise}
