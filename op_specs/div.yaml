op: Div
summary: Divides one tensor by another, element by element, in their own dtype.
socs: [ascend910b, ascend910_93, ascend950, ascend910, ascend310p]
inputs:
  x1:
    dtype:
      default:              [float16, float32, int32, int8, uint8, bfloat16]
      ascend910|ascend310p: [float16, float32, int32, int8, uint8]
      ascend950:            [float16, float32, int32, int8, uint8, bfloat16, complex32, complex64]
    rank: {max: 8}
  x2: {dtype: x1, rank: {max: 8}}
broadcast: {kind: numpy}
outputs:
  y: {dtype: x1}
tiling: {kind: broadcast}
