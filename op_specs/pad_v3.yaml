op: PadV3
summary: Pads both ends of each axis; a negative amount crops.
socs: [ascend950]
inputs:
  x:
    dtype: [int8, uint8, int16, uint16, int32, uint32, int64, uint64, bfloat16, float16, float32, float64, bool,
            hifloat8, float8_e5m2, float8_e8m0, float8_e4m3fn, float4_e2m1, float4_e1m2]
    rank: {min: 1}
  paddings:        {dtype: [int64, int32], numel: "2 * x.rank"}
  constant_values: {dtype: x, optional: true, flags: [value]}
attrs:
  mode: {type: string, default: constant, one_of: [constant, edge, reflect, symmetric, circular]}
  paddings_contiguous: {type: bool, default: true}   # a pair for each axis, or else all fronts and then all backs
let:
  front: "[paddings.value[2 * i if paddings_contiguous else i] for i in range(x.rank)]"
  back:  "[paddings.value[2 * i + 1 if paddings_contiguous else x.rank + i] for i in range(x.rank)]"
checks:
  - {id: kernel_rank, require: "x.rank <= 8", at: [tiling], message: "the kernel takes at most 8 dims, not {x.rank}"}
  - {id: crop_fits, require: "all(d + min(a, b) >= 0 for d, a, b in zip(x.shape, front, back))", at: [tiling],
     message: "paddings {paddings.value} crop more than x {x.shape} has"}
  - id: pad_fits
    when: "mode != 'constant'"
    require: >-
      all(max(a, b) < d if mode == 'reflect' else max(a, b) <= d or mode == 'edge' and d > 0
          for d, a, b in zip(x.shape, front, back))
    message: "x {x.shape} has too few elements to fill {mode} paddings {paddings.value}"
  - {id: no_crop, require: "min(paddings.value) >= 0", at: [tiling], message: "the kernel cannot crop {x.dtype}",
     when: "mode == 'constant' and bits_of(x) <= 8 and x.dtype not in [int8, uint8, bool]"}
  - {id: whole_bytes, require: "all(n % 2 == 0 for n in [x.shape[-1], front[-1], back[-1]])", when: "bits_of(x) == 4",
     at: [tiling], message: "for {x.dtype}, the last dim and its paddings must be even"}
outputs:
  y: {dtype: x, shape: "[d + a + b for d, a, b in zip(x.shape, front, back)]"}
examples:
  - layer: tiling
    inputs: {x: {shape: [3, 4], dtype: float16}, paddings: {shape: [2, 2], dtype: int64, value: [1, 2, 0, 3]}}
    attrs: {mode: reflect}
    expect: {ok: true, shapes: {y: [6, 7]}}
