op: ArgMaxWithValue
summary: The largest element along one axis, and its position.
socs: [ascend910b, ascend950]
inputs:
  x:
    dtype:
      ascend910b: [float16, bfloat16, float32, int64]
      ascend950:  [float16, bfloat16, float32, int64, int32]
attrs:
  dimension:    {type: int}
  keep_dims:    {type: bool, default: false}
  indice_dtype: {type: dtype, default: int32, one_of: [int32, int64]}
checks:
  - {id: has_maximum, require: "x.numel > 0 or values.numel == 0", at: [tiling, aclnn],
     message: "axis {dimension} of {x.shape} is empty, so it has no maximum"}
outputs:
  indice: {dtype: indice_dtype, shape: &reduced "reduce(x, [dimension], keep_dims)"}
  values: {dtype: x, shape: *reduced}
tiling: {kind: reduce, axis: dimension}
aclnn:
  MaxDim:
    params:
      self:
        like: x
        dtype:
          ascend910b: [float16, bfloat16, float32, int64, bool]
          ascend950:  [float16, bfloat16, float32, int64, bool, int32]
      dim: dimension
      keepdim: keep_dims
      out: {like: values, shape: "out.shape if out.numel == prod(kept) == 1 else kept"}
      indices:
        like: indice
        shape: "indices.shape if indices.numel == prod(kept) == 1 else kept"
        dtype: [int32, int64, int8, int16, uint8, uint16, uint32, uint64, bool,
                float16, bfloat16, float32, float64, complex64, complex128]
    let:
      kept: "reduce(self, [dim], keepdim)"   # a result of one element may be given any rank
      I: "int64 if soc == 'ascend950' and indices.dtype != int32 else int32"
      found: "ArgMaxWithValue(cast(self, float32) if self.dtype == bool else self, dim, keepdim, I)"
    run: {out: "found[1]", indices: "found[0]"}
