op: Sqrt
summary: Element-wise square root.
socs: [ascend910b, ascend950]
inputs:
  x: {dtype: [float16, bfloat16, float32]}
outputs:
  y: {dtype: x, shape: x.shape}
tiling: {kind: elementwise}
aclnn:
  Sqrt:
    params:
      self: {like: x, dtype: [float16, bfloat16, float32, int8, int16, int32, int64, uint8, bool], rank: {max: 8}}
      out:  {like: y, dtype: [float16, bfloat16, float32, float64, complex64, complex128]}
    inplace: self
    checks:
      - {id: int64_precision, require: "out.dtype not in [float64, complex128]", when: "self.dtype == int64",
         message: "a {out.dtype} root of int64 needs a float64 kernel"}
    run: {out: "Sqrt(self if self.dtype in [float16, bfloat16] else cast(self, float32))"}
