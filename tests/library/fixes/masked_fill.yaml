op: MaskedFill
socs: [ascend910b]
inputs:
  x:     {dtype: [float16, float32]}
  mask:  {dtype: bool}
  value: {dtype: x, numel: 1}
broadcast: {kind: numpy, of: [x, mask]}
outputs:
  y: {dtype: x}
aclnn:
  MaskedFillTensor: {params: {self: x, mask: mask, value: value, out: y}, inplace: self}
