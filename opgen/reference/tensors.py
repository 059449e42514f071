"""A tensor as one layer sees it."""

from __future__ import annotations

from dataclasses import dataclass

from opgen.cann.dtypes import DTYPES
from opgen.expr.types import INT_MAX, MAX_ITEMS
from opgen.reference.calls import Tensor
from opgen.reference.values import ANY_DIM, ANY_INT, OVERFLOW, TOO_LONG, UNKNOWN, Fault, Interval, Value, between

UNREADABLE = Fault("the contents are not available to the host")
NOT_INTEGERS = Fault("the contents are not integers")


@dataclass(frozen=True, slots=True)
class View:
    shape: Value
    tensor: Tensor
    exact: bool = True  # whether the layer must know everything
    on_host: bool = True

    @property
    def dtype(self) -> str:
        return self.tensor.dtype

    def contents(self, count: Value, as_bool: bool) -> Value:
        """`count` is the tensor's element count."""
        if isinstance(count, Fault | Interval):
            return count if isinstance(count, Fault) else UNKNOWN
        if count > MAX_ITEMS:
            return TOO_LONG
        if count <= 0:
            return UNREADABLE if count else ()
        given = self.tensor.value if self.on_host else None
        if given is None or len(given) < count:
            return UNREADABLE if self.exact else (UNKNOWN if as_bool else ANY_INT,) * count
        if DTYPES[self.dtype].category not in ("integer", "bool"):
            return NOT_INTEGERS
        if any(each > INT_MAX for each in given):
            return OVERFLOW
        return tuple(map(bool if as_bool else int, given[:count]))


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


def _dim_range(low: int, high: int) -> Value:
    low = max(low, 0)
    return between(low, high if high >= low else INT_MAX)
