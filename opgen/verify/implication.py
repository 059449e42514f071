"""Says why a guard refused nothing: which earlier guards get to every input that breaks its rule."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from random import Random

from opgen.cases.edits import State
from opgen.cases.explore import Exploration
from opgen.cases.space import Space, breach
from opgen.reference.calls import Call

_STARTS = 3
_POINTS = 400


def implied_by(rule: str, space: Space, accepted: Iterable[Call], rng: Random) -> list[str]:
    """None if no input was found that breaks the rule, or one was that no earlier guard refuses.

    It searches as if the rule stood alone but for the null checks, without which nearly any rule would break.
    """
    rules = [each for each in space.rules if each.null or each.id == rule]
    alone = space.with_rules(rules)
    exploration = Exploration(alone, rng)
    for call in accepted:
        exploration.add(alone.judge(alone.state(call)))
    # The largest inputs have the most ways to overflow.
    for point in sorted(exploration.pool, key=lambda point: len(repr(point.state)))[-_STARTS:]:
        exploration.neighbours(point)
    exploration.provoke(attempts=8)
    exploration.wander(len(exploration.points) + _POINTS)
    breaking = [point.state for point in exploration.points if point.failed and rules[point.failed.rule].id == rule]
    return _fewest([_broken_before(rule, space, state) for state in breaking[:_POINTS]])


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
