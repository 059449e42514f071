op: SiluGrad
socs: [ascend950]
inputs:
  dy: {dtype: [float16, bfloat16, float32]}
  x:  {dtype: [float16, bfloat16, float32]}
broadcast: {kind: numpy}
outputs:
  dx: {dtype: "x.dtype if dy.dtype == x.dtype else float32"}
