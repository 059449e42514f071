op: AddN
summary: Element-wise sum of a list of tensors.
socs: [ascend910b, ascend950]
inputs:
  x: {list: true, dtype: [bfloat16, float16, float32, int64, int32]}
attrs:
  N: {type: int, length_of: x}
broadcast: {kind: numpy}
checks:
  - {id: member_count, require: "N == len(x)", message: "N ({N}) must be the number of tensors in x ({len(x)})"}
  - {id: same_shapes, require: "all(t.shape == x[0].shape for t in x)", at: [tiling, aclnn],
     message: "the kernel does not broadcast: the tensors must have one shape"}
outputs:
  y: {dtype: x}
tiling:   # members take turns in one pair of input tiles, so unlike `elementwise` this suits a list of any length
  data:
    members: N
    total: y.numel
    unit: "32 // size_of(y)"
    core_elements: "align_up(ceil_div(total, cores), 16 * unit)"
    tile: "align_down(ub_bytes // (4 * size_of(y) + max(size_of(y), 4)), unit)"   # 2 in, 2 out, 1 running sum
  block_dim: "ceil_div(total, core_elements) if total > 0 else 1"
aclnn:
  AddN:
    params: {tensors: {like: x, rank: {max: 8}}, out: y}
    run: {out: "tensors[0] if len(tensors) == 1 else AddN(tensors)"}
