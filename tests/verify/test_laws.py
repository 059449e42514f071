"""The laws between layers notice outcomes that break them, and inferred ranges are as tight as they can be."""

from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import pytest

from opgen.cases.generate import Family
from opgen.cases.read import read_call
from opgen.lower.library import load_library
from opgen.reference.calls import Outcome
from opgen.reference.engine import ReferenceEngine
from opgen.verify.laws import Laws

SPECS = Path(__file__).parents[2] / "op_specs"
REFUSED = Outcome(rule="x.rank.max", message="too deep")


@pytest.fixture(scope="module")
def engine():
    library = load_library([str(SPECS / f"{name}.yaml") for name in ("abs", "maximum", "concat_d")])
    return ReferenceEngine(library.operators(), library.launched)


def tensor(ranges):
    return {"shape": [low if low == high else -1 for low, high in ranges], "range": list(ranges), "dtype": "float16"}


@pytest.mark.parametrize(
    ("position", "change", "kind"),
    [
        (0, lambda _: REFUSED, "layers_disagree"),
        (1, lambda _: REFUSED, "layers_disagree"),
        (1, lambda outcome: replace(outcome, shapes={"y": (2, 3, 1)}), "layers_disagree"),
        (2, lambda _: REFUSED, "unknowns"),
        (2, lambda outcome: replace(outcome, shapes={"y": (-1, 4)}), "unknowns"),
        (2, lambda outcome: replace(outcome, dtypes={"y": "int8"}), "unknowns"),
        (3, lambda outcome: replace(outcome, ranges={"y": ((3, 9), (3, 3))}), "unknowns"),
        (3, lambda outcome: replace(outcome, ranges={"y": ((0, 1), (3, 3))}), "unknowns"),
    ],
)
def test_a_broken_law_is_noticed(engine, position, change, kind):
    known, vague = tensor([[2, 2], [3, 3]]), tensor([[1, 5], [3, 3]])
    given = (("tiling", known), ("infershape", known), ("infershape", vague), ("range", vague))
    calls = [read_call({"op": "Abs", "layer": layer, "inputs": {"x": x}}, engine) for layer, x in given]
    family, laws = Family(calls[0], calls[1], tuple(calls[2:])), Laws(engine.nodes["Abs"].operator)
    outcomes = list(engine.run(calls))
    assert list(laws.faults(family, outcomes)) == []
    outcomes[position] = change(outcomes[position])
    assert next(laws.faults(family, outcomes)).kind == kind


CASES = {
    "Abs": lambda a, b: {"inputs": {"x": a}},
    "Maximum": lambda a, b: {"inputs": {"x1": a, "x2": b}},
    "ConcatD": lambda a, b: {"inputs": {"x": [a, b]}, "attrs": {"concat_dim": 0, "N": 2}},
}


@pytest.mark.parametrize("op", CASES)
def test_ranges_are_exactly_those_of_the_results(engine, op):
    def run(layer, ranges):
        case = CASES[op](tensor(ranges[:2]), tensor(ranges[2:]))
        return engine.run_one(read_call({"op": op, "layer": layer, **case}, engine))

    rng, compared = Random(op), 0
    for _ in range(60):
        ranges = [sorted((rng.randint(0, 4), rng.randint(0, 4))) for _ in range(4)]
        samples = product(*([[dim, dim] for dim in range(low, high + 1)] for low, high in ranges))
        if shapes := [outcome.shapes["y"] for each in samples if (outcome := run("infershape", each)).ok]:
            compared += 1
            hull = tuple((min(dims), max(dims)) for dims in zip(*shapes, strict=True))
            assert run("range", ranges).ranges["y"] == hull, ranges
    assert compared >= 30
