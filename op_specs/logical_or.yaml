op: LogicalOr
summary: Element-wise logical or of two tensors.
socs: [ascend910b, ascend950]
inputs:
  x1: {dtype: bool, rank: {max: 8}}
  x2: {dtype: bool, rank: {max: 8}}
broadcast: {kind: numpy}
outputs:
  y: {dtype: bool}
tiling: {kind: broadcast}
