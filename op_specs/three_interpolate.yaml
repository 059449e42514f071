op: ThreeInterpolate
summary: Gives each of N points the weighted sum of the features of its three nearest known points.
socs: [ascend950]
inputs:
  features: {dtype: [float32, float16], shape: [B, M, C]}
  idx:      {dtype: [int32, int64], shape: [B, N, 3]}
  weight:   {dtype: features, shape: [B, N, 3]}
checks:
  - {id: kernel_dtypes, at: [infershape],   # `dtype` alone leaves these to tiling
     require: "features.dtype in [float32, float16] and weight.dtype == features.dtype and idx.dtype in [int32, int64]",
     message: "no kernel takes {features.dtype} features, {idx.dtype} idx and {weight.dtype} weight"}
  - {id: known_points, require: "M > 0 or 0 in [B, N, C]", message: "features has no points for idx to name"}
  - {id: fits_uint32, require: "max(B, M, N, C, N * C) < 2**32", at: [tiling],
     message: "B ({B}), M ({M}), N ({N}), C ({C}) and N * C must each fit in uint32"}
outputs:
  y: {dtype: features, shape: [B, N, C]}
tiling:
  data:
    batches: B
    known: M
    points: N
    channels: C
    core_elements: "align_up(max(1024, ceil_div(B * N * C, cores)), 32)"
  block_dim: "max(1, ceil_div(B * N * C, core_elements))"
