"""Type rules for arithmetic and comparison operators."""

from __future__ import annotations

import ast

from opgen.cann.chips import CHIPS
from opgen.diagnostics import SpecError, did_you_mean
from opgen.expr.calls import article, list_literal
from opgen.expr.coerce import coerce, coerce_all, unify
from opgen.expr.names import Typing
from opgen.expr.nodes import Call, Clause, Const, Expr, Loop, Ref, call, is_call, item_type, spread, test, walk
from opgen.expr.simplify import simplify
from opgen.expr.types import (
    BOOL,
    CHIP,
    DTYPE,
    FLOAT,
    INT,
    INT_MAX,
    INT_MIN,
    NOTHING,
    SCALAR,
    SHAPE,
    STRING,
    TENSOR,
    innermost,
    list_of,
)

_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}


def integer(checker: Typing, node: ast.expr, value: int) -> Const:
    if not INT_MIN <= value <= INT_MAX:
        raise checker.places.error(node, "overflow", "this number does not fit in int64")
    return Const(value, INT)


def check_arithmetic(checker: Typing, node: ast.BinOp) -> Expr:
    left, right = checker.check(node.left), checker.check(node.right)
    symbol = _ARITHMETIC.get(type(node.op))
    if isinstance(node.op, ast.Pow | ast.LShift):
        return _power(checker, node, simplify(left), simplify(right))
    if symbol is None:
        hint = "the operators are + - * / // % ** <<, and `and`, `or` and `not`"
        raise checker.places.error(node, "unsupported", "this operator is not supported", hint)
    if symbol == "+" and left.type.item and right.type.item:
        return list_literal(checker, node, [each for side in (left, right) for each in _parts(side)])
    if symbol == "*" and (left.type.item and right.type == INT or right.type.item and left.type == INT):  # noqa: RUF021
        return _repeated(left, right) if left.type.item else _repeated(right, left)
    if left.type == right.type == INT:
        if symbol == "/":
            hint = "write `//` to round down, ceil_div(a, b) to round up, or float(a) / b"
            raise checker.places.error(node, "type", "`/` does not divide two ints", hint)
        if symbol in ("//", "%") and right == Const(0, INT):
            raise checker.places.error(node.right, "division-by-zero", "this divides by zero")
        return call(symbol, INT, left, right)
    if symbol not in ("//", "%") and (floats := coerce_all((left, right), FLOAT)):
        return Call(symbol, floats, FLOAT)
    hint = "write int(...) to count a condition as 0 or 1" if BOOL in (left.type, right.type) else ""
    raise _mismatch(checker, node, symbol, left, right, hint)


def _power(checker: Typing, node: ast.BinOp, left: Expr, right: Expr) -> Expr:
    if isinstance(left, Const) and isinstance(right, Const) and left.type == right.type == INT and right.value >= 0:
        power = min(right.value, 64 + right.value % 2)  # enough to overflow, without computing a huge number
        return integer(checker, node, left.value**power if isinstance(node.op, ast.Pow) else left.value << power)
    base, exponent = checker.convert(node.left, left, INT), checker.convert(node.right, right, INT)
    if isinstance(node.op, ast.Pow):
        return call("pow", INT, base, exponent)
    return call("*", INT, base, call("pow", INT, Const(2, INT), exponent))


def _parts(side: Expr) -> tuple[Expr, ...]:
    return side.args if isinstance(side, Call) and side.function == "list" else (spread(side),)


def _repeated(source: Expr, times: Expr) -> Expr:
    rounds = Clause((Ref("_", "local", INT),), (call("range", SHAPE, times),))
    if len(parts := _parts(source)) == 1 and not is_call(parts[0], "spread"):
        return Loop("list", (rounds,), parts[0], source.type)
    each = Ref("item", "local", item_type(source))
    return Loop("list", (rounds, Clause((each,), (source,))), each, source.type) if parts else source


def check_comparison(checker: Typing, node: ast.Compare, op: ast.cmpop, first: ast.expr, second: ast.expr) -> Expr:
    if isinstance(op, ast.Is | ast.IsNot):
        return _presence(checker, op, first, second)
    left = checker.check(first)
    try:
        right = checker.check(second)
    except SpecError as error:
        if left.type != STRING:
            raise
        quoted = "a string is written in quotes"
        raise SpecError(
            each._replace(hint=quoted) if each.id == "unknown-name" else each for each in error.diagnostics
        ) from None
    if isinstance(op, ast.In | ast.NotIn):
        found = _membership(checker, node, first, left, right)
        return found if isinstance(op, ast.In) else test("not", found)
    symbol = _COMPARISONS[type(op)]
    sides = unify((left, right))
    if sides is None or (symbol not in ("==", "!=") and sides[0].type not in (INT, FLOAT)):
        raise _mismatch(checker, node, symbol, left, right)
    if innermost(sides[0].type) in (TENSOR, SCALAR):
        hint = "write `is None`" if Const(None, TENSOR) in sides else "compare their .shape or their .dtype"
        raise checker.places.error(node, "type", f"`{symbol}` does not compare tensors", hint)
    return Call(symbol, sides, BOOL)


def _presence(checker: Typing, op: ast.Is | ast.IsNot, first: ast.expr, second: ast.expr) -> Expr:
    if not (isinstance(second, ast.Constant) and second.value is None):
        raise checker.places.error(second, "unsupported", "`is` compares only with None", "write `==`")
    subject = checker.maybe_absent(first)
    if not (isinstance(subject, Ref) and checker.names.is_optional(subject)):
        message = f"'{ast.unparse(first)}' is never None"
        raise checker.places.error(first, "not-optional", message, "only an input with `optional: true` can be absent")
    return test("present", subject) if isinstance(op, ast.IsNot) else test("not", test("present", subject))


def _membership(checker: Typing, node: ast.Compare, written: ast.expr, value: Expr, source: Expr) -> Expr:
    if isinstance(source, Call) and source.function == "range" and len(source.args) < 3 and value.type == INT:
        *start, stop = source.args
        again = checker.check(written)  # so that both copies count toward the expression's size
        return test("and", test(">=", value, start[0] if start else Const(0, INT)), test("<", again, stop))
    if source.type.item == NOTHING:
        source = coerce(source, list_of(value.type)) or source
    if source.type.item:
        for wanted in (source.type.item, value.type, DTYPE):
            converted = coerce(value, wanted), coerce(source, list_of(wanted))
            if converted[0] and converted[1] and innermost(wanted) not in (TENSOR, SCALAR):
                return test("in", converted[0], converted[1])
    raise _mismatch(checker, node, "in", value, source)


def _mismatch(checker: Typing, node: ast.expr, symbol: str, left: Expr, right: Expr, hint: str = "") -> SpecError:
    texts = [part for side in (left, right) for part in walk(side) if isinstance(part, Const) and part.type == STRING]
    if CHIP in (left.type, right.type) and (unknown := [text.value for text in texts if not coerce(text, CHIP)]):
        return checker.places.error(
            node, "unknown-chip", f"'{unknown[0]}' is not a chip", did_you_mean(unknown[0], CHIPS)
        )
    if texts and not hint and {left.type.name, right.type.name} & {"dtype", "format"}:
        hint = "dtypes and formats are written without quotes"
    message = f"`{symbol}` does not work on {article(left.type)} and {article(right.type)}"
    return checker.places.error(node, "type", message, hint)
