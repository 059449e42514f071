"""Calls that one side accepts, aimed at the places where the other side differs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from opgen.cases.catalogue import dims_in, tied_dims
from opgen.cases.edits import CHIP_KEY, MAX_LENGTH, Change, Edit, State, key_of, members
from opgen.cases.explore import Exploration
from opgen.cases.generate import example_states
from opgen.cases.search import Search
from opgen.cases.space import Point, Space
from opgen.diff.differences import Difference
from opgen.diff.probe import Probe
from opgen.expr.nodes import Call, Expr, Ref, rewrite
from opgen.expr.types import MAX_RANK
from opgen.ir.lets import reads_through
from opgen.ir.rules import Rule, Stage

_OTHER = "other:"  # before the names of the other side's lets
_MOST_CONSTANTS = 6


class Aim:
    """Each method gives the states that it finds, a few at a time, so that the caller can stop early."""

    def __init__(self, probe: Probe, side: int, own: Space, other: Space, rng: Random) -> None:
        self.side = side
        self._probe = probe
        self._rng = rng
        self._other_lets = other.lets
        self._lets = {name: _checked(value) for name, value in own.lets.items()}
        self._lets |= {_OTHER + name: _foreign(value) for name, value in other.lets.items()}
        self.space = own
        self._exploration = Exploration(own, rng)
        self._starts: list[Point] | None = None
        self._given = 0

    def at(self, difference: Difference, rounds: int) -> Iterator[State]:
        """The first round starts from the simplest accepted calls, and later ones from any."""
        starts = self._start()
        yield from self._fresh()
        pool = [each for each in self._exploration.pool if self._is_on(difference, each)]
        pool = pool or self._exploration.pool
        if not pool:
            return
        own, other = difference.aspects[self.side], difference.aspects[1 - self.side]
        rules = [each for each in dict.fromkeys(aspect.rule for aspect in other) if each and self._can_read(each)]
        exprs = [_checked(expr) for aspect in own for expr in aspect.exprs]
        exprs += [_foreign(expr) for aspect in other for expr in aspect.exprs if self._knows(expr)]
        search = Search(self.space.with_rules([*self.space.rules, *map(_foreign_rule, rules)], self._lets), self._rng)
        firsts = [each for each in starts if self._is_on(difference, each)] or starts
        for point in firsts[:2] if rounds == 1 else self._rng.choices(pool, k=rounds):
            yield from self._provoked(search, point, len(rules))
            yield from self._followed(point, _boundaries(search, point.state, list(dict.fromkeys(exprs))))

    def near_constants(self, difference: Difference) -> Iterator[State]:
        """For what the solver cannot see through, such as the rules of an operator that an entry launches."""
        constants = sorted({abs(each) for each in difference.constants}, reverse=True)[:_MOST_CONSTANTS]
        sizes = {size for each in constants for size in (each - 1, each, each + 1, 2 * each) if size >= 0}
        for point in [each for each in self._start() if self._is_on(difference, each)][:2]:
            for size in sorted(sizes):
                yield from self._followed(point, _with_size(self.space, point.state, size))

    def around(self) -> Iterator[State]:
        """The boundaries of every rule, and every stock edit."""
        exploration = self._exploration
        for position, point in enumerate(self._start()):
            if position == 0:
                exploration.neighbours(point)
            else:
                exploration.boundaries(point, own_chip_only=True)
            yield from self._fresh()

    def at_random(self, count: int) -> Iterator[State]:
        self._start()
        self._exploration.wander(len(self._exploration.points) + count)
        yield from self._fresh()

    def _start(self) -> list[Point]:
        if self._starts is None:
            operator, engine = self._probe.operators[self.side], self._probe.engines[self.side]
            self._starts = self._exploration.start(example_states(self.space, operator, engine))
        return self._starts

    def _fresh(self) -> Iterator[State]:
        points = self._exploration.points
        while self._given < len(points):
            self._given += 1
            yield points[self._given - 1].state

    def _is_on(self, difference: Difference, point: Point) -> bool:
        return not difference.socs or point.state[CHIP_KEY] in difference.socs

    def _knows(self, expr: Expr) -> bool:
        """Whether this side has every operand that the other side's expression reads."""
        operands = (ref for ref in reads_through(expr, self._other_lets) if ref.space in ("input", "attr", "output"))
        return all((own := self.space.operands.get(key_of(ref))) and own.ref == ref for ref in operands)

    def _can_read(self, rule: Rule) -> bool:
        return all(self._knows(each) for each in (rule.condition, rule.when, rule.each) if each)

    def _provoked(self, search: Search, point: Point, count: int) -> Iterator[State]:
        """States that pass all of this side's rules, and break one of the `count` that follow them."""
        for position in range(len(self.space.rules), len(self.space.rules) + count):
            if found := search.provoke(search.space.judge(point.state, point.passed), position, rounds=4):
                self._exploration.add(self.space.judge(found.state, point.passed & found.passed))
                yield from self._fresh()

    def _followed(self, point: Point, edits: Iterator[Edit]) -> Iterator[State]:
        for edit in dict.fromkeys(edits):
            self._exploration.follow(point, edit)
            yield from self._fresh()


def _boundaries(search: Search, state: State, exprs: Sequence[Expr]) -> Iterator[Edit]:
    visited: set[str] = set()
    for expr in exprs:
        yield from search.boundary_edits(state, expr, visited)


def _with_size(space: Space, state: State, size: int) -> Iterator[Edit]:
    """`size` as each dim with those tied to it, as the rank, as the length of the lists, and as each integer."""
    yield from (tied_dims(state, dim, size) for dim in dims_in(state))
    inputs = {key: members(value) for key, value in state.items() if key[0] == "input" and members(value)}
    if size <= MAX_RANK:
        ranked = [Change(key, "shape", (*each[0].shape, *(1,) * size)[:size]) for key, each in inputs.items()]
        yield from (tuple(ranked), *((each,) for each in ranked))
    if size <= MAX_LENGTH:
        yield tuple(Change(key, "length", size) for key in inputs if space.operands[key].is_list)
    integers = (key for key, operand in space.operands.items() if operand.kind in ("int", "uint"))
    yield from ((Change(key, "whole", value),) for key in integers for value in (size, -size))


def _foreign(expr: Expr) -> Expr:
    def renamed(node: Expr) -> Expr | None:
        return replace(node, name=_OTHER + node.name) if isinstance(node, Ref) and node.space == "let" else None

    return _checked(rewrite(expr, renamed))


def _checked(expr: Expr) -> Expr:
    """Reading a list's member relies on its rule's scope and on earlier rules, neither of which holds here."""

    def indexed(node: Expr) -> Expr | None:
        if isinstance(node, Call) and node.function == "member":
            return replace(node, function="at", args=tuple(map(_checked, node.args)))
        return None

    return rewrite(expr, indexed)


def _foreign_rule(rule: Rule) -> Rule:
    """It comes after every rule of this side."""
    when = rule.when and _foreign(rule.when)
    return replace(rule, condition=_foreign(rule.condition), when=when, stage=2 * Stage.TILING)
