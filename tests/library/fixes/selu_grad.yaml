op: SeluGrad
socs: [ascend910b]
inputs:
  gradients: {dtype: [float16, float32]}
  outputs:   {dtype: gradients}
broadcast: {kind: none}
outputs:
  y: {dtype: gradients}
aclnn:
  SeluBackward: {params: {gradOutput: gradients, result: outputs, gradInput: y}}
