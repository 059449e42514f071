op: Square
summary: Element-wise square.
socs: [ascend910b, ascend950]
inputs:
  x: {dtype: [bfloat16, float16, float32, int32, int64]}
outputs:
  y: {dtype: x, shape: x.shape}
tiling: {kind: elementwise}
aclnn:
  Square:
    params:
      self: {like: x, rank: {max: 8}}
      out:  {like: y, format: self}
