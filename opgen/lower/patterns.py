"""Shape patterns: which names an input's `shape` binds, and what it demands."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection
from typing import NamedTuple

from opgen.expr.build import all_of, chained, length, read
from opgen.expr.nodes import TRUE, Cond, Const, Expr, anything, call, number, test
from opgen.expr.parse import Parsed
from opgen.expr.simplify import simplify
from opgen.expr.types import BOOL, INT, INT_MAX, MAX_RANK, SHAPE, Type

Typer = Callable[[ast.expr, Type], Expr]


class Item(NamedTuple):
    node: ast.expr
    starred: bool
    binds: str | None  # "_" matches anything; None is an expression to compare


class Dims(NamedTuple):
    items: tuple[Item, ...]


class Whole(NamedTuple):
    """An expression that the shape must equal."""

    node: ast.expr


class Either(NamedTuple):
    test: ast.expr
    then: Pattern
    otherwise: Pattern


Pattern = Dims | Whole | Either


def read_pattern(parsed: Parsed, node: ast.expr, declared: Collection[str], bound: Collection[str]) -> Pattern:
    """`declared` names are compared. `bound` are the dims of earlier inputs."""
    if isinstance(node, ast.IfExp):
        then, otherwise = (read_pattern(parsed, branch, declared, bound) for branch in (node.body, node.orelse))
        return (
            Whole(node)
            if isinstance(then, Whole) and isinstance(otherwise, Whole)
            else Either(node.test, then, otherwise)
        )
    if not isinstance(node, ast.List | ast.Tuple):
        return Whole(node)
    if len(node.elts) > MAX_RANK:
        raise parsed.error(node, "limit", f"the pattern has {len(node.elts)} items, but a shape has at most {MAX_RANK}")
    items = []
    for element in node.elts:
        value = element.value if isinstance(element, ast.Starred) else element
        if (
            isinstance(value, ast.UnaryOp)
            and isinstance(value.op, ast.USub)
            and isinstance(value.operand, ast.Constant)
        ):
            hint = "write _ for any one dim, or *_ for any number of them; dynamic dims always pass"
            raise parsed.error(value, "pattern", f"no tensor has a dim of {ast.unparse(value)}", hint)
        is_new = isinstance(value, ast.Name) and value.id not in declared and value.id.isascii()
        items.append(Item(value, value is not element, value.id if isinstance(value, ast.Name) and is_new else None))
    if len(_open_runs(items)) > 1:  # a run that an earlier input bound has a length, and can be compared
        items = [item._replace(binds=None) if item.starred and item.binds in bound else item for item in items]
    if len(runs := _open_runs(items)) > 1:
        message = "a pattern can have only one run of unknown length"
        raise parsed.error(runs[1].node, "pattern", message, "bind one of them in an earlier input")
    return Dims(tuple(items)) if any(item.binds for item in items) else Whole(node)


def _open_runs(items: list[Item]) -> list[Item]:
    return [item for item in items if item.starred and item.binds]


def binders(pattern: Pattern) -> list[Item]:
    if isinstance(pattern, Either):
        return binders(pattern.then) + binders(pattern.otherwise)
    return [item for item in pattern.items if item.binds not in (None, "_")] if isinstance(pattern, Dims) else []


def fixed_rank(pattern: Pattern) -> int | None:
    if isinstance(pattern, Either):
        rank = fixed_rank(pattern.then)
        return rank if rank == fixed_rank(pattern.otherwise) else None
    if isinstance(pattern, Dims):
        return None if any(item.starred for item in pattern.items) else len(pattern.items)
    if isinstance(pattern.node, ast.List) and not any(isinstance(each, ast.Starred) for each in pattern.node.elts):
        return len(pattern.node.elts)
    return None


class Matcher:
    """The expressions that hold one tensor against its pattern."""

    def __init__(self, tensor: Expr, typed: Typer) -> None:
        self._tensor = tensor
        self._shape = read(tensor, "shape")
        self._typed = typed

    def rank_fits(self, pattern: Pattern) -> Expr:
        if isinstance(pattern, Either):
            return self._branch(pattern, self.rank_fits)
        if isinstance(pattern, Whole):
            return TRUE
        needed = self._width(pattern.items)
        if not _open_runs(list(pattern.items)):
            return test("==", read(self._tensor, "rank"), needed)
        return TRUE if needed == number(0) else test(">=", read(self._tensor, "rank"), needed)

    def dims_fit(self, pattern: Pattern) -> Expr:
        if isinstance(pattern, Either):
            return self._branch(pattern, self.dims_fit)
        if isinstance(pattern, Whole):
            return test("==", self._shape, self._typed(pattern.node, SHAPE))
        compared = ((i, item) for i, item in enumerate(pattern.items) if item.binds is None)
        return all_of(test("==", self._part(pattern, i), self._value(item)) for i, item in compared)

    def bound(self, pattern: Pattern, name: str, type: Type) -> Expr:
        """What this tensor says that a name is."""
        if isinstance(pattern, Either):
            return self._branch(pattern, lambda branch: self.bound(branch, name, type))
        found = isinstance(pattern, Dims) and [
            self._part(pattern, i) for i, item in enumerate(pattern.items) if item.binds == name
        ]
        return anything(type) if not found else found[0] if len(found) == 1 else call("merge", type, *found)

    def _branch(self, pattern: Either, build: Callable[[Pattern], Expr]) -> Expr:
        then, otherwise = build(pattern.then), build(pattern.otherwise)
        return then if then == otherwise else Cond(self._typed(pattern.test, BOOL), then, otherwise, then.type)

    def _value(self, item: Item) -> Expr:
        return self._typed(item.node, SHAPE if item.starred else INT)

    def _width(self, items: tuple[Item, ...]) -> Expr:
        """How many dims these items take, leaving out the open run."""
        runs = (length(self._value(item)) for item in items if item.starred and not item.binds)
        return chained("+", [number(sum(not item.starred for item in items)), *runs])

    def _part(self, pattern: Dims, position: int) -> Expr:
        items = pattern.items
        rank = read(self._tensor, "rank")

        def offset(boundary: int) -> Expr:
            if not _open_runs(list(items[:boundary])):
                return self._width(items[:boundary])
            tail = self._width(items[boundary:])
            if tail == number(0):
                return number(INT_MAX)
            return simplify(call("negate", INT, tail)) if isinstance(tail, Const) else call("-", INT, rank, tail)

        if items[position].starred:
            return call("slice", SHAPE, self._shape, offset(position), offset(position + 1))
        return call("at", INT, self._shape, offset(position))
