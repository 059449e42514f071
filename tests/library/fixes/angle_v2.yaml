op: AngleV2
socs: [ascend950]
inputs:
  x: {dtype: [float32, complex64], rank: {max: 8}}
outputs:
  y: {dtype: float32, shape: x.shape}
