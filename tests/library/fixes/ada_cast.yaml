op: AdaCast
socs: [ascend950]
inputs:
  x: {dtype: uint16, rank: {max: 4}}
outputs:
  y: {dtype: float16, shape: x.shape}
