op: OneHot
summary: Turns each index into a row of depth elements, with on_value at the index and off_value elsewhere.
socs: [ascend950]
inputs:
  x:         {dtype: [uint8, int32, int64], rank: {max: 7, at: [tiling]}}
  depth:     {dtype: [int32, int64], numel: {min: 1}}
  on_value:  {dtype: [float16, float32, int32, int64, int8, uint8], numel: {min: 1}}
  off_value: {dtype: on_value, numel: {min: 1}}
attrs:
  axis: {type: int, default: -1, min: -1, max: x.rank}
let:
  a: "x.rank if axis == -1 else axis"
checks:
  - {id: not_empty, require: "y.numel > 0", at: [tiling], message: "the kernel needs indices and a positive depth"}
outputs:
  y: {dtype: on_value, shape: ["*x.shape[:a]", "depth.value[0]", "*x.shape[a:]"]}
