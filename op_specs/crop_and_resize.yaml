op: CropAndResize
summary: Cuts boxes out of a batch of NHWC images and resizes each to one size.
socs: [ascend950]
inputs:
  x:         {dtype: [float32, float16], shape: [_, H, W, C], numel: {min: 1}}
  boxes:     {dtype: [float32, float16], shape: [B, 4], numel: {min: 1}}
  box_index: {dtype: int32, shape: [B]}
  crop_size: {dtype: int32, shape: [2]}
attrs:
  extrapolation_value: {type: float, default: 0.0}
  method:              {type: string, default: bilinear, one_of: [bilinear, nearest, bilinear_v2]}
let:
  crop: crop_size.value
  most_pixels: "32765 if x.dtype == float32 else 65530"
checks:
  - {id: crop_size, require: "all(1 <= n <= 16 for n in crop)", message: "crop_size ({crop}) must be from 1 to 16"}
  # The limits of the AI Core kernel. A graph may still run other nodes on the AI CPU.
  - {id: method, require: "method == 'bilinear'", at: [tiling], message: "method must be bilinear, not {method}"}
  - {id: boxes, require: "50 < B <= 4000", at: [tiling], message: "there must be 51 to 4000 boxes, not {B}"}
  - {id: depth, require: "256 <= C <= 2048", at: [tiling], message: "x must have 256 to 2048 channels, not {C}"}
  - {id: pixels, require: "H * W <= most_pixels", at: [tiling], message: "{H} x {W} exceeds {most_pixels} pixels"}
outputs:
  y: {dtype: boxes, shape: [B, "crop[0]", "crop[1]", C]}
examples:
  - layer: tiling
    inputs:
      x:         {shape: [2, 32, 32, 256], dtype: float32}
      boxes:     {shape: [64, 4], dtype: float32}
      box_index: {shape: [64], dtype: int32}
      crop_size: {shape: [2], dtype: int32, value: [7, 14]}
    expect: {ok: true, shapes: {y: [64, 7, 14, 256]}}
