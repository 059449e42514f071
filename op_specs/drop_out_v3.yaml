op: DropOutV3
summary: Zeroes each element with probability p and scales the rest by 1 / (1 - p).
socs: [ascend950]
inputs:
  x:           {dtype: [float32, float16, bfloat16]}
  noise_shape: {dtype: int64, optional: true, doc: Reserved.}
  p:           {dtype: [float64, float32, float16, bfloat16], numel: {min: 1}, flags: [value]}
  seed:        {dtype: [int64, int32], numel: 1, flags: [value]}
  offset:      {dtype: int64, numel: 2}
checks:
  - {id: offset_aligned, require: "offset.value[1] % 4 == 0", at: [tiling],
     message: "the offset ({offset.value[1]}) must be a multiple of 4"}
outputs:
  y:    {dtype: x, shape: x.shape}
  mask: {dtype: uint8, shape: "[align_up(x.numel, 128) // 8]", doc: One bit for each element of x.}
