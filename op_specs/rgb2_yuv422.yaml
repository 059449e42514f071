op: RGB2YUV422
summary: Converts RGB images to packed YUYV, in which two neighbouring pixels share their chroma.
socs: [ascend950]
inputs:
  rgb: {dtype: uint8, shape: ["*batch", H, W, 3]}
checks:   # unlike `dtype`, which describes the kernel, a check also holds in InferShape
  - {id: bytes_only, require: "rgb.dtype == uint8", message: "rgb must be uint8, not {rgb.dtype}"}
outputs:
  yuv: {dtype: uint8, shape: ["*batch", H, W, 2]}
tiling:
  data:
    rows: "prod(batch) * H if W > 0 else 0"
    width: W
    rows_per_core: "max(ceil_div(rows, cores), ceil_div(1024, max(W, 1)))"   # at least 1024 pixels
  block_dim: "max(1, ceil_div(rows, rows_per_core))"
