op: Exp
summary: Element-wise base ** (scale * x + shift).
socs: [ascend910b, ascend950]
inputs:
  x: {dtype: [bfloat16, float16, float32]}
attrs:
  base:  {type: float, default: -1.0}
  scale: {type: float, default: 1.0}
  shift: {type: float, default: 0.0}
checks:
  - {id: base_range, require: "base > 0.0 or base == -1.0", message: "base ({base}) must be positive, or -1 for e"}
outputs:
  y: {dtype: x, shape: x.shape}
tiling: {kind: elementwise}
aclnn:
  Exp:
    params:
      self: {like: x, dtype: [bfloat16, float16, float32, int64, bool], rank: {max: 8}}
      out:  {like: y, dtype: [bfloat16, float16, float32, float64, complex64, complex128]}
    inplace: self
    run: {out: "Exp(cast(self, float32) if self.dtype in [int64, bool] else self)"}
