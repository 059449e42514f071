# Uses every key and form that the loader knows. Its expressions need not make sense together.
op: EveryKey
summary: Uses every key.
socs: [ascend950, ascend910b, ascend310p]
max_kernel_args: {ascend910b: 64}
inputs:
  x:
    dtype: &floats
      default: [float16, float32]
      ascend910b|ascend950: [bfloat16]
    format: [ND, NZ]
    rank: {min: 1, max: {ascend950: 8, ascend910b: 4}, at: [aclnn, tiling]}
    shape: ["*batch", 1, [2, 3], true]
    flags: [value, strided]
    doc: The data.
  class: {list: true, numel: {ascend950: {max: 9}, default: 1}}
  on: {optional: true, dtype: x}
attrs:
  eps: {type: float, default: 1e-6, min: 0, max: {ascend950: 1.5}}
  pads: {type: int, list: {size: 2}, default: [0, 0x10], one_of: [[0, 16], [1, 1]]}
  mode: {type: string, default: no, one_of: {default: [no], ascend950: [no, "1"]}}
  to: {type: dtype, default: fp16, one_of: [ge::DT_BF16, half], flags: [graph_only]}
  grid: {type: list_list_int, default: [[1], []]}
  N: {type: int, length_of: class}
outputs:
  x:
  y: {dtype: *floats, when: "eps > 0", shape: "?"}
broadcast: {kind: scalar, of: [x, on]}
let:
  wide: {default: false, ascend950: true}
  total: |
    sum(d
        for d in x.shape)
checks:
  - {id: x.small, require: "total < 9", when: wide, message: "{total} is too much", at: tiling}
dtypes:
  - [fp16/nz, int8, half, DT_FLOAT]
tiling:
  data: {rows: total}
  block_dim: {default: 1, ascend950: cores}
  variants: {only: true}
  workspace: 0
config:
  default: {dynamic_format: false, opFile.value: every_key}
  ascend950: {PrecisionReduceFlag: true, softsync.flag: true}
aclnn:
  EveryKey:
    summary: Calls it.
    socs: [ascend910b, ascend950]
    params:
      self: x
      others: {like: class, ctype: aclTensorList const *, rank: {max: {ascend310p: 2, ascend950: 3}}}
      sizes: {like: on, type: int, list: true, optional: true}
      pads: {like: pads, one_of: [[2, 2]]}
      alpha: {type: scalar, dtype: *floats}
      count: {type: uint, ctype: uint32_t}
      out: {like: y, optional: true}
      extra: {out: true, when: "count > 0"}
    broadcast: none
    let: {total: 1}
    checks: [{require: total}]
    run: {out: "Helper(self, 1)"}
    inplace: {param: self, ctype: "aclTensor *"}
  ByHand: {params: {self: x}, run: manual, inplace: self}
uses:
  Helper: {header: level0/helper.h, params: [tensor, int]}
generate: [tiling, def]
examples:
  - {id: one, layer: tiling, inputs: {x: {shape: [2, -1]}, on: null}, attrs: {eps: 1e-3, mode: no}, expect: {ok: true}}
