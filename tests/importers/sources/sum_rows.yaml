schema_version: 1
op:
  name: sum_rows
  version: "1.0"
  description: "按行求和: adds along an axis"
  platform_constraints: {supported_chips: [Ascend310, Ascend950PR, Ascend950DT]}
inputs:
  - {name: x, role: tensor, dtype_set: [float16, float32], rank_range: [2, 4], shape: {symbolic: ["...b", M, K]}}
  - {name: w, role: tensor, dtype_set: [float32], rank_range: [2, 2], shape: {symbolic: [K, 3]}, optional: true}
attributes:
  - name: dim
    type: int64
    default: -1
    machine_constraint: {kind: int_in_range_relative_to_rank, lower_inclusive: "-rank(x)", upper_exclusive: "rank(x)"}
  - name: rate
    type: float32
    default: 0.5
    machine_constraint: {kind: float_in_range, lower_inclusive: 0.0, upper_exclusive: 1.0}
  - {name: mode, type: enum, default: sum, machine_constraint: {kind: enum_in, values: [sum, mean]}}
outputs:
  - name: y
    shape_rule_kind: numpy_expr
    shape_rule: |
      kept = np.reduce_shape(x.shape, axis=dim, keepdims=False)
      y.shape = kept + (2,)
shape_constraints:
  symbols: {M: {kind: dim, range: [1, 64]}}
  notes: [K must agree]
dtype_policy:
  supported_combinations:
    - {inputs: {x: float16}, outputs: {y: float16}}
    - {inputs: {x: float32, w: float32}, outputs: {y: float32}}
broadcast: {kind: none}
determinism: {required: true}
boundary_conditions:
  - {case: plain, synthesize: {x.shape: "[2, 5]", attr.dim: 0}, machine_check: {kind: matches_oracle}}
  - {case: far axis, synthesize: {x.shape: "[2, 5]", attr.dim: 2}, machine_check: {kind: raises_error}}
  - {case: other K, synthesize: {x.shape: "[2, 5]", w.shape: "[4, 3]"}, machine_check: {kind: raises_error}}
  - {case: no shape, synthesize: {attr.dim: 0}, machine_check: {kind: matches_oracle}}
