op: AdaptiveAvgPool2d
summary: Averages the last two dims of an image, or of a batch of images, down or up to a given size.
socs: [ascend950]
inputs:
  x: {dtype: [float32, float16, bfloat16], rank: {min: 3, max: 4}, numel: {min: 1, at: [tiling]}}
attrs:
  output_size: {type: int, list: {size: 2}, min: 0}
checks:
  - {id: output_not_empty, require: "min(output_size) > 0", at: [tiling],
     message: "output_size ({output_size}) must be positive"}
outputs:
  y: {dtype: x, shape: "x.shape[:-2] + output_size"}
