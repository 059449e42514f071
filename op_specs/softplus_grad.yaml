op: SoftplusGrad
summary: Gradient of softplus, which is gradients * sigmoid(features).
socs: [ascend950]
inputs:
  gradients: {dtype: [bfloat16, float16, float32], rank: {max: 8}}
  features:  {dtype: gradients, rank: {max: 8}}
broadcast: {kind: numpy}
outputs:
  backprops: {dtype: gradients}
tiling: {kind: broadcast}
