"""Calls for every layer, entry and chip of an operator, derived from its rules and from nothing else."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from opgen.cases.edits import State
from opgen.cases.examples import example_calls
from opgen.cases.explore import Exploration
from opgen.cases.hide import hidden, ranged
from opgen.cases.space import Point, Space, entry_space, infer_space, tiling_space
from opgen.ir.operator import Operator
from opgen.reference.calls import Call
from opgen.reference.engine import ReferenceEngine

_DTYPE_PAIRS = 200  # on each chip


class Family(NamedTuple):
    """One input, as each layer is given it."""

    exact: Call  # to tiling or to an entry
    inferred: Call | None = None  # to InferShape
    vaguer: tuple[Call, ...] = ()  # to InferShape and InferShapeRange, with facts hidden

    @property
    def calls(self) -> list[Call]:
        return [self.exact, *filter(None, [self.inferred]), *self.vaguer]


def generate_calls(operator: Operator, engine: ReferenceEngine, *, seed: int, count: int) -> list[Call]:
    """At least `count` calls of the operator's own layers, and a third as many of each entry, fixed by `seed`.

    However small `count` is, they include an accepted call for each chip, both sides of each boundary, and for each
    rule a call that it refuses, as far as the search finds these. `engine` must know the operator.
    """
    return [call for family in generate_families(operator, engine, seed=seed, count=count) for call in family.calls]


def generate_families(operator: Operator, engine: ReferenceEngine, *, seed: int, count: int) -> list[Family]:
    """The calls of `generate_calls`, with those that come from one input kept together."""
    rng = Random(f"{seed} {operator.name}")
    share = -(-count // 3)
    families = _node_families(operator, engine, rng, share if infers(operator) else count)
    for entry in operator.entries:
        found = explored(entry_space(entry), operator, engine, rng, share)
        families += (Family(found.space.call(point.state)) for point in found.points)
    return families


def infers(operator: Operator) -> bool:
    """Whether it has an InferShape."""
    return bool(operator.contract.operands) and all(result.shape for result in operator.contract.results)


def _node_families(operator: Operator, engine: ReferenceEngine, rng: Random, total: int) -> list[Family]:
    if not operator.contract.operands:
        return []
    tiling = explored(tiling_space(operator), operator, engine, rng, total)
    if not infers(operator):
        return [Family(tiling.space.call(point.state)) for point in tiling.points]
    further = explored_inference(operator, tiling, rng)
    witnesses = {id(point) for point in (*tiling.witnesses.values(), *further)}
    return [_family(tiling.space, point.state, rng, id(point) in witnesses) for point in (*tiling.points, *further)]


def explored(space: Space, operator: Operator, engine: ReferenceEngine, rng: Random, total: int) -> Exploration:
    """With at least `total` points, where the space has so many."""
    exploration = Exploration(space, rng)
    starts = exploration.start(example_states(space, operator, engine))
    for position, point in enumerate(starts):
        exploration.boundaries(point, own_chip_only=position > 0)
        # An entry's dtypes are the likeliest to have drifted from those of its kernels.
        exploration.dtypes(point, pairs=_DTYPE_PAIRS if space.layer == "aclnn" else 0)
    if starts:
        exploration.extremes(starts[0])
        exploration.unlisted_dtypes(starts[0])
    # The systematic part may already be larger than `total`; a seed should still make a difference.
    exploration.wander(max(total, len(exploration.points) + total // 2))
    if starts:
        exploration.without_contents(starts[0])
    exploration.provoke(attempts=8)
    return exploration


def explored_inference(operator: Operator, tiling: Exploration, rng: Random) -> list[Point]:
    """Points for the rules of InferShape that refuse none of those which tiling refuses."""
    exploration = Exploration(infer_space(operator), rng)
    known = [*tiling.witnesses.values(), *tiling.pool[:3], *tiling.pool[-3:]]
    for point in known:
        exploration.add(exploration.space.judge(point.state))
    count = len(exploration.points)
    exploration.provoke(attempts=2)
    return exploration.points[count:]


def example_states(space: Space, operator: Operator, engine: ReferenceEngine) -> Iterator[State]:
    return (space.state(call) for call in example_calls(space.contract.name, operator, engine) if call.layer != "range")


def _family(space: Space, state: State, rng: Random, is_witness: bool) -> Family:
    family = with_inference(space.call(state), rng, 1)
    return family._replace(vaguer=(replace(family.exact, layer="range"), *family.vaguer)) if is_witness else family


def with_inference(exact: Call, rng: Random, vaguer: int) -> Family:
    """The family of a tiling call, with so many variants in which facts are hidden."""
    inferred = replace(exact, layer="infershape")
    return Family(
        exact, inferred, tuple((hidden if rng.random() < 0.6 else ranged)(inferred, rng) for _ in range(vaguer))
    )
