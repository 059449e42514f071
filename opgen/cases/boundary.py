"""The few cases that pin each rule down: one or two on either side of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from opgen.cases.edits import CHIP_KEY
from opgen.cases.explore import Exploration
from opgen.cases.generate import explored, explored_inference, infers
from opgen.cases.hide import hidden
from opgen.cases.space import entry_space, tiling_space
from opgen.cases.write import result_of
from opgen.ir.operator import Operator
from opgen.reference.calls import LAUNCH_FAILED, Call, Outcome
from opgen.reference.engine import ReferenceEngine

_PER_SIDE = 2
_SEARCHED = 150  # points for each layer, from which the cases are chosen


class BoundaryCase(NamedTuple):
    id: str  # `Target/layer/rule/accepted` or `.../refused`, numbered from the second on
    call: Call
    outcome: Outcome


def boundary_cases(operator: Operator, engine: ReferenceEngine, seed: int = 0) -> list[BoundaryCase]:
    cases: dict[str, tuple[Call, Outcome]] = {}
    taken: Counter[tuple[str, str]] = Counter()
    for name, call in _candidates(operator, engine, Random(f"{seed} {operator.name}")):
        call = with_true_lengths(call, engine)
        outcome = engine.run_one(call)
        if outcome.status == LAUNCH_FAILED or (outcome.ok and not name):
            continue
        stem = f"{call.target}/{call.layer}/" + (f"{name}/accepted" if outcome.ok else f"{outcome.rule}/refused")
        # Each chip may have a limit of its own under one id.
        side = (stem, "" if call.layer == "infershape" else call.soc)
        if taken[side] < _PER_SIDE and (call, outcome) not in cases.values():
            taken[side] += 1
            number = sum(count for (other, _), count in taken.items() if other == stem)
            cases[stem if number == 1 else f"{stem}-{number}"] = call, outcome
    return [BoundaryCase(id, *case) for id, case in cases.items()]


def with_true_lengths(call: Call, engine: ReferenceEngine) -> Call:
    """Makes each `length_of` attr right, as hand-written code trusts it. A call that a rule refuses for it stays."""
    if call.layer == "aclnn":
        return call
    lengths = {}
    for attr in engine.nodes[call.target].operator.contract.attrs:
        counted = call.args.get(attr.length_of or "")
        if isinstance(counted, tuple):
            lengths[attr.name] = len(counted)
        elif counted is not None and len(counted.shape) == 1 and counted.shape[0] >= 0:
            lengths[attr.name] = counted.shape[0]
    mended = replace(call, args={**call.args, **lengths})
    return mended if mended != call and engine.run_one(mended).rule == engine.run_one(call).rule else call


def expectation(outcome: Outcome) -> dict[str, Any]:
    """A case's `expect`. It leaves out the wording of the message."""
    return {
        key: value for key, value in result_of(outcome).items() if key not in ("message", "launches") and value != {}
    }


def _candidates(operator: Operator, engine: ReferenceEngine, rng: Random) -> Iterator[tuple[str, Call]]:
    """With the name that each has if it is accepted; none if it is of interest only when refused."""
    if operator.contract.operands:
        tiling = explored(tiling_space(operator), operator, engine, rng, _SEARCHED)
        exact = list(_sides(tiling))
        if infers(operator):
            inferred = {rule.id for rule in operator.contract.rules if "infershape" in rule.layers}
            further = [("", tiling.space.call(point.state)) for point in explored_inference(operator, tiling, rng)]
            for name, call in (*exact, *further):
                if name in ("", "formula", operator.contract.socs[0], *inferred):
                    yield name, replace(call, layer="infershape")
            yield from (("unknown", hidden(tiling.space.call(point.state), rng)) for point in tiling.pool[:_PER_SIDE])
        yield from exact
    for entry in operator.entries:
        yield from _sides(explored(entry_space(entry), operator, engine, rng, _SEARCHED))


def _sides(exploration: Exploration) -> Iterator[tuple[str, Call]]:
    first = {point.state[CHIP_KEY]: point for point in reversed(exploration.pool)}
    named = [(soc, first[soc]) for soc in exploration.space.contract.socs if soc in first]
    named += [(name, point) for name, points in exploration.limits.items() for point in points]
    named += [("", exploration.witnesses[key]) for key in sorted(exploration.witnesses)]
    return ((name, exploration.space.call(point.state)) for name, point in named)
