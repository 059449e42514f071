op: Transpose
summary: Reorders the dims of a tensor.
socs: [ascend950]
inputs:
  x:
    dtype: [int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float16, bfloat16, bool,
            hifloat8, float8_e5m2, float8_e4m3fn]
    rank: {min: 1, max: 8, at: [tiling]}
    numel: {min: 1, at: [tiling]}
  perm: {dtype: [int32, int64], numel: x.rank}
attrs:
  _inserted_by_fe: {type: int, default: 0, flags: [private]}   # set on a change of layout, which keeps the origin shape
outputs:
  y: {dtype: x, shape: "permute(x, perm.value) if _inserted_by_fe == 0 else x.shape"}
examples:
  - layer: tiling
    inputs: {x: {shape: [2, 3, 4], dtype: float16}, perm: {shape: [3], dtype: int64, value: [2, 0, 1]}}
    expect: {ok: true, shapes: {y: [4, 2, 3]}}
