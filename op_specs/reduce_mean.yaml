op: ReduceMean
summary: Mean along some axes.
socs: [ascend950]
inputs:
  x:    {dtype: [float16, float32, bfloat16]}
  axes: {dtype: [int32, int64]}
attrs:
  keep_dims:            {type: bool, default: false}
  noop_with_empty_axes: {type: bool, default: true}
let:
  over: "axes.value if axes.numel > 0 or noop_with_empty_axes else range(x.rank)"
outputs:
  y: {dtype: x, shape: "reduce(x, over, keep_dims)"}
tiling: {kind: reduce, axis: over}
