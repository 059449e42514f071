"""Says why a guard refused nothing: earlier guards get to every input that breaks its rule, or the cases missed one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from random import Random
from typing import NamedTuple

from opgen.cases.edits import State
from opgen.cases.explore import Exploration
from opgen.cases.space import Space, breach
from opgen.reference.calls import Call

_STARTS = 3
_POINTS = 400
_ROUNDS = 8


class Evidence(NamedTuple):
    """Both are empty if no input was found that breaks the rule."""

    witnesses: list[Call]  # that break it and no earlier rule
    earlier: list[str]  # else some rules that refuse all that break it


def evidence_on(rule: str, space: Space, accepted: Iterable[Call], rng: Random) -> Evidence:
    """Searches as if the rule stood alone but for the null checks, without which nearly any rule would break."""
    rules = [each for each in space.rules if each.null or each.id == rule]
    alone = space.with_rules(rules)
    exploration = Exploration(alone, rng)
    for call in accepted:
        exploration.add(alone.judge(alone.state(call)))
    # The largest inputs have the most ways to overflow.
    for point in sorted(exploration.pool, key=lambda point: len(repr(point.state)))[-_STARTS:]:
        exploration.neighbours(point)
    breaking: list[State] = []
    for _ in range(_ROUNDS):
        exploration.provoke(attempts=8)
        exploration.wander(len(exploration.points) + _POINTS)
        breaking = [each.state for each in exploration.points if each.failed and rules[each.failed.rule].id == rule]
        if breaking:
            break
    before = [_broken_before(rule, space, state) for state in breaking[:_POINTS]]
    witnesses = [space.call(state) for state, names in zip(breaking, before, strict=False) if not names]
    return Evidence(witnesses, _fewest(before))


def _broken_before(rule: str, space: Space, state: State) -> list[str]:
    evaluate = space.evaluator(state)
    earlier = takewhile(lambda each: each.id != rule, space.rules)
    return [each.id for each in earlier if breach(each, state, evaluate)]


def _fewest(choices: list[list[str]]) -> list[str]:
    """A few names, such that each list has one of them; none if a list is empty."""
    chosen: list[str] = []
    while choices and all(choices):
        chosen.append(Counter(name for names in choices for name in names).most_common(1)[0][0])
        choices = [names for names in choices if chosen[-1] not in names]
    return chosen
