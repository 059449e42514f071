"""Explores one layer's calls: accepted ones for each chip, their neighbours, and one that each rule refuses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from random import Random
from typing import Any

from opgen.cann.dtypes import DTYPES
from opgen.cases.catalogue import EXTREME_DIMS, dims_in, listed_dtypes, operand_edits, random_edit, tied_dims
from opgen.cases.edits import CHIP_KEY, MAX_LENGTH, Change, Edit, State, key_of, members
from opgen.cases.effort import LONG, is_small
from opgen.cases.search import Search
from opgen.cases.space import Point, Space
from opgen.expr.nodes import TRUE, Expr
from opgen.ir.rules import Stage

_USUAL_DTYPES = [name for name, each in DTYPES.items() if each.category != "other" and each.bits >= 8]
_RESTARTS = 40  # guesses, before a chip is taken to accept nothing


class Exploration:
    """Each method adds to `points`, which keeps them in the order in which they were found."""

    def __init__(self, space: Space, rng: Random) -> None:
        self.space = space
        self._rng = rng
        self._search = Search(space, rng)
        self._seen: set[tuple[Any, ...]] = set()
        self.points: list[Point] = []
        self.pool: list[Point] = []  # accepted and small
        self.witnesses: dict[tuple[int, str], Point] = {}  # by the rule that refuses, and the reason
        self.limits: dict[str, list[Point]] = {}  # accepted at a boundary, by the id of its rule
        self._long_edits: set[Edit] = set()
        self._steps = 8 + 3 * len(space.operands)

    def add(self, point: Point) -> Point:
        identity = tuple(point.state.values())
        if identity not in self._seen:
            self._seen.add(identity)
            self.points.append(point)
            if point.failed:
                self.witnesses.setdefault((point.failed.rule, point.failed.reason), point)
            elif is_small(point.state):
                self.pool.append(point)
        return point

    def start(self, states: Iterable[State]) -> list[Point]:
        """Finds an accepted point for each chip that it can, beginning with `states`. Returns these."""
        for state in states:
            self.add(self.space.judge(state))
        found = (self._accepted_on(soc) for soc in self.space.contract.socs)
        return [point for point in found if point]

    def _accepted_on(self, soc: str) -> Point | None:
        if known := next((point for point in self.pool if point.state[CHIP_KEY] == soc), None):
            return known
        best = None
        for attempt in range(_RESTARTS):
            if self.pool and attempt < 2:
                point = self.space.judge({**self.pool[0].state, CHIP_KEY: soc})
            else:
                point = self._search.guess(soc, with_optional=1 if attempt % 2 == 0 else 0.3)
            trail = [point, *self._search.repair(point, 2 * self._steps)]
            best = max([*trail, best or point], key=lambda each: (self._search.progress(each), is_small(each.state)))
            if trail[-1].failed is None and is_small(trail[-1].state):
                return self.add(trail[-1])
        assert best is not None
        return None if self.add(best).failed else best

    def follow(self, point: Point, edit: Edit, steps: int | None = None) -> Point | None:
        """Adds the edited point, and the point that a repair makes of it. Returns the latter."""
        if (moved := self.space.moved(point, edit)) is None:
            return None
        self.add(moved)
        if moved.failed and self._is_final(moved):
            return moved
        steps = self._steps if steps is None else steps
        for moved in self._search.repair(moved, steps if is_small(moved.state) else min(steps, 6), edit):  # noqa: B020
            if moved.failed is None or (moved.failed.rule, moved.failed.reason) not in self.witnesses:
                self.add(moved)
            if moved.failed and self._is_final(moved):
                break
        return moved

    def _is_final(self, point: Point) -> bool:
        """Whether a repair could only undo the edit: the rule reads one operand and nothing else."""
        assert point.failed is not None
        rule = self.space.rules[point.failed.rule]
        return (
            rule.stage < Stage.PATTERNS
            and len(self.space.reads[point.failed.rule]) == 1
            and (rule.stage != Stage.DTYPES or rule.each is None)
        )

    def boundaries(self, point: Point, own_chip_only: bool = False) -> None:
        """Both sides of every comparison that the rules and formulas make at an accepted point."""
        visited: set[str] = set()
        tried: set[Edit] = set()
        for name, expr in self._conditions(point.state, own_chip_only):
            for edit in self._search.boundary_edits(point.state, expr, visited):
                size = max((change.value for change in edit if change.fact == "length"), default=0)
                if edit in tried or (size > LONG and edit in self._long_edits):
                    continue
                tried.add(edit)
                self._long_edits.add(edit)
                count = len(self.points)
                if (end := self.follow(point, edit)) and end.failed is None and len(self.points) > count:
                    self.limits.setdefault(name, []).append(end)

    def _conditions(self, state: State, own_chip_only: bool) -> Iterator[tuple[str, Expr]]:
        space = self.space
        for rule, read in zip(space.rules, space.reads, strict=True):
            specific = rule.socs is not None or (CHIP_KEY in read and rule.stage > Stage.CHIP)
            if (rule.socs and state[CHIP_KEY] not in rule.socs) or (own_chip_only and not specific):
                continue
            if rule.when:
                yield rule.id, rule.when
            has_members = rule.each is None or state[key_of(rule.each)]
            if has_members and (rule.when is None or self._search.term(state, rule.when).value is True):
                yield rule.id, rule.condition
        for formula in space.formulas:
            if not own_chip_only or CHIP_KEY in space.keys_read(formula):
                yield "formula", formula

    def extremes(self, point: Point) -> None:
        """Empty, negative and huge dims, moved together with those that they are tied to."""
        dims = dims_in(point.state)
        for size in EXTREME_DIMS:
            for old in dict.fromkeys([None, *self._rng.sample(dims, min(len(dims), 1))]):
                self.follow(point, tied_dims(point.state, old, size), steps=2)

    def without_contents(self, point: Point) -> None:
        """Each input's contents withheld in turn. Whichever rule reads them first must refuse that."""
        for key, operand in self.space.operands.items():
            if operand.value_dependent:
                self.follow(point, (Change(key, "value", None),), steps=0)

    def dtypes(self, point: Point, pairs: int) -> None:
        """Each listed dtype of each input, and so many pairs of those of neighbouring inputs."""
        space, soc = self.space, point.state[CHIP_KEY]
        choices = [
            [Change(key, "dtype", dtype) for dtype in listed]
            for key, operand in space.operands.items()
            if key[0] != "output" and point.state[key] and (listed := listed_dtypes(space, operand, soc))
        ]
        both = [pair for first, second in pairwise(choices) for pair in product(first, second)]
        singles = [(change,) for changes in choices for change in changes]
        for edit in (*singles, *self._rng.sample(both, min(len(both), pairs))):
            self.follow(point, edit)

    def unlisted_dtypes(self, point: Point) -> None:
        """Each usual dtype in place of one of the point's, on all the tensors that have that, so that ties hold."""
        tensors = {key: found for key in self.space.operands if (found := members(point.state[key]))}
        for old in dict.fromkeys(each[0].dtype for each in tensors.values()):
            keys = [key for key, each in tensors.items() if each[0].dtype == old]
            for dtype in _USUAL_DTYPES:
                self.follow(point, tuple(Change(key, "dtype", dtype) for key in keys), steps=0)

    def neighbours(self, point: Point) -> None:
        """All that is one step from an accepted point."""
        self.boundaries(point)
        self.extremes(point)
        self._surroundings(point)

    def _surroundings(self, point: Point) -> None:
        """Every stock edit of every operand."""
        for key in point.state:
            for edit in operand_edits(self.space, point.state, key, self._rng):
                self.follow(point, edit)

    def unreached(self) -> list[int]:
        reached = {position for position, _ in self.witnesses}
        return [position for position in range(len(self.space.rules)) if position not in reached]

    def provoke(self, attempts: int) -> None:
        """Aims at each rule that has refused nothing so far."""
        for position in self.unreached() if self.pool else ():
            pool = [point for point in self.pool if self._search.is_promising(point.state, position)] or self.pool
            for _ in range(attempts):
                if found := self._search.provoke(self._rng.choice(pool), position, rounds=5):
                    self.add(found)
                    break

    def wander(self, total: int) -> None:
        """Random edits of accepted points, until there are `total` points or no new ones come."""
        self.space.longest = LONG  # only a boundary is worth a longer list
        for _ in range(4 * total):
            if len(self.points) >= total:
                break
            point = self._rng.choice(self.pool[len(self.pool) // 2 :] or self.points)
            self.follow(point, self._random_edit(point))
        self.space.longest = MAX_LENGTH

    def _random_edit(self, point: Point) -> Edit:
        space, rng = self.space, self._rng
        if point.failed is None and rng.random() < 0.25:
            exprs = [rule.condition for rule in space.rules if rule.stage >= Stage.ATTRS and not rule.each]
            return self._search.random_boundary(point.state, rng.choice([*exprs, *space.formulas, TRUE]))
        chip = (Change(CHIP_KEY, "whole", rng.choice(space.contract.socs)),) if rng.random() < 0.2 else ()
        return (*chip, *random_edit(space, point.state, rng))
