op: KthValue
summary: The k-th smallest element along one axis, and its position.
socs: [ascend950]
inputs:
  x:
    dtype: [float16, float32, bfloat16, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    rank: {min: 1}
    numel: {min: 1, at: [tiling]}
attrs:
  k:   {type: int, min: 1}
  dim: {type: int, default: -1}
checks:
  - {id: k_range, require: "k <= x.shape[axis(dim, x.rank)]", message: "k ({k}) exceeds axis {dim} of {x.shape}"}
outputs:
  y:       {dtype: x, shape: "replace(x, dim, 1)"}
  indices: {dtype: int64, shape: "replace(x, dim, 1)"}
