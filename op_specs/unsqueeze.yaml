op: Unsqueeze
summary: Inserts dims of size 1 at the given axes of the result.
socs: [ascend950]
generate: [infershape]   # only the shape changes, so there is no kernel
inputs:
  x: {}
attrs:
  axes: {type: int, list: true, default: []}
let:
  rank: "x.rank + len(axes)"
  added: "[axis(a, rank) for a in axes]"
checks:
  - {id: distinct_axes, require: "all(a not in added[:i] for i, a in enumerate(added))", message: "axes {axes} repeat"}
outputs:
  y: {dtype: x, shape: "[1 if i in added else x.shape[i - sum(a < i for a in added)] for i in range(rank)]"}
