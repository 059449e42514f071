"""A tensor as one layer sees it."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from opgen.cann.dtypes import DTYPES, REAL_DTYPES
from opgen.expr.types import BOOL, FLOAT, INT, INT_MAX, MAX_ITEMS, Type
from opgen.reference.calls import Tensor
from opgen.reference.values import (
    ANY_DIM,
    OVERFLOW,
    TOO_LONG,
    UNKNOWN,
    Fault,
    Interval,
    Value,
    between,
    float32,
    unknown,
)

UNREADABLE = Fault("the contents are not available to the host")
WRONG_DTYPE = Fault("the contents have a dtype that the spec does not read")

_CONVERSIONS: dict[Type, Callable[[Value], Value]] = {BOOL: bool, INT: int, FLOAT: float32}
# Binary digits, the least normal exponent as frexp counts it, and the first number that is too large.
_NARROW_FLOATS = {"float16": (11, -13, 2.0**16), "bfloat16": (8, -125, 2.0**128)}


@dataclass(frozen=True, slots=True)
class View:
    shape: Value
    tensor: Tensor
    exact: bool = True  # whether the layer must know everything
    on_host: bool = True
    _converted: dict[Type, Value] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def dtype(self) -> str:
        return self.tensor.dtype

    def contents(self, count: Value, item: Type) -> Value:
        """`count` is the tensor's element count."""
        if isinstance(count, Fault | Interval):
            return count if isinstance(count, Fault) else UNKNOWN
        if count > MAX_ITEMS:
            return TOO_LONG
        if count <= 0:
            return UNREADABLE if count else ()
        given = self.tensor.value if self.on_host else None
        if given is None or len(given) < count:
            return UNREADABLE if self.exact else (unknown(item),) * count
        if item not in self._converted:  # a rule on each member of a list may read them once for each
            self._converted[item] = _convert(given[:count], self.dtype, item)
        return self._converted[item]


def _convert(given: tuple[Value, ...], dtype: str, item: Type) -> Value:
    if item == FLOAT and dtype in REAL_DTYPES:
        return tuple(as_stored(each, dtype) for each in given)
    if DTYPES[dtype].category not in ("integer", "bool"):
        return WRONG_DTYPE
    if any(each > INT_MAX for each in given):
        return OVERFLOW
    return tuple(map(_CONVERSIONS[item], given))


def view(tensor: Tensor, layer: str, rank: int | None = None) -> View:
    """`rank` is the one to assume if the tensor's is unknown."""
    if layer not in ("infershape", "range"):
        return View(tensor.shape, tensor, on_host=layer != "aclnn")
    if tensor.shape == (-2,):
        return View(UNKNOWN if rank is None else (ANY_DIM,) * rank, tensor, exact=False)
    if layer == "infershape":
        return View(tuple(ANY_DIM if dim == -1 else dim for dim in tensor.shape), tensor, exact=False)
    ranges = tensor.range or [(dim, dim) for dim in tensor.shape]
    return View(tuple(_dim_range(low, high) for low, high in ranges), tensor, exact=False)


def as_stored(number: float, dtype: str) -> float:
    """The number rounded to the dtype, and then to float32."""
    number = float32(number)
    if dtype not in _NARROW_FLOATS or not math.isfinite(number):
        return number
    digits, least_exponent, limit = _NARROW_FLOATS[dtype]
    step = 2.0 ** (max(math.frexp(number)[1], least_exponent) - digits)
    rounded = round(number / step) * step
    return math.copysign(rounded if abs(rounded) < limit else math.inf, number)


def _dim_range(low: int, high: int) -> Value:
    low = max(low, 0)
    return between(low, high if high >= low else INT_MAX)
