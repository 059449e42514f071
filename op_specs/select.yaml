op: Select
summary: Picks from x1 where condition holds and from x2 elsewhere; condition lines up with their leading dims.
socs: [ascend950]
inputs:
  condition: {dtype: bool}
  x1:
    dtype: [bfloat16, float16, float32, int32, int8, uint8, int64, bool]
    shape: ["*dims"]
    rank: {max: 8, at: [tiling]}
  x2: {dtype: x1, shape: ["*dims"]}
let:
  full: "dims if len(dims) > 0 else [1]"
checks:
  - id: condition_shape
    require: "condition.rank <= len(full) and all(d == 1 or d == full[i] for i, d in enumerate(condition.shape))"
    message: "condition {condition.shape} must broadcast to the leading dims of {dims}"
outputs:
  y: {dtype: x1, shape: dims}
