op: Add
summary: Adds two tensors, element by element.
socs: [ascend910b, ascend910_93, ascend950, ascend910, ascend310p]
inputs:
  x1:
    dtype:
      default:              [float16, float32, int32, int64, int8, uint8, bool, bfloat16, complex64]
      ascend910|ascend310p: [float16, float32, int32, int64, int8, uint8, bool]
      ascend950:            [float16, float32, int32, int64, int8, uint8, bool, bfloat16, complex64, complex32]
    rank: {max: 8}
    doc: The first term.
  x2:
    dtype:
      default: x1
      ascend950:   # also float32 with either 16-bit float
        - x1
        - "float32 if x1.dtype in [float16, bfloat16] else float16 if x1.dtype == float32 else x1.dtype"
        - "bfloat16 if x1.dtype == float32 else x1.dtype"
    rank: {max: 8}
    doc: The second term.
broadcast: {kind: numpy}
outputs:
  y: {dtype: "promote(x1, x2)", doc: The sum.}
tiling: {kind: broadcast}
aclnn:
  Add:
    summary: Adds alpha times one tensor to another, element by element.
    params:
      self:
        like: x1
        dtype: &api
          default:              [float32, float16, int8, int16, int32, int64, uint8, bool, bfloat16, complex64]
          ascend910|ascend310p: [float32, float16, int8, int16, int32, int64, uint8, bool]
      other: {like: x2, dtype: *api}
      alpha:
        type: scalar
        dtype: &scalar
          [float32, float16, bfloat16, float64, int8, int16, int32, int64, uint8, bool, complex64, complex128]
        doc: The factor.
      out:
        like: y
        dtype: &stored
          default:              [float32, float16, int8, int16, int32, int64, uint8, bool, float64, complex64,
                                 complex128, bfloat16]
          ascend910|ascend310p: [float32, float16, int8, int16, int32, int64, uint8, bool, float64, complex64,
                                 complex128]
    let:
      T: "promote(self.dtype, other.dtype)"
      scaled: &scaled "alpha.value != 1 or not can_cast(alpha, float32)"
      # Widened where T has no kernel, or may be too narrow for alpha.
      K: "int32 if T == int16 else float32 if scaled and T in [float16, bfloat16] else T"
      term: &term "Mul(cast(other, K), cast(alpha, K)) if scaled else cast(other, K)"
    checks:
      - &alpha_cast
        id: alpha_cast
        require: "can_cast(alpha, int64 if T == bool else T)"
        message: "alpha ({alpha.dtype}) cannot be cast to the dtype of the result ({T})"
      - &out_cast
        {id: out_cast, require: "can_cast(T, out)", message: "the result ({T}) cannot be cast to {out.dtype}"}
    run: &sum {out: "cast(Add(cast(self, K), term), T)"}
    inplace: {param: self, ctype: "const aclTensor*"}
  Adds:
    summary: Adds alpha times a scalar to each element of a tensor.
    params:
      self: {like: x1, dtype: *api}
      other: {type: scalar, dtype: *scalar, doc: The second term.}
      alpha: {type: scalar, dtype: *scalar, doc: The factor.}
      out: {like: y, dtype: *stored, shape: self.shape}
    let:
      common: "promote(self.dtype, other)"
      # A scalar gives the result its category, but not its width.
      T: >-
        common if common == self.dtype or can_cast(common, int64)
        else float32 if can_cast(common, float32) else complex64
      scaled: *scaled
      # ascend950 also keeps `other` from being rounded to 16 bits.
      K: "int32 if T == int16 else float32 if (scaled or soc == 'ascend950') and T in [float16, bfloat16] else T"
      term: *term
    checks:
      - id: has_kernel
        require: "T != complex64 or soc not in ['ascend910', 'ascend310p']"
        message: "other is {other.dtype}, but no kernel adds complex numbers on {soc}"
      - *alpha_cast
      - *out_cast
    run: *sum
