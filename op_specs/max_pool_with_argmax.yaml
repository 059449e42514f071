op: MaxPoolWithArgmax
summary: Takes the maximum of each window of a batch of images, and says where it was.
socs: [ascend950]
inputs:
  x: {dtype: [float16, float32, bfloat16], rank: 4, numel: {min: 1, at: [tiling]}}
attrs:
  ksize:                  {type: int, list: {size: 4}, min: 1}
  strides:                {type: int, list: {size: 4}, min: 1}
  padding:                {type: string, one_of: [SAME, VALID]}
  Targmax:                {type: int, default: 9, one_of: [3, 9], doc: "The dtype of argmax: 3 is int32, 9 is int64."}
  include_batch_in_index: {type: bool, default: false}
  data_format:            {type: string, default: NHWC, one_of: [NHWC, NCHW]}
  nan_prop:               {type: bool, default: false}
let:
  c: "3 if data_format == 'NHWC' else 1"
  pooled: >-
    [ceil_div(n, stride) if padding == 'SAME' else window(n, size, stride, 0, 0, False)
     for n, size, stride in zip(x.shape, ksize, strides)]
checks:
  - {id: spatial_only, require: "max(ksize[0], ksize[c], strides[0], strides[c]) == 1",
     message: "ksize ({ksize}) and strides ({strides}) must be 1 in the batch and channel dims"}
  - {id: format, require: "x.format in [ND, NCHW, NHWC]", message: "x must be ND, NCHW or NHWC, not {x.format}"}
  - {id: window_fits, require: "min(pooled) > 0", at: [tiling], message: "ksize ({ksize}) exceeds x ({x.shape})"}
  - {id: batch_in_index, require: "not include_batch_in_index", at: [tiling],
     message: "the kernel does not support include_batch_in_index"}
outputs:
  y:      {dtype: x, shape: pooled}
  argmax: {dtype: ["int32 if Targmax == 3 else int64", int32, int64], shape: pooled}
examples:
  - inputs: {x: {shape: [2, 8, 9, 3], dtype: float16}}
    attrs: {ksize: [1, 2, 2, 1], strides: [1, 2, 2, 1], padding: SAME}
    expect: {ok: true, shapes: {y: [2, 4, 5, 3]}, dtypes: {argmax: int64}}
