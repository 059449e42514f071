op: KlDiv
socs: [ascend910b]
inputs:
  x:      {dtype: [float16, float32]}
  target: {dtype: x}
attrs:
  reduction:  {type: int, min: 0, max: 3}
  log_target: {type: bool}
broadcast: {kind: numpy}
outputs:
  y: {dtype: x, shape: "broadcast(x, target) if reduction == 0 else []"}
aclnn:
  KlDiv: {params: {self: x, target: target, reduction: reduction, logTarget: log_target, out: y}}
