"""The conversions that an expression gets without asking: a tensor to its shape or dtype, an int to a float."""

from __future__ import annotations

from collections.abc import Sequence

from opgen.cann.chips import find_chip
from opgen.expr.nodes import Call, Cond, Const, Expr, is_call, spread
from opgen.expr.types import CHIP, DTYPE, FLOAT, INT, SCALAR, SHAPE, SHAPES, STRING, TENSOR, TENSORS, Type, list_of

_CONVERSIONS = {
    (TENSOR, SHAPE): "shape",
    (TENSOR, DTYPE): "dtype",
    (TENSORS, DTYPE): "dtype",
    (SCALAR, DTYPE): "dtype",
    (TENSORS, SHAPES): "shapes",
    (INT, FLOAT): "float",
}


def coerce(expr: Expr, wanted: Type) -> Expr | None:
    """`expr` as a value of type `wanted`, or None if it cannot stand for one."""
    if expr.type == wanted:
        return expr
    if is_call(expr, "spread"):
        assert isinstance(expr, Call)
        source = coerce(expr.args[0], list_of(wanted))
        return source and spread(source)
    if isinstance(expr, Const):
        if (expr.type, wanted) == (STRING, CHIP) and (chip := find_chip(expr.value)):
            return Const(chip, CHIP)
        return Const(float(expr.value), FLOAT) if (expr.type, wanted) == (INT, FLOAT) else None
    if isinstance(expr, Call) and expr.function == "list" and wanted.item is not None:
        converted = coerce_all(expr.args, wanted.item)
        return None if converted is None else Call("list", converted, wanted)
    if function := _CONVERSIONS.get((expr.type, wanted)):
        return Call(function, (expr,), wanted, implicit=True)
    if isinstance(expr, Cond) and (branches := coerce_all((expr.then, expr.otherwise), wanted)):
        return Cond(expr.test, branches[0], branches[1], wanted)
    return None


def coerce_all(exprs: Sequence[Expr], wanted: Type) -> tuple[Expr, ...] | None:
    converted = tuple(each for expr in exprs if (each := coerce(expr, wanted)))
    return converted if len(converted) == len(exprs) else None


def unify(exprs: Sequence[Expr]) -> tuple[Expr, ...] | None:
    """`exprs`, all converted to the type of one of them."""
    for wanted in dict.fromkeys(expr.type for expr in exprs):
        if converted := coerce_all(exprs, wanted):
            return converted
    return None
