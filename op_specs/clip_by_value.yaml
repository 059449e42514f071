op: ClipByValue
summary: Limits each element to the range from clip_value_min to clip_value_max.
socs: [ascend950]
inputs:
  x:              {dtype: [float16, bfloat16, float32, int32, int64]}
  clip_value_min: {dtype: x}
  clip_value_max: {dtype: x}
broadcast: {kind: numpy}
outputs:
  y: {dtype: x}
tiling: {kind: broadcast}
