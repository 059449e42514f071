"""Folds what is constant in an expression, without changing what it gives or where it fails."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from opgen.cann import promotion
from opgen.cann.dtypes import DTYPES
from opgen.cann.formats import PLAIN
from opgen.expr.nodes import FALSE, TRUE, Call, Cond, Const, Expr, Ref, children, is_call, map_children
from opgen.expr.types import BOOL, FLOAT, INT, INT_MAX, INT_MIN

_FOLDS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": lambda a, b: a // b if b else None,
    "%": lambda a, b: a % b if b else None,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "negate": operator.neg,
    "not": operator.not_,
    "int": int,
    "passes": bool,
    "present": lambda tensor: tensor is not None,
    "is_plain": PLAIN.__contains__,
    "bits_of": lambda dtype: DTYPES[dtype].bits,
    "size_of": promotion.size_of,
    "can_cast": promotion.can_cast,
    "promote": promotion.promote_all,
}
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


def simplify(expr: Expr, known: Callable[[Expr], Expr | None] | None = None) -> Expr:
    """`expr` folded, once each part for which `known` gives something has been replaced by that."""

    def visit(node: Expr) -> Expr:
        if known and (value := known(node)):
            return value
        if type(node) is Const or type(node) is Ref:
            return node
        node = map_children(node, visit)
        if isinstance(node, Cond):
            if isinstance(node.test, Const):
                return node.then if node.test.value else node.otherwise
            return node
        return _fold(node) if isinstance(node, Call) else node

    return visit(expr)


def _fold(node: Call) -> Expr:
    function, args = node.function, node.args
    if function in ("and", "or"):
        neutral = TRUE if function == "and" else FALSE
        if isinstance(args[0], Const):
            return args[1] if args[0] == neutral else args[0]
        return args[0] if args[1] == neutral else node
    if function == "not" and isinstance(inner := args[0], Call):
        if inner.function == "not":
            return inner.args[0]
        if inner.function in _OPPOSITES and inner.args[0].type != FLOAT:  # with a NaN, both are false
            return Call(_OPPOSITES[inner.function], inner.args, BOOL)
    if function == "in" and isinstance(args[0], Const) and args[0].type != FLOAT:
        choices = args[1]
        if isinstance(choices, Call) and choices.function == "list" and all(isinstance(c, Const) for c in choices.args):
            return Const(args[0] in choices.args, BOOL)
    if function == "at" and is_call(args[0], "list") and args[1] == Const(0, INT):
        items = children(args[0])
        if len(items) == 1 and not is_call(items[0], "spread"):
            return items[0]
    values = [arg.value for arg in args if isinstance(arg, Const) and arg.type != FLOAT]
    if function in _FOLDS and args and len(values) == len(args):
        result = _FOLDS[function](*values)
        if result is not None and (node.type != INT or INT_MIN <= result <= INT_MAX):
            return Const(result, node.type)
    return node
