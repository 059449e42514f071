op: RealDiv
summary: Divides one tensor by another, element by element, without rounding to an integer.
socs: [ascend910b, ascend910_93, ascend950, ascend910, ascend310p]
inputs:
  x1:
    dtype:
      default:              [float16, float32, bool, bfloat16, int32]
      ascend910|ascend310p: [float16, float32, bool]
    rank: {max: 8}
    doc: The dividend.
  x2: {dtype: x1, rank: {max: 8}, doc: The divisor.}
broadcast: {kind: numpy}
outputs:
  y:
    dtype: ["float32 if x1.dtype in [bool, int32] else x1.dtype", "float32 if x1.dtype == bool else x1.dtype"]
    doc: The quotient.
tiling: {kind: broadcast}
aclnn:
  Div:
    params:
      self:
        like: x1
        dtype: &api
          default:              [float32, float16, int8, int16, int32, int64, uint8, bool, bfloat16]
          ascend910|ascend310p: [float32, float16, int8, int16, int32, int64, uint8, bool]
          ascend950:            [float32, float16, int8, int16, int32, int64, uint8, bool, bfloat16, complex64]
      other: {like: x2, dtype: *api}
      out:
        like: y
        dtype:
          default:              [float32, float16, int8, int16, int32, int64, uint8, bool, float64, complex64,
                                 complex128, bfloat16]
          ascend910|ascend310p: [float32, float16, int8, int16, int32, int64, uint8, bool, float64, complex64,
                                 complex128]
    let:
      common: "promote(self.dtype, other.dtype)"
      K: "float32 if can_cast(common, int64) else common"   # integers and bools are divided as floats
      T: {default: common, ascend950: K}                   # but older chips may store the quotient as an integer
      a: "cast(self, K)"
      b: "cast(other, K)"
    checks:
      - {id: out_cast, require: "can_cast(T, out)", message: "the result ({T}) cannot be cast to {out.dtype}"}
    run: {out: "Div(a, b) if K == complex64 else RealDiv(a, b)"}
