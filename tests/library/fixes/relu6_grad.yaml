op: Relu6Grad
socs: [ascend950]
inputs:
  gradients: {dtype: [float16, float32], rank: {max: 8}}
  features:  {dtype: gradients, rank: {max: 8}}
broadcast: {kind: numpy}
outputs:
  backprops: {dtype: gradients}
