op: Tril
summary: Zeroes the elements above a diagonal of each matrix.
socs: [ascend910b, ascend950, ascend910]
inputs:
  x:
    dtype:
      ascend910:  [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool]
      ascend910b: [bfloat16, float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool]
      ascend950:  [bfloat16, float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
                   complex32, complex64]
    rank: {min: 2}
attrs:
  diagonal: {type: int, default: 0}
outputs:
  y: {dtype: x, shape: x.shape}
aclnn:
  Tril:
    params:
      self: {like: x, rank: {min: 2, max: 8}}
      diagonal: diagonal
      out: {like: y, format: self}
    inplace: {param: self, ctype: const aclTensor*}
