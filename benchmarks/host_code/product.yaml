op: Product
socs: [ascend910b]
inputs:
  a:    {dtype: [float16, float32, bfloat16], shape: [M, K]}
  b:    {dtype: a, shape: "[N, K] if transpose else [K, N]"}
  bias: {optional: true, dtype: float32, shape: [N]}
attrs:
  transpose: {type: bool, default: false}
checks:
  - {id: aligned, require: "K % 16 == 0"}
outputs:
  y: {dtype: a, shape: [M, N]}
