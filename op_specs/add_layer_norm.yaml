op: AddLayerNorm
summary: Adds two tensors and a bias, then normalises the sum over the trailing dims that gamma covers.
socs: [ascend910b, ascend910_93, ascend950, ascend310p, kirinx90, kirin9030]
inputs:
  x1:    {rank: {min: 1, max: 8}}
  x2:    {shape: x1.shape}
  gamma: {rank: {min: 1, max: x1.rank}, shape: "x1.shape[x1.rank - gamma.rank:]"}
  beta:  {shape: gamma.shape}
  bias:  {optional: true, rank: {min: gamma.rank, max: x1.rank}}
attrs:
  epsilon:           {type: float, default: 1e-5}
  additional_output: {type: bool, default: false}
let:
  batch: "x1.shape[:x1.rank - gamma.rank]"
  stats: "batch + [1] * gamma.rank"
checks:
  - {id: bias_shape, when: "bias is not None",
     require: "bias.shape == x1.shape or bias.shape[-gamma.rank:] == gamma.shape and bias.numel == gamma.numel",
     message: "bias ({bias.shape}) must match gamma ({gamma.shape}) or x1 ({x1.shape})"}
  - {id: not_empty, require: "prod(batch) > 0 and (gamma.numel > 0 or soc == 'ascend950')", at: [tiling],
     message: "x1 ({x1.shape}) is empty, which only ascend950 allows, and only in the normalised dims"}
  - {id: row_bytes, require: "x1.shape[-1] * size_of(x1.dtype) >= 32", when: "soc == 'ascend310p'", at: [tiling],
     message: "on ascend310p the last dim of x1 ({x1.shape}) must fill 32 bytes"}
outputs:
  y:    {dtype: &sum "x1.dtype if x1.dtype == x2.dtype else float32", shape: x1.shape}
  mean: {dtype: float32, shape: stats}
  rstd: {dtype: float32, shape: stats}
  x:    {dtype: *sum, shape: x1.shape}
dtypes:
  default:
    #  x1    x2    gamma beta  bias  y     mean  rstd  x
    - [fp32, fp16, fp32, fp32, fp32, fp32, fp32, fp32, fp32]
    - [fp32, bf16, fp32, fp32, fp32, fp32, fp32, fp32, fp32]
    - [fp16, fp32, fp32, fp32, fp32, fp32, fp32, fp32, fp32]
    - [bf16, fp32, fp32, fp32, fp32, fp32, fp32, fp32, fp32]
    - [fp16, fp16, fp32, fp32, fp16, fp16, fp32, fp32, fp16]
    - [bf16, bf16, fp32, fp32, bf16, bf16, fp32, fp32, bf16]
    - &half [fp16, fp16, fp16, fp16, fp16, fp16, fp32, fp32, fp16]
    - [bf16, bf16, bf16, bf16, bf16, bf16, fp32, fp32, bf16]
    - &single [fp32, fp32, fp32, fp32, fp32, fp32, fp32, fp32, fp32]
  ascend310p|kirinx90|kirin9030: [*half, *single]
