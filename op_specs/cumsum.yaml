op: Cumsum
summary: Running sum along one axis.
socs: [ascend910b, ascend950]
inputs:
  x:
    dtype:
      ascend910b: [float16, float32, bfloat16, int32]
      ascend950:  [float16, float32, bfloat16, int32, int8, int64, uint8, uint64]
  axis: {dtype: [int32, int64], numel: 1}
attrs:
  exclusive: {type: bool, default: false}
  reverse:   {type: bool, default: false}
checks:
  - {id: axis_range, require: "-max(x.rank, 1) <= axis.value[0] < max(x.rank, 1)",
     message: "axis {axis.value[0]} is out of range for {x.shape}"}
outputs:
  y: {dtype: x, shape: x.shape}
aclnn:
  Cumsum:
    params:
      self:
        like: x
        dtype: [float16, float32, bfloat16, float64, int8, int16, int32, int64, uint8, bool, complex64, complex128]
        rank: {max: 8}
      dim: {type: int, min: "-max(self.rank, 1)", max: "max(self.rank, 1) - 1"}
      dtype:
        type: dtype
        one_of:
          ascend910b: [float16, float32, bfloat16, int8, int16, int32, uint8]
          ascend950:  [float16, float32, bfloat16, int8, int16, int32, uint8, int64]
      out: {like: y, dtype: dtype}
    let: {T: "int32 if dtype == int16 or soc == 'ascend910b' and dtype in [int8, uint8] else dtype"}
    run: {out: "Cumsum(cast(cast(self, dtype), T), dim)"}
