op: NLLLoss
summary: Negative log-likelihood loss of one sample, a batch, or a batch of images, with the classes in dim 1.
socs: [ascend950]
inputs:
  x:      {dtype: [float32, bfloat16, float16], rank: {min: 1, max: 4}}
  target: {dtype: [int32, int64, uint8]}
  weight: {optional: true, dtype: x, shape: [classes]}
attrs:
  reduction:    {type: string, default: mean, one_of: [none, mean, sum]}
  ignore_index: {type: int, default: -100}
let:
  classes: "x.shape[1] if x.rank > 1 else x.shape[0]"
  samples: "x.shape[:1] + x.shape[2:] if x.rank > 1 else []"
checks:
  - {id: x_rank, require: "x.rank != 3", message: "x must have rank 1, 2 or 4, not 3"}
  - {id: target_shape, require: "target.shape == samples or target.shape in [[], [1]] and samples in [[], [1]]",
     message: "target ({target.shape}) must hold one class for each sample ({samples})"}
outputs:
  y:            {dtype: x, shape: "samples if reduction == 'none' else []"}
  total_weight: {dtype: x, shape: []}
