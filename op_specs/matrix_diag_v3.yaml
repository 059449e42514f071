op: MatrixDiagV3
summary: Builds matrices from one diagonal, or from the band of diagonals k[0] to k[1].
socs: [ascend950]
generate: [proto, infershape]   # it runs on AI CPU, so there is no AI Core definition or tiling
inputs:
  x:
    dtype: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float32, float64, bool,
            complex64, complex128]
    rank: {min: 1}
  k:             {dtype: int32, rank: {max: 1}, numel: {min: 1, max: 2}}
  num_rows:      {dtype: int32, rank: 0}     # -1 takes the least that fits
  num_cols:      {dtype: int32, rank: 0}
  padding_value: {dtype: x, rank: 0}
attrs:
  align: {type: string, default: RIGHT_LEFT, one_of: [RIGHT_LEFT, LEFT_RIGHT, LEFT_LEFT, RIGHT_RIGHT]}
let:
  diagonals: "k.value[-1] - k.value[0] + 1 if k.numel == 2 else 1"
  least: "[x.shape[-1] - min(k.value[-1], 0), x.shape[-1] + max(k.value[0], 0)]"
  given: "[num_rows.value[0], num_cols.value[0]]"
  size: "[max(least)] * 2 if given == [-1, -1] else [least[i] if given[i] == -1 else given[i] for i in range(2)]"
checks:
  - {id: band_order, require: "diagonals >= 1", message: "k ({k.value}) must be in ascending order"}
  - {id: band_count, require: "x.rank >= 2 and x.shape[-2] == diagonals", when: "diagonals > 1",
     message: "x {x.shape} must hold {diagonals} diagonals in its next to last dim"}
  - {id: matrix_size, require: "min(size[0] - least[0], size[1] - least[1]) == 0",
     message: "the matrix {size} must be at least {least}, and equal to it in rows or columns"}
outputs:
  y: {dtype: x, shape: "(x.shape[:-1] if diagonals == 1 else x.shape[:-2]) + size"}
examples:
  - layer: infershape
    inputs:
      x:             {shape: [5, 2, 3], dtype: float32}
      k:             {shape: [2], dtype: int32, value: [0, 1]}
      num_rows:      {shape: [], dtype: int32, value: [-1]}
      num_cols:      {shape: [], dtype: int32, value: [4]}
      padding_value: {shape: [], dtype: float32}
    expect: {ok: true, shapes: {y: [5, 3, 4]}}
