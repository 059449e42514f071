op: AdaptiveAvgPool3dGrad
socs: [ascend950]
inputs:
  y_grad: {dtype: [float16, float32], shape: "[N, C, _, _, _] if data_format == 'NCDHW' else [N, _, _, _, C]"}
  x:      {dtype: y_grad, shape: "[N, C, D, H, W] if data_format == 'NCDHW' else [N, D, H, W, C]"}
attrs:
  data_format: {type: string, default: NDHWC, one_of: [NCDHW, NDHWC]}
outputs:
  x_grad: {dtype: x, shape: x.shape}
