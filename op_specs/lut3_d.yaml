op: LUT3D
summary: Maps the colour of each pixel through a three-dimensional look-up table.
socs: [ascend950]
inputs:
  img:       {dtype: [uint8, float32], format: [ND, NHWC], rank: {min: 3, max: 4}, shape: ["*image", 3]}
  lut_table: {dtype: img, shape: [N, N, N, 3]}
checks:
  - {id: table_size, require: "1 <= N <= 20", message: "lut_table must have 1 to 20 entries a side, not {N}"}
outputs:
  lut_img: {dtype: float32, format: img, shape: ["*image", 3]}
tiling:
  data: {pixels: "prod(image)", pixels_per_core: "max(1024, ceil_div(pixels, cores))", table_side: N}
  block_dim: "max(1, ceil_div(pixels, pixels_per_core))"
