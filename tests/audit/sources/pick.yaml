op: Pick
socs: [ascend910b, ascend950]
inputs:
  x: {dtype: [float16, float32], rank: {min: 1, max: 4}}
  mask: {dtype: bool, shape: x.shape}
attrs:
  step: {type: int, default: 1, min: 1, max: 8}
outputs:
  y: {dtype: x, shape: x.shape}
aclnn:
  Pick: {params: {self: x, mask: mask, step: step, out: y}}
