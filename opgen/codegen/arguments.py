"""The values of a case as a calling program spells them in C++: elements, plain arguments, dtypes and formats."""

from __future__ import annotations

import math
import struct
from collections.abc import Sequence
from typing import Any

from opgen.cann.dtypes import DTYPES
from opgen.cann.formats import FORMATS
from opgen.codegen import cpp
from opgen.expr.types import INT

_HOST_TYPES = {
    **{f"{sign}int{bits}": f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)},
    "bool": "uint8_t",
    "float32": "float",
    "float64": "double",
    "float16": "uint16_t",
    "bfloat16": "uint16_t",
}
_PARTS = {"complex32": "float16", "complex64": "float32", "complex128": "float64"}
# What every CANN has an ACL_ name for. The others share their values with ge's enums.
_ACL_DTYPES = (*_HOST_TYPES, *_PARTS, "string", "int4", "uint1")
_ACL_FORMATS = ("NCHW", "NHWC", "ND", "NC1HWC0", "FRACTAL_Z", "HWCN", "NDHWC", "FRACTAL_NZ", "NCDHW", "NDC1HWC0", "NCL")


def braced(items: Sequence[str]) -> str:
    return "{" + ", ".join(items) + "}"


def storage(dtype: str, count: int) -> tuple[str, int]:
    """The host type that holds a dtype's elements or their parts, and how many of it."""
    if dtype in _PARTS:
        return _HOST_TYPES[_PARTS[dtype]], 2 * count
    if dtype in _HOST_TYPES:
        return _HOST_TYPES[dtype], count
    return "uint8_t", -(-count * (DTYPES[dtype].bits or 128) // 8)


def has_elements(dtype: str) -> bool:
    """Whether `elements` can spell values of this dtype."""
    return dtype in _HOST_TYPES or dtype in _PARTS


def elements(values: Sequence[Any], dtype: str) -> list[str]:
    if dtype in _PARTS:
        parts = [part for each in values for part in (each if isinstance(each, list) else (each, 0))]
        return elements(parts, _PARTS[dtype])
    if dtype in ("float16", "bfloat16"):
        return [f"0x{_half_bits(each, dtype):04X}" for each in values]
    if dtype in ("float32", "float64"):
        return [_real(each, _HOST_TYPES[dtype]) for each in values]
    return [f"{int(each)}U" if each >= 2**63 else cpp.literal(int(each), INT) for each in values]


def _half_bits(value: float, dtype: str) -> int:
    try:
        packed = struct.pack(">e" if dtype == "float16" else ">f", value)
    except OverflowError:
        return _half_bits(math.copysign(math.inf, value), dtype)
    return int.from_bytes(packed[:2], "big")


def _real(value: float, type: str) -> str:
    if math.isnan(value):
        return "NAN"
    if math.isinf(value) or (type == "float" and abs(value) > 3.4028235e38):
        return "INFINITY" if value > 0 else "-INFINITY"
    return f"{float(value) if abs(value) >= 1e-45 else 0.0!r}{'f' * (type == 'float')}"


def plain(value: Any, kind: str, type: str) -> str:
    if kind == "dtype":
        return acl_dtype(value) if type == "aclDataType" else f"static_cast<{type}>({acl_dtype(value)})"
    if kind == "float":
        return _real(value, type)
    return str(value).lower() if kind == "bool" else cpp.literal(value, INT)


def acl_dtype(name: str) -> str:
    dtype = DTYPES[name]
    if name in _ACL_DTYPES:
        return dtype.enum.replace("DT_", "ACL_", 1)
    return f"static_cast<aclDataType>({dtype.code}) /* {name} */"


def acl_format(name: str) -> str:
    return f"ACL_FORMAT_{name}" if name in _ACL_FORMATS else f"static_cast<aclFormat>({FORMATS[name]}) /* {name} */"
