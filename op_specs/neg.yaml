op: Neg
summary: Element-wise negation.
socs: [ascend910b, ascend950, ascend310p]
inputs:
  x:
    dtype:
      default:    [bfloat16, float16, float32, int8, int32, int64]
      ascend310p: [float16, float32, int8, int32]
outputs:
  y: {dtype: x, shape: x.shape}
tiling: {kind: elementwise}
aclnn:
  Neg:
    params:
      self: {like: x, rank: {max: 8}}
      out:
        like: y
        dtype:
          default:    [bfloat16, float16, float32, float64, int8, int32, int64, complex64, complex128]
          ascend310p: [float16, float32, float64, int8, int32, int64, complex64, complex128]
    inplace: self
    checks: [{id: out_dtype, require: "can_cast(self, out)"}]
    run: {out: "Neg(self)"}
