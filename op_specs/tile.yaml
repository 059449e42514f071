op: Tile
summary: Repeats a tensor along each axis.
socs: [ascend950]
inputs:
  x:
    dtype: [float32, float16, bfloat16, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool, complex64,
            hifloat8, float8_e5m2, float8_e4m3fn]
    rank: {max: 8, at: [tiling]}
  multiples: {dtype: [int32, int64], rank: {max: 1}, numel: {max: 8}}
let:   # the shorter of the two gains leading ones
  dims:  "[1] * (multiples.numel - x.rank) + x.shape"
  times: "[1] * (x.rank - multiples.numel) + multiples.value"
checks:
  - {id: multiples_range, require: "all(m >= 0 for m in multiples.value)", message: "multiples must not be negative"}
  - {id: not_empty, require: "y.numel > 0", at: [tiling], message: "the kernel cannot make an empty tensor ({y.shape})"}
outputs:
  y: {dtype: x, shape: "[d * m for d, m in zip(dims, times)]"}
