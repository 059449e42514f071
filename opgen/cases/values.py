"""The tensors and plain values of a case, checked as they are read."""

from __future__ import annotations

import re
import reprlib
from collections.abc import Callable, Collection, Mapping
from math import prod
from typing import Any

from opgen.cann.dtypes import BY_CODE, DTYPES, find_dtype
from opgen.cann.formats import find_format
from opgen.diagnostics import did_you_mean
from opgen.expr.types import INT_MAX, INT_MIN, MAX_ITEMS, MAX_RANK
from opgen.ir.operands import Operand
from opgen.reference.calls import Scalar, Tensor

MAX_TENSORS = 100_000  # in one list
MAX_VALUES = MAX_ITEMS  # in one tensor, array or attr
_TENSOR_KEYS = ("shape", "dtype", "format", "origin_format", "value", "range", "strides", "offset", "storage_shape")


class CaseError(Exception):
    """A case that cannot be run. The text names the operand and the cause."""


def shown(value: Any) -> str:
    text = reprlib.repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def read_map(value: Any, what: str, keys: Collection[str]) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise CaseError(f"{what} must be an object, not {shown(value)}")
    for key in value:
        if key not in keys:
            raise CaseError(
                f"{what} has no '{key}'; {did_you_mean(key, keys) or 'it has ' + (', '.join(keys) or 'nothing')}"
            )
    return value


def read_list(value: Any, what: str, most: int) -> list[Any]:
    if not isinstance(value, list):
        raise CaseError(f"{what} must be a list, not {shown(value)}")
    if len(value) > most:
        raise CaseError(f"{what} has {len(value):,} items, but a case may have at most {most:,}")
    return value


def _int(value: Any, what: str, least: int = INT_MIN, most: int = INT_MAX) -> int:
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    if type(value) is not int:
        raise CaseError(f"{what} must be an integer, not {shown(value)}")
    if not least <= value <= most:
        raise CaseError(f"{what} must be an integer from {least} to {most}, not {shown(value)}")
    return value


def _ints(value: Any, what: str, most: int = MAX_RANK) -> tuple[int, ...]:
    return tuple(_int(each, f"an item of {what}") for each in read_list(value, what, most))


def _float(value: Any, what: str) -> float:
    if not isinstance(value, int | float) or (isinstance(value, int) and abs(value) > 2**1000):
        raise CaseError(f"{what} must be a number, not {shown(value)}")
    return float(value)


def _bool(value: Any, what: str) -> bool:
    if not isinstance(value, int) or value not in (0, 1):
        raise CaseError(f"{what} must be true or false, not {shown(value)}")
    return bool(value)


def read_dtype(value: Any, what: str) -> str:
    found = (
        BY_CODE[value].name if type(value) is int and value in BY_CODE else isinstance(value, str) and find_dtype(value)
    )
    if not found:
        raise CaseError(f"{what} must be a dtype, not {shown(value)}")
    return found


def _format(value: Any, what: str) -> str:
    if not (found := isinstance(value, str) and find_format(value)):
        raise CaseError(f"{what} must be a format, not {shown(value)}")
    return found


def _limits(bits: int, signed: bool) -> tuple[int, int]:
    return (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) if signed else (0, 2**bits - 1)


def _element(value: Any, dtype: str, what: str) -> Any:
    facts = DTYPES[dtype]
    if facts.category == "bool":
        return _bool(value, what)
    if facts.category == "integer":
        return _int(int(value) if isinstance(value, bool) else value, what, *facts.bounds)
    if facts.category == "complex" and isinstance(value, list) and len(value) == 2:
        return complex(*(_float(each, what) for each in value))
    return _float(value, what)


def read_tensor(value: Any, name: str) -> Tensor:
    written = {key: each for key, each in read_map(value, name, _TENSOR_KEYS).items() if each is not None}
    if missing := [key for key in ("shape", "dtype") if key not in written]:
        raise CaseError(f"{name} needs a '{missing[0]}'")
    shape, dtype = _ints(written["shape"], f"{name}.shape"), read_dtype(written["dtype"], f"{name}.dtype")
    facts: dict[str, Any] = {
        key: _format(written[key], f"{name}.{key}") for key in ("format", "origin_format") if key in written
    }
    facts |= {key: _ints(written[key], f"{name}.{key}") for key in ("strides", "storage_shape") if key in written}
    facts["offset"] = _int(written.get("offset", 0), f"{name}.offset", 0)
    if "range" in written:
        facts["range"] = tuple(
            _ints(each, f"an item of {name}.range", 2)
            for each in read_list(written["range"], f"{name}.range", MAX_RANK)
        )
        if any(len(each) != 2 for each in facts["range"]):
            raise CaseError(f"each item of {name}.range must be [least, greatest]")
        if any(0 <= most < least for least, most in facts["range"]):
            raise CaseError(f"an item of {name}.range has its least above its greatest")
    for key in ("strides", "range"):
        if key in facts and len(facts[key]) != len(shape):
            raise CaseError(f"{name}.{key} must have one item for each of the {len(shape)} dims")
    if "value" in written:
        given = written["value"] if isinstance(written["value"], list) else [written["value"]]
        facts["value"] = tuple(
            _element(each, dtype, f"an item of {name}.value") for each in read_list(given, f"{name}.value", MAX_VALUES)
        )
        if min(shape, default=0) >= 0 and len(given) != prod(shape):
            raise CaseError(f"{name}.value has {len(given)} items, but the shape {list(shape)} holds {prod(shape)}")
    return Tensor(shape, dtype, **facts)


def _scalar(value: Any, name: str) -> Scalar:
    if not isinstance(value, dict):
        value = {"scalar": value, "dtype": {bool: "bool", int: "int64"}.get(type(value), "float64")}
    written = read_map(value, name, ("scalar", "dtype"))
    dtype = read_dtype(written.get("dtype"), f"{name}.dtype")
    number = written.get("scalar")
    if isinstance(number, int | float) and DTYPES[dtype].category in ("bool", "integer") and abs(number) < 2**64:
        number = bool(number) if dtype == "bool" else int(number)  # as C converts it
    return Scalar(_element(number, dtype, f"{name}.scalar"), dtype)


def read_value(value: Any, operand: Operand, ctype: str | None = None) -> Any:
    """`ctype` is given for an API's param, whose list may hold nulls. Only a pointer can be null."""
    name, kind = operand.name, operand.kind
    if value is None:
        if ctype and not ctype.endswith("*"):
            raise CaseError(f"{name} is a {ctype}, and needs a value")
        return None
    if kind == "tensor_list":
        members = enumerate(read_list(value, name, MAX_TENSORS))
        return tuple(None if each is None and ctype else read_tensor(each, f"{name}[{i}]") for i, each in members)
    if kind == "list_list_int":
        return tuple(_ints(each, f"an item of {name}", MAX_VALUES) for each in read_list(value, name, MAX_TENSORS))
    if kind.endswith("_list"):
        return tuple(
            _READERS[kind.removesuffix("_list")](each, f"an item of {name}")
            for each in read_list(value, name, MAX_VALUES)
        )
    if kind in ("int", "uint"):
        bits = int(width[0]) if (width := re.search(r"\d+", ctype or "64")) else 64 if "size_t" in str(ctype) else 32
        signed = kind == "int" and not re.search("uint|unsigned|size_t", ctype or "")
        number = _int(value, name, _limits(bits, True)[0], _limits(bits, signed)[1])
        return number if signed else number % 2**bits  # as C converts it
    return _READERS[kind](value, name)


def _string(value: Any, what: str) -> str:
    if not isinstance(value, str) or any(c == "\0" or "\ud800" <= c <= "\udfff" for c in value):
        raise CaseError(f"{what} must be text, not {shown(value)}")
    return value


_READERS: dict[str, Callable[[Any, str], Any]] = {
    "tensor": read_tensor,
    "scalar": _scalar,
    "int": _int,
    "float": _float,
    "bool": _bool,
    "string": _string,
    "dtype": read_dtype,
}
