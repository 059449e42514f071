op: ConcatV2
summary: Joins a list of tensors along an axis that is given as a tensor.
socs: [ascend950]
inputs:
  x:
    list: {min: 2}
    dtype: [bfloat16, float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
            complex64, float8_e4m3fn, float8_e5m2, float8_e8m0, hifloat8]
  concat_dim: {dtype: [int32, int64], numel: 1}
attrs:
  N: {type: int, default: 1, length_of: x}
outputs:
  y: {dtype: x, shape: "concat(x, concat_dim.value[0])"}
tiling: {kind: concat, axis: "concat_dim.value[0]"}
