op: Baddbmm
socs: [ascend910b]
inputs:
  x:      {dtype: [float16, float32], shape: [B, M, N]}
  batch1: {dtype: x, shape: [B, M, K]}
  batch2: {dtype: x, shape: [B, K, N]}
outputs:
  y: {dtype: x, shape: [B, M, N]}
uses:
  BatchAddMatMul: {header: level0/batch_add_mat_mul.h, params: [tensor, tensor, tensor, scalar, scalar]}
aclnn:
  Baddbmm:
    params:
      self: x
      batch1: batch1
      batch2: batch2
      beta: {type: scalar}
      alpha: {type: scalar}
      out: y
      cubeMathType: {type: int, ctype: int8_t}
    run: {out: "BatchAddMatMul(self, batch1, batch2, beta, alpha)"}
