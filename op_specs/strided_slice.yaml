op: StridedSlice
summary: Slices a tensor as a NumPy index does; bit i of each mask qualifies entry i of begin, end and strides.
socs: [ascend950]
inputs:
  x:
    dtype: [int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float16, bfloat16, bool,
            complex32, complex64, hifloat8, float8_e5m2, float8_e4m3fn]
    rank: {max: 8, at: [tiling]}
  begin:   {dtype: [int32, int64], shape: [n]}
  end:     {dtype: begin, shape: [n]}
  strides: {dtype: begin, shape: [n]}
attrs:
  begin_mask:       {type: int, default: 0}
  end_mask:         {type: int, default: 0}
  ellipsis_mask:    {type: int, default: 0}
  new_axis_mask:    {type: int, default: 0}
  shrink_axis_mask: {type: int, default: 0}
let:   # the lists have one item for each entry
  bit:    "[prod([2] * i) for i in range(n)]"
  dots:   "[ellipsis_mask // b % 2 == 1 for b in bit]"
  cuts:   "[not dots[i] and new_axis_mask // bit[i] % 2 == 0 for i in range(n)]"
  picks:  "[cuts[i] and shrink_axis_mask // bit[i] % 2 == 1 for i in range(n)]"
  uncut:  "x.rank - sum(cuts)"     # dims under the ellipsis, or after the last entry if there is none
  place:  "[sum(cuts[:i]) + uncut * sum(dots[:i]) for i in range(n)]"
  dim:    "[x.shape[place[i]] if cuts[i] else 1 for i in range(n)]"
  first: >-
    [(0 if s > 0 else d - 1) if begin_mask // b % 2 == 1 else min(max(v + d * int(v < 0), -int(s < 0)), d - int(s < 0))
     for v, s, d, b in zip(begin.value, strides.value, dim, bit)]
  stop: >-
    [(d if s > 0 else -1) if end_mask // b % 2 == 1 else min(max(v + d * int(v < 0), -int(s < 0)), d - int(s < 0))
     for v, s, d, b in zip(end.value, strides.value, dim, bit)]
  sliced: >-
    [d for i in range(n) if not picks[i]
       for d in (x.shape[place[i]:place[i] + uncut] if dots[i]
                 else [max(ceil_div(stop[i] - first[i], strides.value[i]), 0) if cuts[i] else 1])]
checks:
  - {id: one_ellipsis, require: "sum(dots) <= 1", message: "ellipsis_mask ({ellipsis_mask}) has more than one bit set"}
  - {id: entry_count, require: "uncut >= 0", message: "{sum(cuts)} entries are too many for x {x.shape}"}
  - {id: stride_range, require: "all(s > 0 if picks[i] else s != 0 for i, s in enumerate(strides.value) if cuts[i])",
     message: "strides {strides.value} must not be 0, nor negative on a shrunk axis"}
  - {id: index_range, require: "all(-dim[i] <= begin.value[i] < dim[i] for i in range(n) if picks[i])",
     message: "begin {begin.value} is outside x {x.shape} on a shrunk axis"}
outputs:
  y: {dtype: x, shape: "sliced if any(dots) else sliced + x.shape[sum(cuts):]"}
examples:
  - layer: tiling     # x[1, ..., None, 8:2:-2]
    inputs:
      x:       {shape: [4, 5, 6, 10], dtype: float16}
      begin:   {shape: [4], dtype: int64, value: [1, 0, 0, 8]}
      end:     {shape: [4], dtype: int64, value: [2, 0, 0, 2]}
      strides: {shape: [4], dtype: int64, value: [1, 1, 1, -2]}
    attrs: {shrink_axis_mask: 1, ellipsis_mask: 2, new_axis_mask: 4}
    expect: {ok: true, shapes: {y: [5, 6, 1, 3]}}
