"""Generated cases reach each side of each rule, and depend on the seed alone."""

import pytest

from opgen.cases.generate import generate_calls
from opgen.cases.read import read_call
from opgen.cases.shrink import shrink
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


def test_a_written_case_replays_alike(engine, calls):
    contract = engine.nodes["Narrow"].operator.contract
    for call in calls:
        assert engine.run_one(read_call(case_of(call, contract), engine)) == engine.run_one(call)


def test_shrinking_moves_tied_dims_together(engine):
    tensors = {"x": {"shape": [900, 192], "dtype": "half"}, "parts": [{"shape": [192], "dtype": "half"}] * 9}
    call = read_call({"op": "Narrow", "layer": "tiling", "inputs": tensors, "attrs": {"group": 5}}, engine)
    small = shrink(call, lambda each: engine.run_one(each).ok and bool(each.args["parts"]), engine)
    assert (small.args["x"].shape, len(small.args["parts"]), small.args["group"]) == ((1, 48), 1, 3)
