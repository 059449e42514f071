op: Squeeze
summary: Removes the given dims of size 1, or all of them if none is given.
socs: [ascend950]
generate: [infershape]   # only the shape changes, so there is no kernel
inputs:
  x: {}
attrs:
  axis: {type: int, list: true, default: [], min: -x.rank, max: "x.rank - 1"}
checks:
  - {id: unit_dims, require: "all(x.shape[a] == 1 for a in axis)", message: "axes {axis} of {x.shape} must have size 1"}
outputs:
  y: {dtype: x, shape: "reduce(x, axis, False) if len(axis) > 0 else [d for d in x.shape if d != 1]"}
