"""Local search for calls that the rules accept, and for calls that one chosen rule is the first to refuse."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from random import Random

from opgen.cases.catalogue import SMALL_DIMS, fresh, random_edit
from opgen.cases.edits import CHIP_KEY, Change, Edit, Key, State, Unwritable, key_of
from opgen.cases.effort import is_small
from opgen.cases.goals import goals
from opgen.cases.solve import Solver
from opgen.cases.space import Point, Space, breach
from opgen.cases.terms import Term
from opgen.expr.nodes import INDEX, Expr

_PROPOSALS = 6  # that are drawn for one failed rule
_TRIALS = 3  # of them that are evaluated


class Search:
    def __init__(self, space: Space, rng: Random) -> None:
        self.space = space
        self.rng = rng
        self.solver = Solver(space, rng)

    def term(self, state: State, expr: Expr, member: int = 0) -> Term:
        evaluate = self.space.evaluator(state)
        evaluate.bind(INDEX, member)
        return Term(expr, evaluate, self.space.lets)

    def progress(self, point: Point) -> tuple[int, int]:
        return point.failed[:2] if point.failed else (len(self.space.rules), 0)

    def guess(self, soc: str, with_optional: float) -> Point:
        """A first try, whose tensors are alike. `with_optional` is the chance that an optional one is given."""
        rng = self.rng
        rank = rng.choice((1, 2, 2, 3, 4))
        shape = (rng.choice(SMALL_DIMS),) * rank if rng.random() < 0.5 else tuple(rng.choices(SMALL_DIMS, k=rank))
        state: State = {key: fresh(self.space, each, rng, shape) for key, each in self.space.operands.items()}
        for key, operand in self.space.operands.items():
            if operand.optional and operand.role == "input" and rng.random() >= with_optional:
                state[key] = () if operand.is_list and self.space.layer != "aclnn" else None
        state[CHIP_KEY] = soc
        try:
            self.space.fit(state)
        except Unwritable:
            return self.guess(soc, with_optional) if rng.random() < 0.9 else self.space.judge(state)
        return self.space.judge(state)

    def repair(self, point: Point, steps: int, keep: Edit = (), until: int | None = None) -> Iterator[Point]:
        """The points on the way to passing every rule, or those before `until`.

        It changes last what `keep` changed and what it has just changed itself, so that a change spreads to the
        operands that are tied to it and is not simply undone.
        """
        age = {change.key: 1 for change in keep}
        for step in range(2, steps + 2):
            if point.failed is None or (until is not None and point.failed.rule >= until):
                return
            if found := self._step(point, age):
                edit, point = found
                age |= {change.key: step for change in edit}
                yield point

    def _step(self, point: Point, age: dict[Key, int]) -> tuple[Edit, Point] | None:
        assert point.failed is not None
        space, rng = self.space, self.rng
        position, member, _ = point.failed
        rule = space.rules[position]
        edits = list(islice(self.solver.assign(self.term(point.state, rule.condition, member), True), _PROPOSALS))
        edits = [edit for edit in edits if edit and all(change.key != CHIP_KEY for change in edit)]
        if rng.random() < 0.9:
            edits.sort(key=lambda edit: max(age.get(change.key, 0) for change in edit))
        if keys := [key for key in space.reads[position] if key != CHIP_KEY]:
            edits[_TRIALS:] = [()] * (2 if edits else _TRIALS)
        fallback = None
        for edit in edits:
            edit = edit or random_edit(space, point.state, rng, keys)
            if (moved := space.moved(point, edit)) is None:
                continue
            if self.progress(moved) > self.progress(point) or self._mends(moved, position):
                return edit, moved
            if fallback is None and self.progress(moved) == self.progress(point):
                fallback = edit, moved
        return fallback

    def _mends(self, point: Point, position: int) -> bool:
        """Whether the rule holds now, though an earlier one about other operands' dims or values may not."""
        assert point.failed is not None
        earlier = self.space.rules[point.failed.rule]
        if point.failed.rule == position or earlier.null or (point.failed.reason and self.rng.random() < 0.5):
            return False
        return not breach(self.space.rules[position], point.state, self.space.evaluator(point.state))

    def boundary_edits(self, state: State, expr: Expr, visited: set[str], member: int = 0) -> Iterator[Edit]:
        for term, want in list(goals(self.term(state, expr, member), visited)):
            if edit := next(self.solver.assign(term, want), None):
                yield edit

    def random_boundary(self, state: State, expr: Expr) -> Edit:
        found = list(goals(self.term(state, expr), set()))
        return next(self.solver.assign(*self.rng.choice(found)), ()) if found else ()

    def provoke(self, point: Point, position: int, rounds: int) -> Point | None:
        """From an accepted point, one that this rule is the first to refuse."""
        for _ in range(rounds):
            edit = self._provocation(point.state, position)
            if (moved := self.space.moved(point, edit)) is None:
                continue
            for moved in (moved, *self.repair(moved, 6 + len(self.space.operands), edit, until=position)):  # noqa: B020
                if moved.failed and moved.failed.rule == position:
                    return moved
            if self.progress(moved)[0] > position and self._is_nearer(point, moved, position):
                point = moved
        return None

    def is_promising(self, state: State, position: int) -> bool:
        """Whether the rule applies here. One about the members of a list may compare them, which takes two."""
        each = self.space.rules[position].each
        return self._applies(state, position) and (each is None or len(state[key_of(each)] or ()) > 1)

    def _applies(self, state: State, position: int) -> bool:
        rule = self.space.rules[position]
        on_chip = rule.socs is None or state[CHIP_KEY] in rule.socs
        return on_chip and (rule.when is None or self.term(state, rule.when).value is True)

    def _is_nearer(self, before: Point, after: Point, position: int) -> bool:
        return is_small(after.state) and (
            self._applies(after.state, position) or not self._applies(before.state, position)
        )

    def _provocation(self, state: State, position: int) -> Edit:
        rng, rule = self.rng, self.space.rules[position]
        if rule.socs is not None and state[CHIP_KEY] not in rule.socs:
            return (Change(CHIP_KEY, "whole", rng.choice(rule.socs)),)
        edits: list[Edit] = []
        count = len(state[key_of(rule.each)] or ()) if rule.each else 1
        if rule.when and not self._applies(state, position):
            edits = list(islice(self.solver.assign(self.term(state, rule.when), True), _TRIALS))
        elif count and rng.random() < 0.7:
            member = rng.randrange(count)
            edits = list(islice(self.solver.assign(self.term(state, rule.condition, member), False), _PROPOSALS))
            edits = edits or [self.random_boundary(state, rule.condition)]
        return rng.choice(edits or [()]) or random_edit(self.space, state, rng, self.space.reads[position])
