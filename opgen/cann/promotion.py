"""How CANN combines and converts dtypes."""

from __future__ import annotations

from opgen.cann.dtypes import DTYPES

# A value of a lower level yields to a tensor of the same or a higher one.
LEVELS = {"bool": 0, "integer": 1, "other": 1, "float": 2, "complex": 3}

_INTEGERS = ("bool", "int8", "uint8", "int16", "int32", "int64")
_COMPLEX_OF_WIDTH = {16: "complex32", 32: "complex64", 64: "complex128"}
_REAL_OF_WIDTH = {16: "float16", 32: "float32", 64: "float64"}
# The dtypes that combine with one another.
PROMOTABLE = (*_INTEGERS, "bfloat16", *_REAL_OF_WIDTH.values(), *_COMPLEX_OF_WIDTH.values())


def promote(first: str, second: str) -> str | None:
    """The common dtype, or None if there is none."""
    if first == second:
        return first
    if first not in PROMOTABLE or second not in PROMOTABLE:
        return None
    low, high = sorted((first, second), key=PROMOTABLE.index)
    if low in _INTEGERS:
        return "int16" if (low, high) == ("int8", "uint8") else high
    width = max(map(_precision, (low, high)))
    return (_COMPLEX_OF_WIDTH if DTYPES[high].category == "complex" else _REAL_OF_WIDTH)[width]


def _precision(name: str) -> int:
    """The width of the narrowest IEEE float that holds the dtype's real part."""
    dtype = DTYPES[name]
    return 32 if name == "bfloat16" else dtype.bits // 2 if dtype.category == "complex" else dtype.bits


def promote_all(first: str, *others: str) -> str | None:
    result: str | None = first
    for other in others:
        result = result and promote(result, other)
    return result


def can_cast(source: str, target: str) -> bool:
    """Narrowing is allowed; dropping to a lower level is not."""
    return LEVELS[DTYPES[source].category] <= LEVELS[DTYPES[target].category]


def size_of(name: str) -> int | None:
    """Bytes per element, or None if that is not a whole number."""
    bits = DTYPES[name].bits
    return bits // 8 if bits and bits % 8 == 0 else None
