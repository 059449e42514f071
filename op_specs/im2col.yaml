op: Im2col
summary: Lays out each sliding window of an image along the channel dim.
socs: [ascend950]
inputs:
  x:
    dtype: [int8, uint8, int16, uint16, int32, uint32, int64, uint64, bfloat16, float16, float32, float64, bool,
            complex32, complex64]
    format: [NCHW, NHWC]
    rank: 4
attrs:   # a short strides, dilations or pads repeats each of its entries
  ksizes:       {type: int, list: {size: 2}, min: 1}
  strides:      {type: int, list: {min: 1, max: 2}, min: 1, default: [1]}
  dilations:    {type: int, list: {min: 1, max: 2}, min: 1, default: [1]}
  padding_mode: {type: string, default: CALCULATED, one_of: [CALCULATED, SAME, VALID]}
  pads:         {type: int, list: true, default: [0]}     # top, bottom, left, right
let:
  h: "1 if x.format == NHWC else 2"
  p: "[pads[k * len(pads) // 4] if padding_mode == 'CALCULATED' else 0 for k in range(4)]"
  hw: >-
    [ceil_div(x.shape[h + k], strides[-k]) if padding_mode == 'SAME'
     else window(x.shape[h + k], (ksizes[k] - 1) * dilations[-k] + 1, strides[-k], p[2 * k], p[2 * k + 1], False)
     for k in range(2)]
  channels: "x.shape[3 if h == 1 else 1] * prod(ksizes)"
checks:
  - {id: image_format, require: "x.format in [NCHW, NHWC]", at: [infershape],
     message: "x must be NCHW or NHWC, not {x.format}"}
  - {id: pads_range, require: "len(pads) in [1, 2, 4] and min(pads) >= 0", when: "padding_mode == 'CALCULATED'",
     message: "pads ({pads}) needs 1, 2 or 4 entries, none negative"}
  - {id: window_fits, require: "all(hw[k] > 0 or x.shape[h + k] == 0 for k in range(2))",
     message: "the window is larger than the padded image"}
outputs:
  y: {dtype: x, format: x, shape: "[x.shape[0], *hw, channels] if h == 1 else [x.shape[0], channels, *hw]"}
