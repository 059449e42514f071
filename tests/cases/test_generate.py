"""Generated cases reach each side of each rule, and depend on the seed alone."""

import json
from pathlib import Path

import pytest

from opgen.cases.edits import Change
from opgen.cases.effort import LONG, Ration
from opgen.cases.generate import generate_calls
from opgen.cases.read import contract_of, read_call
from opgen.cases.shrink import shrink
from opgen.cases.space import tiling_space
from opgen.cases.write import case_of
from opgen.lower.library import Library
from opgen.reference.engine import ReferenceEngine

SPEC = """
op: Narrow
socs: [ascend910b, ascend950]
inputs:
  x: {dtype: float16, shape: [N, D]}
  parts: {list: {min: 0, max: {default: 40, ascend950: 50}}, dtype: x, shape: [D]}
attrs:
  group: {type: int, min: 3}
checks:
  - {id: aligned, require: "D % 48 == 0 and D > 0"}
  - {id: total, require: "N * group <= 7001"}
outputs:
  y: {dtype: x, shape: [N]}
"""


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    path = tmp_path_factory.mktemp("specs") / "narrow.yaml"
    path.write_text(SPEC)
    library = Library([path])
    return ReferenceEngine(library.operators(), library.launched)


def calls_of(engine, seed):
    return generate_calls(engine.nodes["Narrow"].operator, engine, seed=seed, count=400)


@pytest.fixture(scope="module")
def calls(engine):
    return calls_of(engine, 1)


def test_each_chip_is_tried_at_its_limit_and_just_past_it(engine, calls):
    tiled = ((call, engine.run_one(call)) for call in calls if call.layer == "tiling")
    seen = {(call.soc, len(call.args["parts"]), outcome.rule) for call, outcome in tiled}
    for soc, limit in (("ascend910b", 40), ("ascend950", 50)):
        assert {(soc, limit, None), (soc, limit + 1, "parts.list.max")} <= seen


def test_each_check_refuses_a_case_in_each_layer(engine, calls):
    refusals = {(call.layer, engine.run_one(call).rule) for call in calls}
    assert {(layer, rule) for layer in ("infershape", "tiling") for rule in ("aligned", "total", "dim.D")} <= refusals


def test_unknown_empty_and_huge_dims_are_among_them(calls):
    dims = {dim for call in calls if call.args["x"] for dim in call.args["x"].shape}
    assert {-2, -1, 0, 2**62} <= dims


def test_the_seed_decides_the_cases(engine, calls):
    assert calls_of(engine, 1) == calls != calls_of(engine, 2)


def from_library(name):
    library = Library([Path(__file__).parents[2] / "op_specs" / f"{name}.yaml"])
    [operator] = library.operators()
    return operator, ReferenceEngine([operator], library.launched)


def assert_read_back(calls, engine):
    for call in calls:
        read = read_call(json.loads(json.dumps(case_of(call, contract_of(call, engine)))), engine)
        assert engine.run_one(read) == engine.run_one(call)
        assert read == call if call.layer in ("tiling", "aclnn") else read.args == call.args


def test_a_written_case_reads_back_as_the_same_call(engine, calls):
    assert_read_back(calls, engine)


@pytest.mark.parametrize("name", ["abs", "broadcast_to", "tril", "rms_norm", "split_v"])
def test_so_do_the_cases_of_the_library(name):
    operator, engine = from_library(name)
    assert_read_back(generate_calls(operator, engine, seed=0, count=100), engine)


def test_an_output_keeps_its_format_where_another_would_be_inferred(tmp_path):
    (tmp_path / "a.yaml").write_text(
        SPEC.replace("[N, D]}", "[N, D], format: [ND, NCHW]}").replace("[N]}", "[N], format: x}")
    )
    library = Library([tmp_path / "a.yaml"])
    engine = ReferenceEngine(library.operators(), library.launched)
    inputs = {"x": {"shape": [1, 48], "dtype": "half", "format": "NCHW"}}
    case = {"op": "Narrow", "layer": "tiling", "inputs": inputs, "attrs": {"group": 3}}
    calls = [read_call({**case, "outputs": {"y": given}}, engine) for given in ({}, {"format": None}, {"format": "ND"})]
    assert [call.outputs["y"].format for call in calls] == ["NCHW", "NCHW", "ND"]
    assert_read_back(calls, engine)


def test_an_attr_of_minus_zero_is_not_taken_for_its_default(tmp_path):
    (tmp_path / "a.yaml").write_text(SPEC.replace("attrs:", "attrs:\n  bias: {type: float, default: 0}"))
    library = Library([tmp_path / "a.yaml"])
    engine = ReferenceEngine(library.operators(), library.launched)
    calls = [read_call({"op": "Narrow", "attrs": {"bias": bias}}, engine) for bias in (0, -0.0)]
    assert [json.dumps(case_of(each, contract_of(each, engine)).get("attrs")) for each in calls] == [
        "null",
        '{"bias": -0.0}',
    ]


def test_each_input_that_is_read_is_tried_without_its_contents():
    operator, engine = from_library("strided_slice")
    withheld = {
        tuple(name for name in ("begin", "end", "strides") if call.args[name] and call.args[name].value is None)
        for call in generate_calls(operator, engine, seed=0, count=0)
        if call.layer == "tiling" and "not available" in (engine.run_one(call).message or "")
    }
    assert {("begin",), ("end",), ("strides",)} <= withheld


@pytest.mark.parametrize("name", ["broadcast_to", "gather_v2"])
def test_a_computed_shape_is_given_too_many_dims(name):
    operator, engine = from_library(name)
    calls = (call for call in generate_calls(operator, engine, seed=0, count=300) if call.layer == "tiling")
    assert any("more than 25 dims" in (engine.run_one(call).message or "") for call in calls)


def test_a_spent_ration_keeps_edits_from_long_lists_only(engine, calls):
    space = tiling_space(engine.nodes["Narrow"].operator)
    space.ration = Ration(150)
    state = space.state(next(call for call in calls if call.args["parts"]))
    edits = [(Change(("input", "parts"), "length", length),) for length in (100, 101, 102, LONG)]
    assert [space.edited(state, edit) is not None for edit in edits] == [True, True, False, True]


def test_shrinking_moves_tied_dims_together(engine):
    tensors = {"x": {"shape": [900, 192], "dtype": "half"}, "parts": [{"shape": [192], "dtype": "half"}] * 9}
    call = read_call({"op": "Narrow", "layer": "tiling", "inputs": tensors, "attrs": {"group": 5}}, engine)
    small = shrink(call, lambda each: engine.run_one(each).ok and bool(each.args["parts"]), engine)
    assert (small.args["x"].shape, len(small.args["parts"]), small.args["group"]) == ((1, 48), 1, 3)


def test_unlisted_dtypes_are_tried_with_their_ties_kept(calls):
    tiling = (call for call in calls if call.layer == "tiling" and call.args["x"] and call.outputs.get("y"))
    tied = {call.args["x"].dtype for call in tiling if call.outputs["y"].dtype == call.args["x"].dtype}
    assert tied >= {"bfloat16", "float32", "float64", "int8", "int32", "int64", "uint16", "bool"}
