op: Addcmul
summary: Element-wise input_data + value * x1 * x2.
socs: [ascend910b, ascend950]
inputs:
  input_data: {dtype: [float16, bfloat16, float32, int32]}
  x1:         {dtype: input_data}
  x2:         {dtype: input_data}
  value:
    dtype: {ascend910b: input_data, ascend950: [input_data, "int32 if input_data.dtype == int32 else float32"]}
broadcast: {kind: numpy, of: [input_data, x1, x2]}
outputs:
  y: {dtype: input_data}
tiling: {kind: broadcast}
aclnn:
  Addcmul:
    params:
      self:    {like: input_data, dtype: &api [float16, bfloat16, float32, int8, uint8, int32]}
      tensor1: {like: x1, dtype: *api}
      tensor2: {like: x2, dtype: *api}
      value:   {type: scalar}
      out:     {like: y, dtype: [float16, bfloat16, float32, float64, int8, uint8, int32, int64]}
    inplace: {param: self, ctype: const aclTensor*}
    let:
      common: "promote(self.dtype, tensor1.dtype, tensor2.dtype)"
      T: "common if common in [float16, bfloat16, float32] else int32"
      V: "float32 if soc == 'ascend950' and T != int32 else T"
    checks:
      - {id: no_int16, require: "common != int16", message: "int8 with uint8 promotes to int16, which is not supported"}
      - {id: out_dtype, require: "can_cast(common, out)"}
    run: {out: "cast(Addcmul(cast(self, T), cast(tensor1, T), cast(tensor2, T), cast(value, V)), common)"}
