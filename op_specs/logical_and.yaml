op: LogicalAnd
summary: Element-wise logical and of two tensors.
socs: [ascend910b, ascend910_93, ascend950, ascend910, ascend310p]
inputs:
  x1: {dtype: bool, rank: {max: 8}}
  x2: {dtype: bool, rank: {max: 8}}
broadcast: {kind: numpy}
outputs:
  y: {dtype: bool}
tiling: {kind: broadcast}
