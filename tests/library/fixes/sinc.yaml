op: Sinc
socs: [ascend910b]
inputs:
  x: {dtype: [float16, float32]}
outputs:
  y: {dtype: x, shape: x.shape}
aclnn:
  Sinc: {params: {self: x, out: y}, inplace: self}
