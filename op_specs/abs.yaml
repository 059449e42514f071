op: Abs
summary: Element-wise absolute value.
socs: [ascend910b, ascend950]
inputs:
  x:
    dtype:
      ascend910b: [bfloat16, float16, float32, int32, int64, complex64]
      ascend950:  [bfloat16, float16, float32, int8, int16, int32, int64, complex32, complex64]
    rank: {max: 8}
outputs:
  y:
    dtype: "float16 if x.dtype == complex32 else float32 if x.dtype == complex64 else x.dtype"
    shape: x.shape
tiling: {kind: elementwise}
aclnn:
  Abs:
    params:
      self:
        like: x
        dtype:
          ascend910b: [bfloat16, float16, float32, int8, int16, int32, int64, complex64, uint8, bool]
          ascend950:  [bfloat16, float16, float32, int8, int16, int32, int64, complex32, complex64, uint8, bool]
      out: {like: y, format: self}
    let: {widen: "soc == 'ascend910b' and self.dtype in [int8, int16]"}
    run: {out: "self if self.dtype in [uint8, bool] else Abs(cast(self, int32) if widen else self)"}
