op: ResizeBilinearV2
summary: Resizes a batch of images by bilinear interpolation.
socs: [ascend950, mc62]
inputs:
  x:    {dtype: [float16, float32, bfloat16], format: [NCHW, NHWC], rank: 4, numel: {min: 1, at: [tiling]}}
  size: {dtype: int32, numel: 2}
attrs:
  align_corners:      {type: bool, default: false}
  half_pixel_centers: {type: bool, default: false}
  dtype:              {type: dtype, default: float32, one_of: [float32, float16, bfloat16, uint8]}
  scales:             {type: float, list: {size: 2}, default: [0.0, 0.0]}
let:
  h: "1 if x.format == NHWC else 2"
checks:
  - {id: layout, require: "x.format in [NCHW, NHWC]", message: "x must be NCHW or NHWC, not {x.format}"}
  - {id: one_alignment, require: "not (align_corners and half_pixel_centers)",
     message: "align_corners and half_pixel_centers exclude each other"}
  - {id: size_positive, require: "min(size.value) > 0", at: [tiling], message: "size ({size.value}) must be positive"}
  - {id: dtype_fits, require: "dtype in [x.dtype, float32, uint8]", at: [infershape],
     message: "{x.dtype} images cannot be resized to {dtype}"}
  - {id: y_dtype, require: "y.dtype in [x.dtype, float32]", at: [tiling],
     message: "y must be {x.dtype} or float32, not {y.dtype}"}
outputs:
  y:
    dtype: [dtype, x, float32]
    format: x
    shape: "replace(replace(x, h, size.value[0]), h + 1, size.value[1])"
examples:
  - inputs: {x: {shape: [2, 3, 8, 8], dtype: float16, format: NCHW}, size: {shape: [2], dtype: int32, value: [4, 16]}}
    expect: {ok: true, shapes: {y: [2, 3, 4, 16]}, dtypes: {y: float32}}
