op: CosineEmbeddingLoss
summary: Loss on the cosine, along dim 1, of pairs that target marks as alike (1) or unlike (-1).
socs: [ascend950]
inputs:
  x1:     {dtype: [int32, float16, float32], rank: {min: 1, max: 8}, numel: {min: 1}}
  x2:     {dtype: x1, rank: {min: 1, max: 8}, numel: {min: 1}}
  target: {dtype: [int32, float16, float32], rank: {min: 1, max: 8}, numel: {min: 1}}
attrs:
  margin:    {type: float, default: 0.0}
  reduction: {type: string, default: mean, one_of: [none, sum, mean]}
broadcast: {kind: numpy, of: [x1, x2]}
let:
  pairs:  "broadcast(x1, x2)"
  losses: "broadcast(pairs[:1] + pairs[2:], target)"
checks:
  - {id: feature_dim, require: "len(pairs) >= 2", message: "x1 or x2 must have a dim 1, which holds the features"}
  # Fails if `losses` does, which a reduced output would otherwise never compute.
  - {id: target_shape, require: "len(losses) >= 1", message: "target ({target.shape}) must broadcast with the losses"}
outputs:
  y: {dtype: float32, shape: "losses if reduction == 'none' else [1]"}
