op: Sigmoid
summary: Element-wise logistic function.
socs: [ascend950, ascend910b]
inputs:
  x: {dtype: &floats [float16, bfloat16, float32]}
outputs:
  y: {dtype: x, shape: x.shape}
tiling: {kind: elementwise}
aclnn:
  Sigmoid:
    params:
      self: {like: x, dtype: [float16, bfloat16, float32, int8, int16, int32, int64, uint8, bool], rank: {max: 8}}
      out:  {like: y, dtype: *floats}
    run: {out: "Sigmoid(self if self.dtype in [float16, bfloat16, float32] else cast(self, out.dtype))"}
    inplace: self
