op: Pack
summary: Stacks a list of tensors of one shape along a new axis.
socs: [ascend910b, ascend910_93, ascend950, ascend910, ascend310p]
inputs:
  x:
    list: {min: 1, max: {default: 32, ascend950: 1536}, at: [tiling, aclnn]}
    dtype:
      default: &all [float32, float16, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
                     complex64, bfloat16]
      ascend910|ascend310p: &older
        [float32, float16, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool, complex64]
      ascend950: [float32, float16, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
                  complex64, bfloat16, complex32]
attrs:
  axis: {type: int, default: 0, doc: Where the new axis goes. A negative one counts from the back of the result.}
  N: {type: int, default: 1, length_of: x}
outputs:
  y: {dtype: x, shape: "stack(x, axis)", doc: The stacked tensor.}
tiling: {kind: concat, axis: axis}
aclnn:
  Stack:
    params:
      tensors:
        like: x
        list: true
        dtype: {default: *all, ascend910|ascend310p: *older}
        rank: {max: 7}
        doc: The tensors to stack, any number of them.
      dim: axis
      out:
        like: y
        dtype:
          default:              [float32, float16, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64,
                                 bool, complex64, complex128, bfloat16]
          ascend910|ascend310p: [float32, float16, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64,
                                 bool, complex64, complex128]
    let:
      T: "promote(*tensors)"
      stacks: "[Pack(group, dim) for group in chunks([cast(t, T) for t in tensors], max_len(Pack.x))]"
    checks:
      - {id: has_kernel, require: "T != complex128", message: "no kernel stacks complex64 with float64"}
      - {id: out_cast, require: "can_cast(T, out)", message: "the result ({T}) cannot be cast to {out.dtype}"}
    run: {out: "fold(ConcatD, stacks, dim)"}
