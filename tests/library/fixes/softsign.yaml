op: Softsign
socs: [ascend950]
inputs:
  x: {dtype: [float16, float32], rank: {max: 8}}
outputs:
  y: {dtype: x, shape: x.shape}
tiling: {kind: elementwise}
