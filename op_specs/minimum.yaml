op: Minimum
summary: Takes the lesser of two tensors, element by element.
socs: [ascend910b, ascend910_93, ascend950, ascend910, ascend310p]
inputs:
  x1:
    dtype:
      default:              [float16, float32, int32, int64, int8, bfloat16]
      ascend910|ascend310p: [float16, float32, int32, int64, int8]
      ascend950:            [float16, float32, int32, int64, int8, bfloat16, uint8]
    rank: {max: 8}
    doc: The first operand.
  x2: {dtype: x1, rank: {max: 8}, doc: The second operand.}
broadcast: {kind: numpy}
outputs:
  y: {dtype: x1, doc: The lesser of each pair of elements.}
tiling: {kind: broadcast}
aclnn:
  Minimum:
    params:
      self:
        like: x1
        dtype: &api
          default:              [float32, float16, int8, int16, int32, int64, uint8, bool, bfloat16]
          ascend910|ascend310p: [float32, float16, int8, int16, int32, int64, uint8, bool]
          ascend950:            [float32, float16, int8, int16, int32, int64, uint8, bool, bfloat16, float64]
      other: {like: x2, dtype: *api}
      out:
        like: y
        dtype:
          default:              [float32, float16, int8, int16, int32, int64, uint8, bool, float64, bfloat16]
          ascend910|ascend310p: [float32, float16, int8, int16, int32, int64, uint8, bool, float64]
    let:
      T: {default: "promote(self.dtype, other.dtype)", ascend950: "promote(self, other)"}
      K: "int32 if T == int16 or T == uint8 and soc != 'ascend950' else T"   # widened where T has no kernel
      a: "cast(cast(self, T), K)"
      b: "cast(cast(other, T), K)"
    checks:
      - id: has_kernel
        require: "T != float64"
        message: "no kernel compares float64, which is taken only at rank 0 beside a float tensor of higher rank"
      - {id: out_cast, require: "can_cast(T, out)", message: "the result ({T}) cannot be cast to {out.dtype}"}
    run: {out: "LogicalAnd(a, b) if T == bool else Minimum(a, b)"}
