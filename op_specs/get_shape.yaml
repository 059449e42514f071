op: GetShape
summary: The dims of a list of tensors, end to end in one vector.
socs: [ascend950]
inputs:
  x:
    list: true
    dtype: [float64, float32, float16, int8, uint8, int16, uint16, int32, uint32, int64, uint64, bool]
    rank: {max: 8}
let:
  dims: "sum(t.rank for t in x)"
checks:
  - {id: dim_count, require: "1 <= dims <= 128", message: "the ranks must add up to between 1 and 128, not {dims}"}
  - {id: dims_fit, require: "all(d < 2**31 for t in x for d in t.shape)", message: "every dim must fit in int32"}
outputs:
  y: {dtype: int32, shape: [dims]}
tiling: {data: {members: "len(x)"}, block_dim: 1}
