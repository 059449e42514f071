op: GeluV2
summary: Element-wise Gaussian error linear unit, exact or by its tanh approximation.
socs: [ascend950]
inputs:
  x: {dtype: [bfloat16, float16, float32]}
attrs:
  approximate: {type: string, default: none, one_of: [none, tanh]}
outputs:
  y: {dtype: x, shape: x.shape}
tiling: {kind: elementwise}
