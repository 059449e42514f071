op: Joined
socs: [ascend910b]
inputs:
  x: {list: {max: 32}, dtype: [float16, float32, bfloat16, int32], rank: {min: 1, max: 8}}
attrs:
  dim: {type: int}
outputs:
  y: {dtype: x, shape: "concat(x, dim)"}
tiling: {kind: concat, axis: dim}
