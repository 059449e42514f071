op: SelectV2
summary: Picks from x1 where condition holds and from x2 elsewhere, with broadcasting.
socs: [ascend910b, ascend950]
inputs:
  condition: {dtype: bool}
  x1:        {dtype: [bfloat16, float16, float32, int32, int8, uint8, int64]}
  x2:        {dtype: x1}
broadcast: {kind: numpy}
outputs:
  y: {dtype: x1}
tiling: {kind: broadcast}
aclnn:
  SWhere:
    params:
      condition: {like: condition, dtype: [bool, uint8]}
      self:      {like: x1, dtype: &api [bfloat16, float16, float32, int8, int16, int32, int64, uint8, bool]}
      other:     {like: x2, dtype: *api}
      out:
        like: y
        dtype: [bfloat16, float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
                complex64, complex128]
    let:
      common: "promote(self.dtype, other.dtype)"
      T: "int8 if common == bool else int32 if common == int16 else common"
    run: {out: "SelectV2(cast(condition, bool), cast(self, T), cast(other, T))"}
