op: Sub
summary: Subtracts one tensor from another, element by element.
socs: [ascend910b, ascend910_93, ascend950, ascend910, ascend310p]
inputs:
  x1:
    dtype:
      default:              [float16, float32, int32, int64, int8, uint8, bool, bfloat16, complex64]
      ascend910|ascend310p: [float16, float32, int32, int64, int8, uint8, bool]
      ascend950:            [float16, float32, int32, int64, int8, uint8, bool, bfloat16, complex64, complex32]
    rank: {max: 8}
    doc: The tensor to subtract from.
  x2: {dtype: x1, rank: {max: 8}, doc: The tensor to subtract.}
broadcast: {kind: numpy}
outputs:
  y: {dtype: x1, doc: The difference.}
tiling: {kind: broadcast}
aclnn:
  Sub:
    summary: Subtracts alpha times one tensor from another, element by element.
    params:
      self:
        like: x1
        dtype: &api
          default:              [float32, float16, int8, int16, int32, int64, uint8, bool, bfloat16, complex64]
          ascend910|ascend310p: [float32, float16, int8, int16, int32, int64, uint8, bool]
      other: {like: x2, dtype: *api}
      alpha:
        type: scalar
        dtype: [float32, float16, bfloat16, float64, int8, int16, int32, int64, uint8, bool,
                complex64, complex128]
        doc: The factor.
      out:
        like: y
        dtype:
          default:              [float32, float16, int8, int16, int32, int64, uint8, bool, float64, complex64,
                                 complex128, bfloat16]
          ascend910|ascend310p: [float32, float16, int8, int16, int32, int64, uint8, bool, float64, complex64,
                                 complex128]
    let:
      T: "promote(self.dtype, other.dtype)"
      scaled: "alpha.value != 1 or not can_cast(alpha, float32)"
      # Widened where T has no kernel, or may be too narrow for alpha.
      K: "int32 if T == int16 else float32 if scaled and T in [float16, bfloat16] else T"
      term: "Mul(cast(other, K), cast(alpha, K)) if scaled else cast(other, K)"
    checks:
      - id: alpha_cast
        require: "can_cast(alpha, int64 if T == bool else T)"
        message: "alpha ({alpha.dtype}) cannot be cast to the dtype of the result ({T})"
      - {id: out_cast, require: "can_cast(T, out)", message: "the result ({T}) cannot be cast to {out.dtype}"}
    run: {out: "cast(Sub(cast(self, K), term), T)"}
