"""Every kind of operand, attr and rule, with the right answers, on both engines."""

import pytest

from opgen.cases.expect import mismatches
from tests.language.probe import Probe, tensor

OPERANDS = """
op: Operands
socs: [ascend910b, ascend950]
max_kernel_args: {ascend910b: 9}
inputs:
  x:
    dtype: {default: [float16, float32], ascend950: [float16, float32, bfloat16]}
    format: [ND, FRACTAL_NZ]
    rank: {max: {ascend910b: 3, ascend950: 5}}
    shape: ["*batch", K]
  w: {dtype: x, shape: "[N, K] if transpose else [K, N]"}
  bias: {optional: true, dtype: [x, float32], shape: ["*_", N]}
  parts: {list: {max: {ascend910b: 4, ascend950: 3}}, dtype: [int8, int32], shape: [index + 1, _, C]}
  state: {dtype: float32, numel: {min: 1, max: 6, at: [tiling]}}
attrs:
  transpose: {type: bool, default: false}
  count: {type: int, default: 1, min: 1, max: {default: 8, ascend950: K}}
  eps: {type: float, default: 1e-6, min: 0, max: 0.1}
  mode: {type: string, default: same, one_of: [same, no]}
  to: {type: dtype, default: int32, one_of: [int32, int64]}
  pads: {type: int, list: {size: 2}, default: [0, 1], min: 0}
  strides: {type: int, list: true, default: [1], one_of: [[1], [2, 2]]}
  scales: {type: float, list: true, default: [0.5], max: 1}
  keeps: {type: bool, list: true, default: [true, false]}
  grid: {type: list_list_int, default: [[1], [2, 3]], min: 0}
  hint: {type: int, default: 0, max: 3, flags: [graph_only]}
checks:
  - {id: aligned, when: "x.dtype == float16", require: "K % 2 == 0", message: "K ({K}) must be even in {x.dtype}"}
  - {id: late, require: "N != 13", at: [tiling]}
outputs:
  y: {dtype: x, shape: ["*batch", N]}
  state: {}
  mask: {dtype: to, when: "mode == 'no'", shape: "[sum(pads), sum(keeps), grid[-1][-1], 6 - count]"}
  pieces: {list: {size: count}, dtype: parts, shape: "[index, C]"}
config: {default: {DynamicFormatFlag: false}, ascend950: {opFile.value: operands_apt}}
"""
INTEGERS = ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"]
CONTENTS = f"""
op: Contents
socs: [ascend910b, ascend950]
inputs:
  sizes: {{shape: [n]}}
  keep: {{optional: true, shape: [n]}}
attrs: {{width: {{type: int, default: 2, flags: [private]}}}}
let:
  unit: {{ascend910b: 2, ascend950: 4}}
  kept: "sizes.value if keep is None else [size for size, k in zip(sizes.value, keep.value) if k]"
checks: [{{id: whole, require: "n % unit != 3"}}]
outputs:
  y: {{shape: "[abs(size) for size in kept]"}}
  found: {{shape: "[upto(3 * n), width]"}}
dtypes:
{"".join(f"  - [{name}, bool, {'float32' if name == 'int64' else 'float16'}, int32]{chr(10)}" for name in INTEGERS)}
"""
# Rules that InferShape must fold over the chips: on each member of a list, and under a `when`.
CHIPS = """
op: Chips
socs: [ascend910b, ascend950]
inputs: {xs: {list: true, dtype: int8, rank: {ascend910b: 1, ascend950: 2}}}
attrs: {sizes: {type: int, list: true, default: []}}
let: {squares: "[index * index for index in sizes]"}
checks: [{id: positive, require: "all(index > 0 for index in sizes)"}]
outputs: {y: {dtype: xs, shape: [], when: "soc == 'ascend950'"}}
tiling: {data: {areas: squares}}
"""


def chips(*shapes, layer="infershape", **attrs):
    inputs = {"xs": [tensor(*shape, dtype="int8") for shape in shapes]}
    return {"op": "Chips", "layer": layer, "inputs": inputs, "attrs": attrs}


def operands(layer="tiling", soc="ascend910b", outputs=None, **changes):
    inputs = {
        "x": tensor(2, 4),
        "w": tensor(4, 5),
        "bias": None,
        "parts": [tensor(1, 9, 7, dtype="int8")],
        "state": tensor(3),
    }
    attrs = {name: changes.pop(name) for name in list(changes) if name not in inputs}
    return {
        "op": "Operands",
        "layer": layer,
        "soc": soc,
        "inputs": inputs | changes,
        "attrs": attrs,
        "outputs": outputs,
    }


def infer(**changes):
    return operands("infershape", **changes)


def parts(count, **facts):
    return [tensor(i + 1, i, 7, **{"dtype": "int8", **facts}) for i in range(count)]


def contents(values, dtype="int32", keep=None, layer="infershape", length=None, **more):
    length = len(values) if length is None else length
    inputs = {"sizes": tensor(length, dtype=dtype, value=values), "keep": keep}
    return {"op": "Contents", "layer": layer, "inputs": inputs, **more}


def flags(*values):
    return tensor(len(values), dtype="bool", value=list(values))


# The case, and the rule that refuses it or the shapes that it gives.
CASES = {
    "defaults": (infer(), {"y": [2, 5], "state": [3], "mask": [0], "pieces": [[0, 7]]}),
    "empty-run": (operands(x=tensor(4)), {"y": [5]}),
    "too-few-dims": (operands(x=tensor()), "x.shape.rank"),
    "conditional-pattern": (operands(w=tensor(5, 4), transpose=True), {"y": [2, 5]}),
    "dims-disagree": (infer(w=tensor(5, 4)), "dim.K"),
    "dims-merge": (infer(w=tensor(-1, -1), bias=tensor(1, 6)), {"y": [2, 6]}),
    "unknown-rank": (infer(x=tensor(-2)), {"y": [-2]}),
    "unknown-rank-of-a-pattern": (infer(w=tensor(-2)), {"y": [2, -1]}),
    "known-to-fail": (infer(x=tensor(-2), bias=tensor(6)), "dim.N"),
    "tiling-refuses-unknown": (operands(x=tensor(-1, 4)), "x.shape.known"),
    "optional-dtype": (operands(bias=tensor(5, dtype="float16")), "bias.dtype"),
    "missing-input": (operands(w=None), "w.present"),
    "dtype-of-another-chip": (operands(x=tensor(4, dtype="bfloat16"), w=tensor(4, 5, dtype="bfloat16")), "x.dtype"),
    "dtype-of-this-chip": (
        operands(soc="ascend950", x=tensor(4, dtype="bfloat16"), w=tensor(4, 5, dtype="bfloat16")),
        {"y": [5]},
    ),
    "inference-ignores-dtypes": (infer(w=tensor(4, 5, dtype="int8")), {"y": [2, 5]}),
    "nd-admits-plain": (operands(w=tensor(4, 5, format="NCHW")), {"y": [2, 5]}),
    "nd-refuses-private": (operands(w=tensor(4, 5, format="FRACTAL_NZ")), "w.format"),
    "listed-format": (operands(x=tensor(2, 4, format="FRACTAL_NZ")), {"y": [2, 5]}),
    "unlisted-chip": (operands(soc="ascend310p"), "socs"),
    "rank-on-this-chip": (operands(x=tensor(1, 1, 1, 4)), "x.rank.max"),
    "rank-on-some-chip": (infer(x=tensor(1, 1, 1, 4)), {"y": [1, 1, 1, 5]}),
    "limits-of-a-chip-go-together": (infer(x=tensor(1, 1, 1, 4), count=5), "socs.limits"),
    "empty-list": (infer(parts=[]), "parts.list.min"),
    "list-per-chip": (operands(soc="ascend950", parts=parts(4)), "parts.list.max"),
    "kernel-args": (operands(parts=parts(3), count=2), "max_kernel_args"),
    "kernel-args-at-the-limit": (operands(parts=parts(3)), {"pieces": [[0, 7]]}),
    "member-index": (infer(parts=parts(1) * 2), "parts.shape"),
    "members-share-a-dim": (infer(parts=[*parts(1), tensor(2, 1, 8, dtype="int8")]), "dim.C"),
    "members-share-a-dtype": (operands(parts=[*parts(1), tensor(2, 1, 7, dtype="int32")]), "parts.dtype.same"),
    "list-output": (infer(count=3), {"pieces": [[0, 7], [1, 7], [2, 7]]}),
    "list-output-length": (operands(count=2, outputs={"pieces": [{}]}), "pieces.list.size"),
    "narrowed-limit": (operands(state=tensor(7)), "state.numel.max"),
    "narrowed-limit-elsewhere": (infer(state=tensor(7)), {"state": [7]}),
    "narrowed-check": (operands(w=tensor(4, 13)), "late"),
    "narrowed-check-elsewhere": (infer(w=tensor(4, 13)), {"y": [2, 13]}),
    "when-holds": (infer(x=tensor(3, dtype="float16"), w=tensor(3, 5)), "aligned"),
    "when-does-not-hold": (infer(x=tensor(3), w=tensor(3, 5)), {"y": [5]}),
    "check-on-an-unknown": (infer(x=tensor(-1, dtype="float16"), w=tensor(-1, 5)), {"y": [5]}),
    "attr-limit-reads-a-dim": (operands(soc="ascend950", count=5), "count.max"),
    "float-at-its-limit": (infer(eps=0.1), {"y": [2, 5]}),
    "float-past-its-limit": (infer(eps=0.1001), "eps.max"),
    "string": (infer(mode="SAME"), "mode.one_of"),
    "dtype-attr": (infer(to="int8"), "to.one_of"),
    "list-attr-size": (infer(pads=[1]), "pads.list.size"),
    "list-attr-item": (infer(pads=[0, -1]), "pads.min"),
    "whole-lists": (infer(strides=[2]), "strides.one_of"),
    "float-list": (infer(scales=[1, 1.5]), "scales.max"),
    "nested-list": (infer(grid=[[], [1, -1]]), "grid.min"),
    "graph-only": (infer(hint=4), "hint.max"),
    "graph-only-in-tiling": (operands(hint=4), {"y": [2, 5]}),
    "conditional-output": (infer(mode="no", pads=[2, 2], keeps=[True] * 2), {"mask": [4, 2, 3, 5]}),
    "untaken-output": (infer(grid=[]), {"mask": [0]}),
    "bad-index-in-an-output": (infer(mode="no", grid=[]), "mask.shape"),
    "negative-dim": (infer(mode="no", count=7, x=tensor(8), w=tensor(8, 5)), "mask.shape"),
    "given-output": (operands(outputs={"y": {"shape": [2, 6]}}), "y.shape.given"),
    "given-in-place-output": (operands(outputs={"state": {"shape": [4]}}), "state.shape.given"),
    "given-dtype": (operands(mode="no", outputs={"mask": {"dtype": "int64"}}), "mask.dtype"),
    "skipped-output": (operands(outputs={"mask": {"shape": [9], "dtype": "int8"}}), {"y": [2, 5]}),
    **{
        name: (contents([3, greatest], name), {"y": [3, greatest]})
        for name, greatest in zip(
            INTEGERS, [127, 255, 2**15 - 1, 2**16 - 1, 2**31 - 1, 2**32 - 1, 2**40, 2**40], strict=True
        )
    },
    **{f"negative-{name}": (contents([-1, -2], name), {"y": [1, 2]}) for name in INTEGERS[::2]},
    "uint64-past-int64": (contents([2**63], "uint64"), "y.shape"),
    "bools": (contents([3, 4], keep=flags(False, True)), {"y": [4]}),
    "no-contents": (contents([]), {"y": []}),
    "unknown-contents": (contents(None, length=2), {"y": [-1, -1]}),
    "unknown-filter": (contents([3, 4], keep=tensor(2, dtype="bool")), {"y": [-2]}),
    "tiling-needs-contents": (contents(None, length=2, layer="tiling", outputs={"y": {"shape": [1, 1]}}), "y.shape"),
    "upto-inferred": (contents([1, 1]), {"found": [-1, 2]}),
    "upto-allocated": (contents([1, 1], layer="tiling"), {"found": [6, 2]}),
    "private": (contents([1], layer="tiling", attrs={"width": 5}), {"found": [3, 5]}),
    "let-on-this-chip": (contents([1] * 3, layer="tiling", soc="ascend950"), "whole"),
    "let-on-another-chip": (contents([1] * 3, layer="tiling"), {"y": [1] * 3}),
    "let-on-some-chip": (contents([1] * 3), {"y": [1] * 3}),
    "members-fit-one-chip": (chips([1, 1], [2, 2]), {"y": [-2]}),
    "members-fit-no-one-chip": (chips([1], [2, 2]), "socs.limits"),
    "loop-variable-named-index": (chips([1], sizes=[1, 0]), "positive"),
    "loop-variable-overflows": (chips([1], layer="tiling", sizes=[2**32]), "tiling.data.areas"),
    "no-such-row": (contents([1], "int64", layer="tiling", outputs={"y": {"dtype": "float16"}}), "dtypes"),
}


@pytest.fixture(scope="module")
def probe():
    return Probe(OPERANDS, CONTENTS, CHIPS)


@pytest.fixture(scope="module")
def results(probe):
    return dict(zip(CASES, probe.both([case for case, _ in CASES.values()]), strict=True))


@pytest.mark.parametrize("name", CASES)
def test_verdicts_and_shapes(results, name):
    result, wanted = results[name], CASES[name][1]
    if isinstance(wanted, str):
        assert result.get("rule") == wanted, result
    else:
        assert result["ok"], result
        assert {output: result["shapes"][output] for output in wanted} == wanted


def test_inferred_dtypes(probe):
    plain, wide, narrow = probe.both([infer(to="int64", mode="no"), contents([1], "int64"), contents([1], "int8")])
    assert plain["dtypes"] == {"y": "float32", "state": "float32", "mask": "int64", "pieces": "int8"}
    assert (wide["dtypes"]["y"], narrow["dtypes"]["y"]) == ("float32", "float16")


def test_nothing_is_inferred_for_an_output_that_the_node_lacks(probe):
    (result,) = probe.both([infer(outputs={"mask": None})])
    assert list(result["shapes"]) == list(result["dtypes"]) == ["y", "state", "pieces"]


@pytest.mark.parametrize(
    ("dim", "guarded"),
    [
        ("len(xs) + sum(t.rank for t in xs)", False),
        ("len(xs) - 2", True),
        ("xs[1].rank", True),
        ("sum(t.rank for t in xs if t.shape[0] > 1)", True),
        ("sum(d for d in xs[0].shape)", True),
    ],
)
def test_an_output_shape_is_guarded_unless_it_only_counts(dim, guarded):
    spec = "{op: A, socs: ascend950, inputs: {xs: {list: true, dtype: int8}}, outputs: {y: {dtype: xs, shape: [n]}}"
    rules = Probe(f"{spec}, let: {{n: '{dim}'}}}}").operator.contract.rules
    assert ("y.shape" in [rule.id for rule in rules]) == guarded


def test_upto_gives_a_range(probe):
    (result,) = probe.both([contents([7, 8], layer="range")])
    assert result["ranges"] == {"y": [[7, 7], [8, 8]], "found": [[0, 6], [2, 2]]}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("when-holds", ["Operands: K (3) must be even in float16"]),
        ("rank-on-this-chip", ["x has rank 4", "[1, 1, 1, 4]", "at most 3", "ascend910b"]),
        ("member-index", ["parts[1] has shape [1, 0, 7]"]),
        ("narrowed-check", ["N != 13", "N = 13"]),
        ("bad-index-in-an-output", ["grid[-1][-1]", "an index is out of range", "grid = []"]),
    ],
)
def test_messages_name_what_they_saw(results, name, words):
    assert mismatches({"message_has": words}, results[name]) == []


def test_rows_vary_the_first_operand_fastest(probe):
    rows = probe.operator.rows["ascend910b"]
    assert [(row[0], row[2][0]) for row in rows[:5]] == [
        (("float16", "ND"), "float16"),
        (("float32", "ND"), "float32"),
        (("float16", "FRACTAL_NZ"), "float16"),
        (("float32", "FRACTAL_NZ"), "float32"),
        (("float16", "ND"), "float32"),
    ]
    # Three pairs of x and bias, by two formats, two dtypes of parts and two of mask.
    assert len(rows) == len(set(rows)) == 3 * 2 * 2 * 2
    assert len(probe.operator.rows["ascend950"]) == 5 * 2 * 2 * 2


def test_only_inputs_whose_contents_are_read_are_value_dependent(probe):
    inputs = [each for operator in probe.operators for each in operator.contract.inputs]
    assert [each.name for each in inputs if each.value_dependent] == ["sizes", "keep"]


def test_config_is_per_chip(probe):
    assert probe.operator.config["ascend910b"]["DynamicFormat"] is False
    assert "opFile.value" not in probe.operator.config["ascend910b"]
    assert probe.operator.config["ascend950"]["opFile.value"] == "operands_apt"


@pytest.mark.parametrize(
    ("inputs", "field", "capacity"),
    [
        ("{x: {dtype: float16, list: {max: 50}}}", "[t.numel for t in x]", 50),
        ("{x: {dtype: float16, list: {max: 50}}}", "offsets([t.numel for t in x if t.rank > 0])", 50),
        ("{x: {dtype: float16, list: {max: 4}}}", "[t.numel for t in x]", 25),
        ("{x: {dtype: float16, list: true}}", "[t.numel for t in x]", 25),
        ("{x: {dtype: int64, numel: {max: 100}}}", "x.value", 100),
        ("{x: {dtype: int64, numel: {max: 100}}}", "x.shape", 25),
    ],
)
def test_a_list_field_holds_all_that_its_operand_may_have(inputs, field, capacity):
    outputs = "outputs: {y: {dtype: float16, shape: [1]}}"
    probe = Probe(f"op: A\nsocs: [ascend910b]\ninputs: {inputs}\n{outputs}\ntiling: {{data: {{items: '{field}'}}}}")
    assert [each.count for each in probe.operator.tiling.fields] == [1, capacity]


@pytest.mark.parametrize(
    ("operands", "inputs", "rule"),
    [
        (
            "inputs: {x: {dtype: int8}}\ntiling: {kind: split, axis: 0}\n"
            "outputs: {y: {dtype: x, list: {size: 2}, shape: 'replace(x, 0, split(x.shape[0], [1, 2, 3])[index])'}}",
            tensor(6, 8, dtype="int8"),
            "tiling.x.numel",
        ),
        (
            "inputs: {x: {dtype: int8, list: true}}\ntiling: {kind: concat, axis: 1}\n"
            "outputs: {y: {dtype: x, shape: 'concat(x, 0)'}}",
            [tensor(1, 3, dtype="int8"), tensor(3, 3, dtype="int8")],
            "tiling.x.rows",
        ),
    ],
)
def test_a_join_is_not_planned_for_members_that_do_not_make_up_the_whole(operands, inputs, rule):
    assert (
        Probe(f"op: A\nsocs: [ascend910b]\n{operands}").evaluate(layer="tiling", inputs={"x": inputs})["rule"] == rule
    )


@pytest.mark.parametrize(("at", "rule"), [("tiling", "x.rank.max"), ("infershape", "tiling.x.rank")])
def test_a_kinds_limit_stands_unless_tiling_has_a_tighter_one(at, rule):
    operands = f"inputs: {{x: {{dtype: int8, rank: {{max: 5, at: [{at}]}}}}}}\noutputs: {{y: {{dtype: x, shape: []}}}}"
    probe = Probe(f"op: A\nsocs: [ascend910b]\n{operands}\ntiling: {{kind: reduce}}")
    assert probe.evaluate(layer="tiling", inputs={"x": tensor(*[1] * 9, dtype="int8")})["rule"] == rule
