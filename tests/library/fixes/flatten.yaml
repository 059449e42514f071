op: Flatten
socs: [ascend910b]
inputs:
  x: {dtype: [float16, float32]}
attrs:
  axis: {type: int, min: 0, max: x.rank}
outputs:
  y: {dtype: x, shape: ["prod(x.shape[:axis])", "prod(x.shape[axis:])"]}
aclnn:
  Flatten: {params: {self: x, axis: axis, out: y}}
