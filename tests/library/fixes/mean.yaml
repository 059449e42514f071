op: Mean
socs: [ascend910b]
inputs:
  x: {dtype: &floats [float16, float32]}
attrs:
  axes:      {type: int, list: true}
  keep_dims: {type: bool}
outputs:
  y: {dtype: x, shape: "reduce(x, axes, keep_dims)"}
aclnn:
  Mean:
    params:
      self: x
      dim: axes
      keepDim: keep_dims
      dtype: {type: dtype, one_of: *floats}
      out: {like: y, dtype: dtype}
    run: {out: "Mean(cast(self, dtype), dim, keepDim)"}
