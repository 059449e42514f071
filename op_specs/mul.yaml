op: Mul
summary: Multiplies two tensors, element by element.
socs: [ascend910b, ascend910_93, ascend950, ascend910, ascend310p]
inputs:
  x1:
    dtype:
      default:              [float16, float32, int32, int64, int8, uint8, bool, bfloat16, complex64]
      ascend910|ascend310p: [float16, float32, int32, int64, int8, uint8, bool]
      ascend950:            [float16, float32, int32, int64, int8, uint8, bool, bfloat16, complex64, complex32,
                             int16, float64]
    rank: {max: 8}
    doc: The first factor.
  x2:
    dtype:
      default: x1
      ascend950:   # also float32 with either 16-bit float
        - x1
        - "float32 if x1.dtype in [float16, bfloat16] else float16 if x1.dtype == float32 else x1.dtype"
        - "bfloat16 if x1.dtype == float32 else x1.dtype"
    rank: {max: 8}
    doc: The second factor.
broadcast: {kind: numpy}
outputs:
  y: {dtype: "promote(x1, x2)", doc: The product.}
tiling: {kind: broadcast}
aclnn:
  Mul:
    params:
      self:
        like: x1
        dtype: &api
          default:              [float32, float16, int8, int16, int32, int64, uint8, bool, bfloat16, complex64]
          ascend910|ascend310p: [float32, float16, int8, int16, int32, int64, uint8, bool]
          ascend950:            [float32, float16, int8, int16, int32, int64, uint8, bool, bfloat16, complex64, float64]
      other: {like: x2, dtype: *api}
      out:
        like: y
        dtype:
          default:              [float32, float16, int8, int16, int32, int64, uint8, bool, float64, complex64,
                                 complex128, bfloat16]
          ascend910|ascend310p: [float32, float16, int8, int16, int32, int64, uint8, bool, float64, complex64,
                                 complex128]
    let:
      T: "promote(self.dtype, other.dtype)"
      K: "int32 if T == int16 and soc != 'ascend950' else T"   # widened where T has no kernel
    checks:
      - {id: has_kernel, require: "T != complex128", message: "no kernel multiplies complex64 by float64"}
      - {id: out_cast, require: "can_cast(T, out)", message: "the result ({T}) cannot be cast to {out.dtype}"}
    run: {out: "cast(Mul(cast(self, K), cast(other, K)), T)"}
