"""The primitives of fixed arity. Each is given arguments that have not failed, except those of TOTAL."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable

from opgen.cann import promotion
from opgen.cann.dtypes import DTYPES
from opgen.cann.formats import PLAIN
from opgen.expr.nodes import Call, item_type
from opgen.expr.types import BOOL, FLOAT, INT, MAX_ITEMS, MAX_RANK, SCALAR, TENSORS
from opgen.reference.gather import Product, concat
from opgen.reference.values import (
    ANY_DIM,
    ANY_INT,
    BAD_INDEX,
    OVERFLOW,
    TOO_LONG,
    UNKNOWN,
    ZERO_DIVISOR,
    Fault,
    Interval,
    Value,
    at_corners,
    between,
    bounds,
    equal,
    first_fault,
    float32,
    is_known,
    unknown,
)

NEGATIVE_DIM = Fault("a dim is negative")
TOO_MANY_DIMS = Fault("a shape has more than 25 dims")
BAD_STEP = Fault("the step is zero")
BAD_CHUNK = Fault("the group size is not positive")
NO_SIZE = Fault("the dtype is not a whole number of bytes")

Primitive = Callable[..., Value]  # takes the node, then the arguments


def _arithmetic(operation: Callable[[Value, Value], Value]) -> Primitive:
    def apply(node: Call, a: Value, b: Value) -> Value:
        if node.type == INT:
            return at_corners(operation, bounds(a), bounds(b))
        if operation is operator.truediv and b == 0:
            return ZERO_DIVISOR
        return UNKNOWN if a is UNKNOWN or b is UNKNOWN else float32(operation(a, b))

    return apply


def _floor_div(_: Call, a: Value, b: Value) -> Value:
    if b == 0:
        return ZERO_DIVISOR
    low, high = bounds(b)
    low, high = low or 1, high or -1
    return ANY_INT if low < 0 < high else at_corners(operator.floordiv, bounds(a), (low, high))


def _mod(_: Call, a: Value, b: Value) -> Value:
    if b == 0:
        return ZERO_DIVISOR
    if is_known(a) and is_known(b):
        return a % b
    low, high = bounds(b)
    return between(0, high - 1) if low >= 0 else ANY_INT


def _less(or_equal: bool, swapped: bool) -> Primitive:
    holds = operator.le if or_equal else operator.lt

    def apply(node: Call, a: Value, b: Value) -> Value:
        a, b = (b, a) if swapped else (a, b)
        if node.args[0].type == FLOAT:
            return UNKNOWN if a is UNKNOWN or b is UNKNOWN else holds(a, b)
        (a_low, a_high), (b_low, b_high) = bounds(a), bounds(b)
        return True if holds(a_high, b_low) else UNKNOWN if holds(a_low, b_high) else False

    return apply


def negation(value: Value) -> Value:
    return not value if isinstance(value, bool) else value


def _negate(node: Call, a: Value) -> Value:
    if node.type == INT:
        return between(-bounds(a)[1], -bounds(a)[0])
    return a if a is UNKNOWN else -a


def _to_int(node: Call, a: Value) -> Value:
    if a is UNKNOWN:
        return Interval(0, 1) if node.args[0].type == BOOL else ANY_INT
    return int(a) if math.isfinite(a) and -(2.0**63) <= a < 2.0**63 else OVERFLOW


def _contains(_: Call, value: Value, source: Value) -> Value:
    if source is UNKNOWN:
        return UNKNOWN
    verdicts = [equal(value, item) for item in source]
    return True if True in verdicts else UNKNOWN if UNKNOWN in verdicts else False


def _length(_: Call, source: Value) -> Value:
    return ANY_DIM if source is UNKNOWN else len(source)


def _at(node: Call, source: Value, index: Value) -> Value:
    if source is UNKNOWN or not is_known(index):
        return unknown(node.type)
    return source[index] if -len(source) <= index < len(source) else BAD_INDEX


def _range(_: Call, *args: Value) -> Value:
    if not all(map(is_known, args)):
        return UNKNOWN
    if args[2:] == (0,):
        return BAD_STEP
    numbers = range(*args)
    return TOO_LONG if numbers[MAX_ITEMS:] else tuple(numbers)


def _chunks(_: Call, source: Value, size: Value) -> Value:
    if source is UNKNOWN or not is_known(size):
        return UNKNOWN
    return tuple(source[start : start + size] for start in range(0, len(source), size)) if size > 0 else BAD_CHUNK


def _offsets(_: Call, sizes: Value) -> Value:
    if sizes is UNKNOWN:
        return UNKNOWN
    offsets: list[Value] = [0]
    for size in sizes[:-1]:
        offsets.append(at_corners(operator.add, bounds(offsets[-1]), bounds(size)))
        if offsets[-1] is OVERFLOW:
            return OVERFLOW
    return tuple(offsets[: len(sizes)])


def _shape(tensor: Value) -> Value:
    return tensor if tensor is UNKNOWN or isinstance(tensor, Fault) else tensor.shape


def numel(tensor: Value) -> Value:
    if (shape := _shape(tensor)) is UNKNOWN:
        return ANY_INT
    product = Product()
    for dim in shape:
        product.add(dim)
    return product.result()


def _dtype(node: Call, subject: Value) -> Value:
    if node.args[0].type == TENSORS and subject is not UNKNOWN:
        subject = subject[0] if subject else UNKNOWN
    return subject if subject is UNKNOWN or isinstance(subject, Fault) else subject.dtype


def _value(node: Call, subject: Value) -> Value:
    if subject is UNKNOWN:
        return UNKNOWN
    if node.args[0].type == SCALAR:
        return float32(subject.value.real)
    return subject.contents(numel(subject), item_type(node))


def _is_shape(_: Call, shape: Value) -> Value:
    if shape is UNKNOWN:
        return True
    return (
        TOO_MANY_DIMS if len(shape) > MAX_RANK else NEGATIVE_DIM if any(bounds(dim)[1] < 0 for dim in shape) else True
    )


def _in_rows(_: Call, rows: Value, *cells: Value) -> Value:
    def matches(listed: str, given: Value) -> bool:
        return not is_known(given) or listed == given or (listed == "ND" and given in PLAIN)

    return any(all(map(matches, row, cells)) for row in rows)


def _of_known(function: Callable[..., Value]) -> Primitive:
    return lambda node, *args: function(*args) if all(map(is_known, args)) else unknown(node.type)


PRIMITIVES: dict[str, Primitive] = {
    "+": _arithmetic(operator.add),
    "-": _arithmetic(operator.sub),
    "*": _arithmetic(operator.mul),
    "/": _arithmetic(operator.truediv),
    "//": _floor_div,
    "%": _mod,
    "<": _less(or_equal=False, swapped=False),
    "<=": _less(or_equal=True, swapped=False),
    ">": _less(or_equal=False, swapped=True),
    ">=": _less(or_equal=True, swapped=True),
    "==": lambda _, a, b: equal(a, b),
    "!=": lambda _, a, b: negation(equal(a, b)),
    "not": lambda _, a: negation(a),
    "negate": _negate,
    "int": _to_int,
    "float": _of_known(lambda a: float32(float(a))),
    "in": _contains,
    "len": _length,
    "at": _at,
    "member": _at,
    "slice": _of_known(lambda source, start, stop: source[start:stop]),
    "range": _range,
    "concat": lambda _, shapes, axis: concat(shapes, axis),
    "offsets": _offsets,
    "chunks": _chunks,
    "anything": lambda node: unknown(node.type),
    "upto": lambda _, most: between(0, bounds(most)[1]) if bounds(most)[1] >= 0 else NEGATIVE_DIM,
    "shape": lambda _, tensor: _shape(tensor),
    "shapes": _of_known(lambda tensors: tuple(map(_shape, tensors))),
    "rank": lambda node, tensor: _length(node, _shape(tensor)),
    "numel": lambda _, tensor: numel(tensor),
    "dtype": _dtype,
    "format": _of_known(lambda view: view.tensor.origin_format or view.tensor.format),
    "storage_format": _of_known(lambda view: view.tensor.format),
    "value": _value,
    "size_of": _of_known(lambda dtype: promotion.size_of(dtype) or NO_SIZE),
    "bits_of": _of_known(lambda dtype: DTYPES[dtype].bits),
    "can_cast": _of_known(promotion.can_cast),
    "is_plain": _of_known(PLAIN.__contains__),
    "is_shape": _is_shape,
    "is_concrete": lambda _, shape: all(dim >= 0 for dim in shape),
    "ok": lambda _, value: True,
    "known": lambda _, value: is_known(value) and (not isinstance(value, tuple) or all(map(is_known, value))),
}
# These are given failed arguments too.
TOTAL: dict[str, Primitive] = {
    "present": lambda _, value: UNKNOWN if value is UNKNOWN else not first_fault(value),
    "passes": lambda _, verdict: verdict is True or verdict is UNKNOWN,
    "in_rows": _in_rows,
}
