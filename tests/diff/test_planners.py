"""Witnesses for the arguments of a built-in tiling kind. diff runs no planner, so the compiled ones are the judge."""

from dataclasses import replace
from random import Random

import pytest

from opgen.cases.read import read_call
from opgen.diff.planned import FILLS_EVERY_UB, planned, telling_arguments
from opgen.harness.engine import CompiledEngine
from opgen.lower.library import Library
from opgen.reference.engine import ReferenceEngine
from tests.diff.edits import assert_witnesses_replay, diff, edited, kinds, write

DTYPES = ("int8", "float16", "float32", "int64")
SPEC = """\
op: {op}
socs: [ascend910b, ascend950]
inputs:
  x: {{dtype: [{dtypes}], shape: [N, N, K]{x}}}
attrs:
  along: {{type: int, min: 0, max: 1}}
  spare: {{type: int, default: 0, min: 0, max: 5000}}
outputs:
  y: {{dtype: x, {y}}}
tiling: {{kind: {kind}, buffers: spare{axis}}}
"""
FORMS = {
    "elementwise": ("", "shape: x.shape", ""),
    "broadcast": ("", "shape: x.shape", ""),
    "reduce": ("", "shape: [N, K]", ", axis: along"),
    "concat": (", list: {min: 1, max: 3}", "shape: '[len(x) * N, N, K]'", ", axis: along"),
    "split": ("", "list: {size: 1}, shape: x.shape", ", axis: along"),
}


def spec_of(kind):
    x, y, axis = FORMS[kind]
    return SPEC.format(op=f"By{kind.title()}", dtypes=", ".join(DTYPES), kind=kind, x=x, y=y, axis=axis)


SPECS = {kind: spec_of(kind) for kind in FORMS}
# Here the output follows the axis, so that a call is accepted along either.
SPECS["reduce"] = edited(SPECS["reduce"], "[N, N, K]", "[K, N, M]", "[N, K]", "'reduce(x, [along + 1], False)'")
SPECS["reduce"] = edited(SPECS["reduce"], "axis: along", "axis: along + 1")


@pytest.mark.parametrize(
    ("spec", "edit", "rule"),
    [
        (SPECS["elementwise"], ("buffers: spare", "buffers: spare + 1"), "tiling.buffers"),
        (SPECS["reduce"], ("buffers: spare", "buffers: 2"), "tiling.buffers"),
        (spec_of("reduce"), ("axis: along", "axis: 1"), "tiling.axis"),
        (SPECS["concat"], ("axis: along", "axis: 2"), "tiling.axis"),
    ],
    ids=["elementwise buffers", "reduce buffers", "reduce axis", "concat axis"],
)
def test_a_changed_argument_gets_a_witness_that_the_planners_part_on(tmp_path, capsys, spec, edit, rule):
    old, new = write(tmp_path / "old", op=spec), write(tmp_path / "new", op=edited(spec, *edit))
    changes = diff(capsys, old, new)
    members_misfit = [("narrowed", "tiling.x.rows")] * (spec == SPECS["concat"])  # they are still joined along `along`
    assert kinds(changes) == [*members_misfit, ("tiling", rule)]
    assert changes[-1]["witness"]
    assert_witnesses_replay(capsys, changes, old, new, "compiled")


def random_call(kind, reference, rng):
    shape = rng.choice([(1, 1, FILLS_EVERY_UB), (2**12, 2**12, 3), (FILLS_EVERY_UB, FILLS_EVERY_UB, 1), (3, 3, 0)])
    x = {"shape": list(rng.choice([shape, (rng.randint(1, 3),) * 3])), "dtype": rng.choice(DTYPES)}
    case = {"op": f"By{kind.title()}", "layer": "tiling", "soc": rng.choice(("ascend910b", "ascend950"))}
    inputs = {"x": [x] * rng.randint(1, 3) if kind == "concat" else x}
    return read_call({**case, "inputs": inputs, "attrs": {"along": 0}}, reference)


def test_arguments_that_are_said_to_tell_always_do(tmp_path):
    library = Library(sorted(write(tmp_path, **SPECS).iterdir()))
    reference, compiled = (
        engine(library.operators(), library.launched) for engine in (ReferenceEngine, CompiledEngine)
    )
    rng, told, calls = Random(0), set(), []
    for kind in [*FORMS] * 600:
        call, spare = random_call(kind, reference, rng), rng.choice((0, 1, 3, 10, 30, 60, 100, 4000))
        node = reference.nodes[call.target]
        pair = []
        for each in (spare, spare + rng.choice((0, 1, 1, 7))):
            side = replace(call, args={**call.args, "spare": each, "along": rng.choice((0, 1, 1, 1))})
            pair.append(replace(side, outputs=node.computed_outputs(side, {})))
        if all(reference.run_one(each).ok for each in pair):
            names = telling_arguments(*(planned(each, node) for each in pair))
            told |= {(kind, name) for name in names}
            calls += pair if names else []
    assert told == {(kind, "buffers") for kind in FORMS} | {(kind, "axis") for kind in ("reduce", "concat", "split")}
    outcomes = list(compiled.run(calls))
    for call, before, after in zip(calls[::2], outcomes[::2], outcomes[1::2], strict=True):
        assert before.ok and after.ok and before.tiling != after.tiling, call
