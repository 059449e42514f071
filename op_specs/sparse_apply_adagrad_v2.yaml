op: SparseApplyAdagradV2
summary: Takes an Adagrad step, in place, on the rows of var and accum that indices names.
socs: [ascend950]
inputs:
  var:     {dtype: float32, rank: {min: 2}, shape: [V, "*row"]}
  accum:   {dtype: var, shape: [V, "*row"]}
  lr:      {dtype: var, rank: {max: 1}, numel: 1}
  epsilon: {dtype: var, rank: {max: 1}, numel: 1}
  grad:    {dtype: var, shape: [N, "*row"]}
  indices: {dtype: int32, shape: [N]}
attrs:
  use_locking:  {type: bool, default: false}
  update_slots: {type: bool, default: true}
outputs: {var: {}, accum: {}}
tiling:
  data: {var_rows: V, updates: N, row_elements: "prod(row)", update_accum: update_slots}
  block_dim: "max(1, min(cores, ceil_div(grad.numel, 1024)))"
