op: ApplyKerasMomentum
socs: [ascend950]
inputs:
  var:      {dtype: [float16, float32]}
  accum:    {dtype: var}
  lr:       {dtype: var, numel: 1}
  grad:     {dtype: var}
  momentum: {dtype: var, numel: 1}
broadcast: {kind: none, of: [var, accum, grad]}
outputs: {var: {}}
tiling: {kind: elementwise}
