"""Calls that break one rule and keep the others, since code may refuse a call for any rule that it breaks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from opgen.cases.edits import CHIP_KEY, Change
from opgen.cases.search import Search
from opgen.cases.space import Space, space_of
from opgen.reference.calls import Call
from opgen.reference.engine import ReferenceEngine

_STARTS = 4  # refused calls that are tried for each rule
_STEPS = 12


def isolated(calls: Sequence[Call], engine: ReferenceEngine, rng: Random) -> Iterator[Call]:
    """From the refused ones of `calls`, which are all to tiling or all to one entry."""
    refused: dict[str, list[Call]] = defaultdict(list)
    for call in calls:
        if rule := engine.run_one(call).rule:
            refused[rule].append(call)
    whole = space_of(calls[0].target, calls[0].layer, engine)
    for rule, starts in refused.items():
        # Operands of one shape can only pass a limit together, so failing that, the same limit is lifted for all.
        kin = {each.id for each in whole.rules if each.id.partition(".")[2] == rule.partition(".")[2] != ""}
        for lifted in ({rule}, {rule, *kin}):
            mended = _mended(starts[:_STARTS], rule, lifted, whole, rng)
            if found := [call for call in mended if engine.run_one(call).rule in lifted]:
                yield from found
                break


def _mended(starts: Sequence[Call], rule: str, lifted: set[str], whole: Space, rng: Random) -> Iterator[Call]:
    """Each start, changed until it passes all rules but those lifted. What `rule` reads is changed last."""
    space = whole.with_rules([each for each in whole.rules if each.id not in lifted])
    read = [key for each, keys in zip(whole.rules, whole.reads, strict=True) if each.id == rule for key in keys]
    for start in starts:
        point = space.judge(space.state(start))
        keep = tuple(Change(key, "whole", point.state[key]) for key in read if key != CHIP_KEY)
        *_, point = point, *Search(space, rng).repair(point, _STEPS, keep)
        if point.failed is None:
            yield space.call(point.state)
