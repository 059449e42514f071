"""Values that may be unknown or may have failed: the twin of templates/support/values.h.

A known value is a plain Python one, and a list is a tuple. An int that is not known is an Interval.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from opgen.expr.types import INT, INT_MAX, INT_MIN, Type

Value = Any


@dataclass(frozen=True, slots=True)
class Fault:
    reason: str


@dataclass(frozen=True, slots=True)
class Interval:
    low: int
    high: int


class _Unknown:
    """Any value that is not an int; for a list, one of unknown length."""


UNKNOWN = _Unknown()
ANY_INT = Interval(INT_MIN, INT_MAX)
ANY_DIM = Interval(0, INT_MAX)

ABSENT = Fault("it is absent")
OVERFLOW = Fault("the result overflows int64")
ZERO_DIVISOR = Fault("it divides by zero")
BAD_INDEX = Fault("an index is out of range")
TOO_LONG = Fault("a list has more than 1048576 items")
EMPTY = Fault("the list is empty")


def unknown(type: Type) -> Value:
    return ANY_INT if type == INT else UNKNOWN


def is_known(value: Value) -> bool:
    return value is not UNKNOWN and not isinstance(value, Fault | Interval)


def first_fault(*values: Value) -> Fault | None:
    return next((value for value in values if type(value) is Fault), None)


def bounds(value: int | Interval) -> tuple[int, int]:
    return (value.low, value.high) if isinstance(value, Interval) else (value, value)


def between(low: int, high: int) -> Value:
    """The ints from `low` to `high` that fit in int64."""
    if low > INT_MAX or high < INT_MIN:
        return OVERFLOW
    low, high = max(low, INT_MIN), min(high, INT_MAX)
    return low if low == high else Interval(low, high)


def at_corners(operation: Callable[[int, int], int], left: tuple[int, int], right: tuple[int, int]) -> Value:
    results = [operation(a, b) for a in left for b in right]
    return between(min(results), max(results))


def float32(value: float) -> float:
    return array("f", [value])[0]


def join(first: Value, second: Value, type: Type) -> Value:
    """What two branches share."""
    if isinstance(first, Fault) or isinstance(second, Fault) or first is UNKNOWN or second is UNKNOWN:
        return unknown(type)
    if type == INT:
        (a, b), (c, d) = bounds(first), bounds(second)
        return between(min(a, c), max(b, d))
    if type.item is not None:
        item = type.item
        return (
            tuple(join(a, b, item) for a, b in zip(first, second, strict=True))
            if len(first) == len(second)
            else UNKNOWN
        )
    return first if isinstance(first, bool | float | str) and first == second else UNKNOWN


def equal(first: Value, second: Value) -> Value:
    if fault := first_fault(first, second):
        return fault
    if first is UNKNOWN or second is UNKNOWN:
        return UNKNOWN
    if isinstance(first, Interval) or isinstance(second, Interval):
        (a, b), (c, d) = bounds(first), bounds(second)
        return False if b < c or d < a else UNKNOWN
    if not isinstance(first, tuple):
        return first == second
    if len(first) != len(second):
        return False
    verdicts = list(map(equal, first, second))
    return False if False in verdicts else UNKNOWN if UNKNOWN in verdicts else True
