op: SoftmaxGrad
socs: [ascend950]
inputs:
  grad:    {dtype: [float16, float32]}
  softmax: {dtype: grad}
attrs:
  dim: {type: int, min: -grad.rank, max: grad.rank - 1}
broadcast: {kind: none}
outputs:
  y: {dtype: grad}
aclnn:
  SoftmaxBackward: {params: {gradOutput: grad, output: softmax, dim: dim, out: y}}
