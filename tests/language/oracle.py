"""What Python itself makes of an expression, given int64 and float32 arithmetic. Shares nothing with opgen."""

import ast
import math
from fractions import Fraction
from functools import cache
from types import SimpleNamespace

import numpy as np

from tests.language.expressions import DTYPES

_INT64 = range(-(2**63), 2**63)


class Undecided(Exception):
    """The language leaves this open."""


class Dtype(str):
    pass


def narrowed(value):
    if isinstance(value, float):
        with np.errstate(over="ignore"):
            return float(np.float32(value))
    if isinstance(value, int) and value not in _INT64:
        raise OverflowError
    return value


def _folded(operation, start):
    def fold(items):
        totals = [start]
        for item in items:
            totals.append(operation(totals[-1], item))
        if totals[-1] in _INT64 and not all(total in _INT64 for total in totals):
            raise Undecided  # only a partial result overflows
        return totals[-1]

    return fold


def _aligned(rounding):
    def align(a, n):
        if n <= 0:
            raise ValueError
        return rounding(Fraction(a, n)) * n

    return align


def _axis(a, rank):
    return range(rank)[a]


def _replace(shape, a, n):
    result = list(shape)
    result[a] = n
    return result


def _chunks(items, n):
    if n <= 0:
        raise ValueError
    return [items[start : start + n] for start in range(0, len(items), n)]


def _merge(first, second):
    if first != second:
        raise ValueError
    return first


def _power(a, n):
    if n < 0:
        raise ValueError
    return a**n


BUILTINS = {
    "merge": _merge,
    "pow": _power,
    "offsets": lambda sizes: [narrowed(sum(sizes[:i])) for i in range(len(sizes))],
    "bits_of": lambda dtype: 8 * np.dtype(str(dtype)).itemsize,
    "narrowed": narrowed,
    "sum": _folded(lambda a, b: a + b, 0),
    "prod": _folded(lambda a, b: a * b, 1),
    "ceil_div": lambda a, b: math.ceil(Fraction(a, b)),
    "align_up": _aligned(math.ceil),
    "align_down": _aligned(math.floor),
    "axis": _axis,
    "replace": _replace,
    "chunks": _chunks,
    "size_of": lambda dtype: np.dtype(str(dtype)).itemsize,
    **{name: Dtype(name) for name in DTYPES},
}


class _Narrowing(ast.NodeTransformer):
    def visit(self, node):
        node = self.generic_visit(node)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):  # Python would go over to floats
            node = ast.Call(ast.Name("pow", ast.Load()), [node.left, node.right], [])
        computes = isinstance(node, ast.BinOp | ast.UnaryOp | ast.Call | ast.Constant)
        return ast.Call(ast.Name("narrowed", ast.Load()), [node], []) if computes else node


@cache
def _code(text):
    return compile(ast.fix_missing_locations(_Narrowing().visit(ast.parse(text, mode="eval"))), "spec", "eval")


class _Tensors(list):
    dtype = property(lambda self: self[0].dtype)


def _operand(given):
    if not isinstance(given, dict):
        return given and _Tensors(map(_operand, given))
    shape = given["shape"]
    facts = {"rank": len(shape), "numel": math.prod(shape), "dtype": Dtype(given["dtype"])}
    return SimpleNamespace(**{**given, **facts})


def value_of(text, case):
    """None if the expression fails."""
    attrs = case["attrs"]
    names = {name: _operand(given) for name, given in case["inputs"].items()} | attrs
    names |= {"f": narrowed(attrs["f"]), "floats": list(map(narrowed, attrs["floats"])), "to": Dtype(attrs["to"])}
    try:
        return eval(_code(text), {**BUILTINS, **names, "soc": case["soc"]})
    except (ArithmeticError, IndexError, ValueError):
        return None


def logged(value):
    """A value as a message shows it."""
    if isinstance(value, list):
        most = 8 if value and isinstance(value[0], list) else 25
        return "[" + ", ".join([*map(logged, value[:most]), *["..."] * (len(value) > most)]) + "]"
    if isinstance(value, float):
        return f"{value:g}"
    return f"'{value}'" if type(value) is str else str(value)
