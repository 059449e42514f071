op: InplaceUpdate
socs: [ascend950]
inputs:
  x:       {dtype: [float16, float32], shape: [_, "*row"]}
  indices: {dtype: int32, shape: [N]}
  v:       {dtype: x, shape: [N, "*row"]}
outputs:
  y: {dtype: x, shape: x.shape}
