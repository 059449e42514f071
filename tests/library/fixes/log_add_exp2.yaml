op: LogAddExp2
socs: [ascend950]
inputs:
  x1: {dtype: [float16, float32]}
  x2: {dtype: x1}
broadcast: {kind: numpy}
outputs:
  y: {dtype: x1}
aclnn:
  LogAddExp2: {params: {self: x1, other: x2, out: y}}
