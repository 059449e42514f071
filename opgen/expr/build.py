"""Shorthands for the expressions that lowering writes most."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce

from opgen.expr.nodes import FALSE, INDEX, SOC, TRUE, Call, Const, Expr, call, item_type, items, test
from opgen.expr.types import CHIP, DTYPE, FORMAT, INT, SHAPE, Type

_LONGEST_CHAIN = 16
_ACCESSOR_TYPES = {
    "shape": SHAPE,
    "rank": INT,
    "numel": INT,
    "dtype": DTYPE,
    "format": FORMAT,
    "storage_format": FORMAT,
}


def read(tensor: Expr, accessor: str) -> Call:
    return call(accessor, _ACCESSOR_TYPES[accessor], tensor)


def length(source: Expr) -> Call:
    return call("len", INT, source)


def member(operand: Expr) -> Expr:
    """The operand itself, or for a list the member at `index`, which is always in range."""
    return call("member", item_type(operand), operand, INDEX) if operand.type.item else operand


def chained(function: str, terms: Sequence[Expr]) -> Expr:
    """The terms joined by `and`, `or` or `+`. A long chain is halved, so that it never nests deeply."""
    if len(terms) > _LONGEST_CHAIN:
        middle = len(terms) // 2
        terms = [chained(function, terms[:middle]), chained(function, terms[middle:])]
    return reduce(lambda left, right: call(function, left.type, left, right), terms)


def all_of(conditions: Iterable[Expr]) -> Expr:
    return chained("and", [condition for condition in conditions if condition != TRUE] or [TRUE])


def any_of(conditions: Iterable[Expr]) -> Expr:
    return chained("or", [condition for condition in conditions if condition != FALSE] or [FALSE])


def implies(premise: Expr, conclusion: Expr) -> Expr:
    return test("or", test("not", premise), conclusion)


def one_of(value: Expr, choices: Sequence[Expr]) -> Expr:
    if len(choices) == 1:
        return test("==", value, choices[0])
    return test("in", value, items(value.type, *choices))


def same_format(first: Expr, second: Expr) -> Expr:
    """As a row counts formats: all plain ones are ND."""
    return any_of([test("==", first, second), all_of([test("is_plain", first), test("is_plain", second)])])


def on_chips(socs: Sequence[str]) -> Expr:
    return one_of(SOC, [Const(soc, CHIP) for soc in socs])


def literal(value: object, type: Type) -> Expr:
    """The expression for a value of an attr."""
    if type.item is None:
        return Const(value, type)
    assert isinstance(value, tuple)
    return items(type.item, *(literal(each, type.item) for each in value))
