op: Cumprod
socs: [ascend910b]
inputs:
  x: {dtype: &floats [float16, float32]}
attrs:
  dim: {type: int, min: -x.rank, max: x.rank - 1}
outputs:
  y: {dtype: x, shape: x.shape}
aclnn:
  Cumprod:
    params: {input: x, dim: dim, dtype: {type: dtype, one_of: *floats}, out: {like: y, dtype: dtype}}
    run: {out: "Cumprod(cast(input, dtype), dim)"}
