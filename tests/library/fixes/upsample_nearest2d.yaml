op: UpsampleNearest2d
socs: [ascend910b]
inputs:
  x: {dtype: [float16, float32], format: NCHW, rank: 4}
attrs:
  size: {type: int, list: {size: 2}, min: 1}
outputs:
  y: {dtype: x, format: x, shape: "x.shape[:2] + size"}
aclnn:
  UpsampleNearest2d: {params: {self: x, outputSize: size, out: y}}
