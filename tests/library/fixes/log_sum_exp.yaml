op: LogSumExp
socs: [ascend910b]
inputs:
  x: {dtype: [float16, float32]}
attrs:
  axes:      {type: int, list: true}
  keep_dims: {type: bool}
outputs:
  y: {dtype: x, shape: "reduce(x, axes, keep_dims)"}
aclnn:
  LogSumExp: {params: {self: x, dim: axes, keepDim: keep_dims, out: y}}
