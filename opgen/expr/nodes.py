"""Typed expressions. Every one is total: where Python would raise, its value is a fault that flows on to the rule."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from operator import is_
from typing import Any, Literal

from opgen.expr.types import BOOL, CHIP, INT, Type, list_of

Space = Literal["input", "output", "attr", "let", "local", "platform"]


@dataclass(frozen=True, slots=True)
class Const:
    """A number, boolean or string; a dtype, format or chip by name; or None, the absent tensor."""

    value: Any
    type: Type


@dataclass(frozen=True, slots=True)
class Ref:
    name: str
    space: Space
    type: Type


@dataclass(frozen=True, slots=True)
class Call:
    """A primitive, or a function of the prelude."""

    function: str
    args: tuple[Expr, ...]
    type: Type
    implicit: bool = field(default=False, compare=False)  # a conversion that the spec did not spell out


@dataclass(frozen=True, slots=True)
class Cond:
    test: Expr
    then: Expr
    otherwise: Expr
    type: Type


@dataclass(frozen=True, slots=True)
class Clause:
    """`for targets in zip(sources) if test`. `position` names the count that `enumerate` would give."""

    targets: tuple[Ref, ...]
    sources: tuple[Expr, ...]
    position: Ref | None = None
    test: Expr | None = None


@dataclass(frozen=True, slots=True)
class Loop:
    """A comprehension whose elements go straight into `function`, one of GATHERERS."""

    function: str
    clauses: tuple[Clause, ...]
    element: Expr
    type: Type


@dataclass(frozen=True, slots=True)
class Bind:
    """`body`, with `name` computed once beforehand."""

    name: Ref
    value: Expr
    body: Expr
    type: Type


@dataclass(frozen=True, slots=True)
class Launch:
    """A call of an l0 function. `kinds` says how each argument is passed, as `uses` spells it."""

    function: str
    args: tuple[Expr, ...]
    kinds: tuple[str, ...]
    type: Type


@dataclass(frozen=True, slots=True)
class Rounds:
    """`body` on each `group` of at most `size` items, and again on the results, until one is left."""

    items: Expr
    size: Expr
    group: Ref
    body: Expr
    type: Type


Expr = Const | Ref | Call | Cond | Loop | Bind | Launch | Rounds

_LEAVES = (Const, Ref)
_WITH_ARGS = (Call, Launch)

# Functions of any number of items, which come as arguments, from a `spread` list or from a Loop.
GATHERERS = frozenset({"list", "sum", "prod", "min", "max", "all", "any", "merge", "broadcast", "promote"})
ACCESSORS = frozenset({"shape", "rank", "numel", "dtype", "format", "storage_format", "value"})

TRUE = Const(True, BOOL)
FALSE = Const(False, BOOL)
SOC = Ref("soc", "platform", CHIP)
INDEX = Ref("index", "local", INT)


def number(value: int) -> Const:
    return Const(value, INT)


def call(function: str, type: Type, *args: Expr) -> Call:
    return Call(function, args, type)


def test(function: str, *args: Expr) -> Call:
    return Call(function, args, BOOL)


def items(item: Type, *args: Expr) -> Call:
    return Call("list", args, list_of(item))


def spread(source: Expr) -> Call:
    """The items of a list, as arguments of a gatherer."""
    return Call("spread", (source,), item_type(source))


def anything(type: Type) -> Call:
    """The unknown value, which agrees with every other."""
    return Call("anything", (), type)


def item_type(source: Expr) -> Type:
    assert source.type.item is not None, source
    return source.type.item


def is_call(expr: Expr, *functions: str) -> bool:
    return isinstance(expr, Call) and expr.function in functions


def children(expr: Expr) -> tuple[Expr, ...]:
    if isinstance(expr, _WITH_ARGS):
        return expr.args
    if isinstance(expr, _LEAVES):
        return ()
    if isinstance(expr, Cond):
        return (expr.test, expr.then, expr.otherwise)
    if isinstance(expr, Loop):
        heads = (part for clause in expr.clauses for part in (*clause.sources, clause.test) if part is not None)
        return (*heads, expr.element)
    if isinstance(expr, Bind):
        return (expr.value, expr.body)
    return (expr.items, expr.size, expr.body)


def walk(expr: Expr) -> list[Expr]:
    """`expr` and all that it contains, in reading order."""
    found: list[Expr] = []
    _collect(expr, found)
    return found


def _collect(expr: Expr, found: list[Expr]) -> None:
    found.append(expr)
    for child in expr.args if type(expr) is Call else children(expr):
        if type(child) is Const or type(child) is Ref:  # most are, and this is the compiler's hottest loop
            found.append(child)
        else:
            _collect(child, found)


def refs(expr: Expr) -> list[Ref]:
    return [node for node in walk(expr) if type(node) is Ref]


def map_children(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    if isinstance(expr, Call):
        args = tuple(map(change, expr.args))
        return expr if all(map(is_, args, expr.args)) else Call(expr.function, args, expr.type, expr.implicit)
    if isinstance(expr, _LEAVES):
        return expr
    if isinstance(expr, Launch):
        return Launch(expr.function, tuple(map(change, expr.args)), expr.kinds, expr.type)
    if isinstance(expr, Cond):
        return Cond(change(expr.test), change(expr.then), change(expr.otherwise), expr.type)
    if isinstance(expr, Loop):
        clauses = tuple(
            Clause(each.targets, tuple(map(change, each.sources)), each.position, each.test and change(each.test))
            for each in expr.clauses
        )
        return Loop(expr.function, clauses, change(expr.element), expr.type)
    if isinstance(expr, Bind):
        return Bind(expr.name, change(expr.value), change(expr.body), expr.type)
    return Rounds(change(expr.items), change(expr.size), expr.group, change(expr.body), expr.type)


def rewrite(expr: Expr, replacement: Callable[[Expr], Expr | None]) -> Expr:
    """`expr` with each outermost part replaced for which `replacement` gives something."""

    def visit(node: Expr) -> Expr:
        return replacement(node) or map_children(node, visit)

    return visit(expr)
