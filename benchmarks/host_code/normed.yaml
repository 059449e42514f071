op: Normed
socs: [ascend910b]
inputs:
  x:     {dtype: [float16, float32, bfloat16], rank: {min: 1, max: 8}}
  gamma: {dtype: [x, float32], rank: {min: 1, max: x.rank}, shape: "x.shape[x.rank - gamma.rank:]"}
attrs:
  epsilon: {type: float, default: 1e-6, min: 0}
let:
  batch: "x.shape[:x.rank - gamma.rank]"
outputs:
  y:    {dtype: x, shape: x.shape}
  rstd: {dtype: float32, shape: "[*batch, *[1 for _ in gamma.shape]]"}
tiling:
  data: {rows: "prod(batch)", cols: gamma.numel, rows_per_core: "ceil_div(rows, cores)", eps: epsilon}
  block_dim: "ceil_div(rows, rows_per_core) if rows > 0 else 1"
  variants: {whole_row: "3 * align_up(cols * 4, 32) <= ub_bytes", split_row: "True"}
