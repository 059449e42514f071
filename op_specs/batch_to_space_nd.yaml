op: BatchToSpaceND
summary: Moves blocks of the batch dim into the spatial dims, then crops them.
socs: [ascend950]
inputs:
  x:
    dtype: [int8, uint8, int16, uint16, int32, uint32, int64, uint64, bfloat16, float16, float32, float64, bool,
            complex32, complex64]
    rank: {min: 2, max: 8}
    numel: {min: 1, at: [tiling]}
  block_shape: {dtype: [int32, int64], shape: [M]}
  crops:       {dtype: [int32, int64], shape: [M, 2]}
let:
  blocks: "prod(block_shape.value)"
  spatial: "[x.shape[i + 1] * block_shape.value[i] - crops.value[2 * i] - crops.value[2 * i + 1] for i in range(M)]"
checks:
  - {id: block_count, require: "1 <= M < x.rank", message: "block_shape needs 1 to {x.rank - 1} entries, not {M}"}
  - {id: block_range, require: "all(b > 0 for b in block_shape.value)", message: "block sizes must be positive"}
  - {id: crop_range, require: "all(c >= 0 for c in crops.value)", message: "crops must not be negative"}
  - {id: whole_blocks, require: "x.shape[0] % blocks == 0", message: "the batch ({x.shape[0]}) must divide by {blocks}"}
outputs:
  y: {dtype: x, shape: ["x.shape[0] // blocks", "*spatial", "*x.shape[M + 1:]"]}
examples:
  - layer: tiling
    inputs:
      x:           {shape: [8, 2, 3, 5], dtype: float16}
      block_shape: {shape: [2], dtype: int32, value: [2, 2]}
      crops:       {shape: [2, 2], dtype: int32, value: [0, 1, 2, 0]}
    expect: {ok: true, shapes: {y: [2, 3, 4, 5]}}
