op: ChunkCat
socs: [ascend910b]
inputs:
  x: {list: true, dtype: [float16, float32], rank: {min: 1}}
attrs:
  dim:        {type: int, one_of: [0]}
  num_chunks: {type: int, min: 1}
outputs:
  y: {dtype: x, shape: [num_chunks, "sum(ceil_div(t.shape[0], num_chunks) * prod(t.shape[1:]) for t in x)"]}
aclnn:
  ChunkCat: {params: {tensors: x, dim: dim, numChunks: num_chunks, out: y}}
