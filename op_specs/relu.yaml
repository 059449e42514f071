op: Relu
summary: Replaces negative elements with zero.
socs: [ascend950, ascend910b]
inputs:
  x: {dtype: [bfloat16, float16, float32, int8, int32, int64]}
outputs:
  y: {dtype: x, shape: x.shape}
tiling: {kind: elementwise}
aclnn:
  Relu:
    params:
      self: {like: x, dtype: [bfloat16, float16, float32, int8, int32, int64, uint8], rank: {max: 8}}
      out:  {like: y, ctype: "const aclTensor*"}
    run: {out: "self if self.dtype == uint8 else Relu(self)"}
    inplace: self
