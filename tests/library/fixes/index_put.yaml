op: IndexPut
socs: [ascend910b]
inputs:
  x:       {dtype: [float16, float32]}
  indices: {list: true, dtype: int64}
  values:  {dtype: x}
attrs:
  accumulate: {type: bool, default: false}
outputs: {x: {}}
aclnn:
  IndexPutImpl:
    params:
      selfRef:    x
      indices:    {list: true, dtype: [int32, int64, bool, float16, float32]}
      values:     values
      accumulate: accumulate
      unsafe:     {type: bool}
    checks:   # an empty tensor of any dtype stands for a whole dim
      - {id: index_dtype, require: "all(t.numel == 0 or t.dtype in [int32, int64, bool] for t in indices)"}
    run: manual
