op: SquareSumV1
summary: Sum of squares along some axes.
socs: [ascend950]
inputs:
  x: {dtype: [float16, float32, bfloat16]}
attrs:
  axis:                 {type: int, list: true}
  keep_dims:            {type: bool, default: false}
  noop_with_empty_axes: {type: bool, default: false}
let:
  over: "axis if len(axis) > 0 or noop_with_empty_axes else range(x.rank)"
outputs:
  y: {dtype: x, shape: "reduce(x, over, keep_dims)"}
tiling: {kind: reduce, axis: over, buffers: 1}
