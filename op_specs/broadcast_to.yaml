op: BroadcastTo
summary: Broadcasts a tensor to a given shape, in which -1 keeps a dim as it is.
socs: [ascend950]
inputs:
  x:
    dtype: [int8, int16, int32, int64, uint8, uint32, float16, float32, bfloat16, bool,
            hifloat8, float8_e5m2, float8_e4m3fn]
  shape: {dtype: [int32, int64], rank: {max: 1}}
let:
  dims: "[1] * (shape.numel - x.rank) + x.shape"
checks:
  - {id: enough_dims, require: "shape.numel >= x.rank", message: "shape has fewer entries than x {x.shape} has dims"}
  - {id: broadcasts, require: "all(d == 1 or n == -1 or n == d for d, n in zip(dims, shape.value))",
     message: "{x.shape} does not broadcast to {shape.value}"}
  - {id: not_empty, require: "y.numel > 0", at: [tiling], message: "the kernel cannot make an empty tensor ({y.shape})"}
outputs:
  y: {dtype: x, shape: "[dims[i] if n == -1 else n for i, n in enumerate(shape.value)]"}
tiling: {kind: broadcast}
examples:
  - layer: tiling
    inputs: {x: {shape: [3, 1], dtype: float16}, shape: {shape: [3], dtype: int64, value: [2, -1, 4]}}
    expect: {ok: true, shapes: {y: [2, 3, 4]}}
