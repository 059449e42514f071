"""Finds where a rule or formula changes its mind: the values on both sides of each comparison that it makes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from opgen.cases.solve import is_plain, nudged
from opgen.cases.terms import Term
from opgen.expr.nodes import GATHERERS, Cond, Const, Launch, Ref, Rounds, call
from opgen.expr.types import BOOL, FLOAT, INT
from opgen.reference.values import is_known

Goal = tuple[Term, Any]  # a term, and a value to give it
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


def goals(term: Term, visited: set[str]) -> Iterator[Goal]:
    """`visited` collects the lets that have been gone through, so that each is taken once."""
    expr = term.expr
    if isinstance(expr, Ref):
        if expr.space == "let" and expr.name not in visited:
            visited.add(expr.name)
            yield from goals(term.beside(term.lets[expr.name]), visited)
        elif expr.space == "attr" and expr.type == BOOL:
            yield term, not term.value
        return
    yield from _own_goals(term)
    for part in _parts(term):
        yield from goals(part, visited)


def _parts(term: Term) -> list[Term]:
    """The parts of a term that are computed here."""
    expr = term.expr
    if isinstance(expr, Rounds):
        return [term.beside(expr.items)]
    if isinstance(expr, Launch):
        return [term.beside(arg) for arg in expr.args]
    if term.function in GATHERERS:
        items = term.items()
        return [*term.sources(), *(items if len(items) <= 4 else (items[0], items[-1]))]
    if term.is_prelude:
        return [*term.args, *(term.inlined() if all(is_plain(arg.value) for arg in term.args) else ())]
    if term.function in ("and", "or") and term.args[0].value is not (term.function == "and"):
        return term.args[:1]
    test = [term.beside(expr.test)] if isinstance(expr, Cond) else []
    return [*test, *term.args, *filter(None, [term.definition()])]


def _own_goals(term: Term) -> Iterator[Goal]:
    expr, function, args = term.expr, term.function, term.args
    if isinstance(expr, Rounds):
        yield from _group_sizes(term.beside(expr.items), term.beside(expr.size))
    elif function == "concat" and is_plain(shapes := args[0].value) and shapes:
        rank = len(shapes[0])
        yield from ((args[1], axis) for axis in (rank - 1, rank, -rank, -rank - 1))
    elif function == "chunks":
        yield from _group_sizes(*args)
    elif function in _COMPARISONS and args[0].expr.type in (INT, FLOAT):
        for side, other in (args, args[::-1]):
            if not isinstance(side.expr, Const) and is_known(limit := other.value):
                yield from ((side, nudged(limit, steps)) for steps in (0, 1, -1))
    elif function == "in" and isinstance(listed := args[1].value, tuple):
        yield term, not term.value
        yield from ((args[0], each) for each in listed[:32])
    elif function in ("//", "%", "/"):
        yield args[1], 0
    elif expr.type == BOOL and function and function not in ("and", "or", "not"):
        yield term, not term.value


def _group_sizes(items: Term, size: Term) -> Iterator[Goal]:
    if is_known(most := size.value):
        length = items.beside(call("len", INT, items.expr))
        yield from ((length, count) for count in (most, most + 1, 2 * most + 1))
