"""Functions of any number of items: the twin of templates/support/gather.h."""

from __future__ import annotations

import operator
from collections.abc import Callable

from opgen.cann import promotion
from opgen.cann.dtypes import DTYPES
from opgen.expr.types import INT, MAX_ITEMS, Type
from opgen.reference.calls import Scalar
from opgen.reference.tensors import View
from opgen.reference.values import (
    ANY_INT,
    EMPTY,
    OVERFLOW,
    TOO_LONG,
    UNKNOWN,
    Fault,
    Value,
    at_corners,
    between,
    bounds,
    is_known,
)

DISAGREE = Fault("values that must agree differ")
NO_BROADCAST = Fault("the shapes cannot be broadcast together")
NO_COMMON_DTYPE = Fault("the dtypes have no common one")


class Gatherer:
    """Takes items until its result is settled. `lose` stands for items of which nothing is known, not even if any."""

    def __init__(self) -> None:
        self.settled: Value = None
        self.lost = False

    def add(self, item: Value) -> None:
        if self.settled is None:
            self.fail(item) if isinstance(item, Fault) else self._take(item)

    def fail(self, fault: Fault) -> None:
        if self.settled is None:
            self.settled = fault

    def lose(self) -> None:
        self.lost = True

    def result(self) -> Value:
        return self._result() if self.settled is None else self.settled

    def _take(self, item: Value) -> None:
        raise NotImplementedError

    def _result(self) -> Value:
        raise NotImplementedError


class ListOf(Gatherer):
    def __init__(self) -> None:
        super().__init__()
        self._items: list[Value] = []

    def _take(self, item: Value) -> None:
        self.fail(TOO_LONG) if len(self._items) == MAX_ITEMS else self._items.append(item)

    def _result(self) -> Value:
        return UNKNOWN if self.lost else tuple(self._items)


class Combined(Gatherer):
    """The items combined two at a time. `first` is None where there must be at least one."""

    def __init__(self, combine: Callable[[Value, Value], Value], first: Value, if_lost: Value = ANY_INT) -> None:
        super().__init__()
        self._combine = combine
        self._value = first
        self._if_lost = if_lost

    def _take(self, item: Value) -> None:
        self._value = item if self._value is None else self._combine(self._value, item)
        if isinstance(self._value, Fault):
            self.fail(self._value)

    def _result(self) -> Value:
        if self.lost and self._if_lost is not None:
            return self._if_lost
        return EMPTY if self._value is None else self._value


class Product(Gatherer):
    """A zero anywhere makes it zero, so that an empty tensor's element count never overflows."""

    def __init__(self) -> None:
        super().__init__()
        self._value: Value = 1
        self._zero = self._maybe_zero = False

    def _take(self, item: Value) -> None:
        low, high = bounds(item)
        self._zero |= item == 0
        self._maybe_zero |= low <= 0 <= high
        if self._value is not OVERFLOW:
            self._value = at_corners(operator.mul, bounds(self._value), (low, high))

    def _result(self) -> Value:
        if self._zero:
            return 0
        return ANY_INT if self.lost or (self._value is OVERFLOW and self._maybe_zero) else self._value


class Quantifier(Gatherer):
    """`any` or `all`. Past an unknown item, a later one may never be computed, and so cannot fail."""

    def __init__(self, decisive: bool) -> None:
        super().__init__()
        self._decisive = decisive

    def fail(self, fault: Fault) -> None:
        if not self.lost:
            super().fail(fault)

    def _take(self, item: Value) -> None:
        if item is UNKNOWN:
            self.lose()
        elif item == self._decisive:
            self.settled = item

    def _result(self) -> Value:
        return UNKNOWN if self.lost else not self._decisive


class Broadcast(Combined):
    def __init__(self) -> None:
        super().__init__(_broadcast, (), UNKNOWN)

    def _take(self, item: Value) -> None:
        self.lose() if item is UNKNOWN else super()._take(item)


class Promotion(Gatherer):
    def __init__(self) -> None:
        super().__init__()
        self._dtypes: dict[bool, str] = {}  # by whether they yield

    def _take(self, item: Value) -> None:
        if item is UNKNOWN or (isinstance(item, View) and item.shape is UNKNOWN):
            return self.lose()
        yields = isinstance(item, Scalar) or (isinstance(item, View) and item.shape == ())
        dtype = item if isinstance(item, str) else item.dtype
        if (common := promotion.promote(self._dtypes.get(yields, dtype), dtype)) is None:
            return self.fail(NO_COMMON_DTYPE)
        self._dtypes[yields] = common
        return None

    def _result(self) -> Value:
        if self.lost or not self._dtypes:
            return UNKNOWN if self.lost else EMPTY
        firm, weak = self._dtypes.get(False), self._dtypes.get(True)
        if firm is None or weak is None:
            return firm or weak
        levels = [promotion.LEVELS[DTYPES[each].category] for each in (firm, weak)]
        return firm if levels[0] >= levels[1] else promotion.promote(firm, weak) or NO_COMMON_DTYPE


def _add(first: Value, second: Value) -> Value:
    return at_corners(operator.add, bounds(first), bounds(second))


def _extreme(choose: Callable[[int, int], int]) -> Callable[[Value, Value], Value]:
    return lambda first, second: between(*map(choose, bounds(first), bounds(second)))


def _merge(first: Value, second: Value) -> Value:
    (a, b), (c, d) = bounds(first), bounds(second)
    return between(max(a, c), min(b, d)) if a <= d and c <= b else DISAGREE


def _merge_shapes(first: Value, second: Value) -> Value:
    if first is UNKNOWN or second is UNKNOWN:
        return second if first is UNKNOWN else first
    dims = tuple(map(_merge, first, second))
    return DISAGREE if len(first) != len(second) or DISAGREE in dims else dims


def _broadcast_dim(first: Value, second: Value) -> Value:
    """Every dim that the two may give: either one where the other may be 1, and whatever they share."""
    (a, b), (c, d) = bounds(first), bounds(second)
    cases = [(c <= 1 <= d, a, b), (a <= 1 <= b, c, d), (a <= d and c <= b, max(a, c), min(b, d))]
    possible = [(low, high) for holds, low, high in cases if holds]
    return between(min(low for low, _ in possible), max(high for _, high in possible)) if possible else NO_BROADCAST


def _broadcast(first: Value, second: Value) -> Value:
    rank = max(len(first), len(second))
    dims = tuple(map(_broadcast_dim, *((1,) * (rank - len(shape)) + shape for shape in (first, second))))
    return NO_BROADCAST if NO_BROADCAST in dims else dims


def concat(shapes: Value, axis: Value) -> Value:
    if shapes is UNKNOWN or not shapes:
        return UNKNOWN if shapes else EMPTY
    joined: list[Value] | None = None
    for shape in (each for each in shapes if each is not UNKNOWN):
        if isinstance(shape, Fault):
            return shape
        if joined is None:
            if is_known(axis) and not -len(shape) <= axis < len(shape):
                return Fault("the axis is out of range")
            joined = list(shape) if is_known(axis) else [ANY_INT] * len(shape)
        elif len(shape) != len(joined):
            return Fault("the tensors differ in rank")
        elif is_known(axis):
            for i, dim in enumerate(shape):
                joined[i] = (_add if i == axis % len(shape) else _merge)(joined[i], dim)
                if isinstance(joined[i], Fault):
                    return (
                        Fault("the tensors differ in a dim other than the axis") if joined[i] is DISAGREE else OVERFLOW
                    )
    if joined is not None and is_known(axis) and any(each is UNKNOWN for each in shapes):
        joined[axis] = ANY_INT
    return UNKNOWN if joined is None else tuple(joined)


_GATHERERS: dict[str, Callable[[], Gatherer]] = {
    "list": ListOf,
    "sum": lambda: Combined(_add, 0),
    "prod": Product,
    "min": lambda: Combined(_extreme(min), None),
    "max": lambda: Combined(_extreme(max), None),
    "all": lambda: Quantifier(False),
    "any": lambda: Quantifier(True),
    "broadcast": Broadcast,
    "promote": Promotion,
}


def gatherer(function: str, type: Type) -> Gatherer:
    if function == "merge":
        return Combined(_merge, ANY_INT, None) if type == INT else Combined(_merge_shapes, UNKNOWN, None)
    return _GATHERERS[function]()
