op: RepeatInterleaveGrad
socs: [ascend950]
inputs:
  y_grad:  {dtype: [float16, float32], rank: {min: 1}}
  repeats: {dtype: [int32, int64], rank: {max: 1}}
attrs:
  axis: {type: int, default: -1}
outputs:
  x_grad:   # no check for a count of zero: the division refuses it
    dtype: y_grad
    shape: "replace(y_grad, axis, y_grad.shape[axis] // repeats.value[0] if repeats.numel == 1 else repeats.numel)"
