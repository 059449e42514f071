"""Reads the JSON that msopgen takes, in its plain and its MindSpore form."""

from __future__ import annotations

import json
import re
from functools import partial
from typing import Any

from opgen.cann.dtypes import find_dtype
from opgen.cann.formats import find_format
from opgen.importers.item import Item
from opgen.importers.model import NO_CHIP, UNKNOWN_SHAPE, Keys, Signature, Unusable, attr_keys, tensor_keys

_REAL = "float16 float32 float64 int8 int16 int32 int64 uint8 uint16 uint32 uint64"
# The order matters, since the lists are columns. `all` is left out: it names a dtype that CANN lacks.
_GROUPS = {
    "IndexNumberType": "int32 int64",
    "quantizedtype": "qint8 quint8 qint16 quint16 qint32",
    "realnumbertype": _REAL,
    "numbertype": f"{_REAL} qint8 quint8 complex64 complex128 qint32",
    "BasicType": "float32 float64 int32 uint8 int16 int8 complex64 int64 qint8 quint8 qint32 qint16 quint16 uint16 "
    "complex128 float16 uint32 uint64",
}
_GROWN_GROUPS = ("numbertype", "BasicType")
_MINDSPORE_TYPE = re.compile(r"(BOOL|[IUF]\d+)_(\w+)")
_MINDSPORE_DTYPES = {"I": "int", "U": "uint", "F": "float", "B": "b"}
_MINDSPORE_FORMATS = {
    "None": "ND",
    "Default": "ND",
    "FracZ": "FRACTAL_Z",
    "FracNZ": "FRACTAL_NZ",
    "FracZNLSTM": "FRACTAL_ZN_LSTM",
}
_TYPES = {"int": (int,), "float": (int, float), "bool": (bool,), "string": (str,)}


def operator_objects(data: bytes) -> list[Item]:
    try:
        top = Item(json.loads(data, object_pairs_hook=_without_repeats))
    except json.JSONDecodeError as error:
        raise Unusable(f"line {error.lineno}, column {error.colno}: this is not strict JSON: {error.msg}") from None
    except UnicodeDecodeError as error:
        raise Unusable(f"byte {error.start} is not valid {error.encoding}; save the file as UTF-8") from None
    except (RecursionError, ValueError):
        raise Unusable("it holds a number too long, or lists nested too deeply, to be read") from None
    if objects := top.items() if isinstance(top.value, list) else [top]:
        return objects
    raise Unusable("it lists no operator")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise Unusable(f"the key '{key}' is given two values in one object")
    return found


def read_operator(item: Item) -> Signature:
    if "case_name" in item.pairs():
        raise item.fault("this is a test case for msopst, not an operator for msopgen")
    signature = Signature(item.get("op").text())
    ignored = item.others(("op", "language", "input_desc", "output_desc", "attr"))
    columns = {}
    for key, operands in (("input_desc", signature.inputs), ("output_desc", signature.outputs)):
        for tensor in item.get(key).items():
            name, is_output = tensor.new_name(operands), key == "output_desc"
            kind = tensor.get("param_type", "required")
            operands[name] = kind.word("param_type", partial(tensor_keys, is_output=is_output))
            if is_output and name not in signature.inputs:
                operands[name]["shape"] = UNKNOWN_SHAPE
            columns[tensor.place] = _column(tensor, signature.notes)
            ignored += tensor.others(("name", "param_type", "type", "format"))
    if len({len(column) for column in columns.values()}) > 1:
        lengths = ", ".join(f"{place} has {len(column)}" for place, column in columns.items())
        raise Unusable(f"every tensor must list one type for each supported combination, but {lengths}")
    signature.rows[NO_CHIP] = list(zip(*columns.values(), strict=True)) or [()]
    for attr in item.get("attr").items():
        signature.attrs[attr.new_name(signature.attrs)] = _attr(attr, signature.notes)
        ignored += attr.others(("name", "param_type", "type", "default_value"))
    signature.notes = [*dict.fromkeys(signature.notes), *[f"Dropped: {', '.join(ignored)}."] * bool(ignored)]
    return signature


def _one_or_more(item: Item) -> list[Item]:
    if found := item.items() if isinstance(item.value, list) else [item]:
        return found
    raise item.fault("the list is empty")


def _column(tensor: Item, notes: list[str]) -> list[tuple[str, str]]:
    types = _one_or_more(tensor.get("type"))
    if tensor.get("format").value is None:
        if not all("_" in each.text() for each in types):
            raise tensor.fault("it has no 'format'")
        return [each.word("MindSpore dtype and layout", _mindspore_cell) for each in types]
    formats = [each.word("format", find_format) for each in _one_or_more(tensor.get("format"))]
    if len(types) == 1:
        types *= len(formats)
    elif len(formats) == 1:
        formats *= len(types)
    if len(types) != len(formats):
        raise tensor.fault(f"it has {len(types)} types but {len(formats)} formats")
    for each in types:
        if each.text() in _GROWN_GROUPS:
            notes.append(f"{each.text()} is read as in CANN 8.1; later versions add complex32 and int2.")
    return [
        (dtype, format) for each, format in zip(types, formats, strict=True) for dtype in each.word("dtype", _dtypes)
    ]


def _dtypes(word: str) -> list[str] | None:
    if word == "all":
        raise Unusable("the group 'all' holds names that CANN lacks; list the dtypes")
    if word in _GROUPS:
        return _GROUPS[word].split()
    return [dtype] if (dtype := find_dtype(word)) else None


def _mindspore_cell(word: str) -> tuple[str, str] | None:
    if word == "None_None":
        raise Unusable("None_None names no dtype; list the dtypes")
    if not (match := _MINDSPORE_TYPE.fullmatch(word)):
        return None
    dtype = find_dtype(_MINDSPORE_DTYPES[match[1][0]] + match[1][1:])
    format = _MINDSPORE_FORMATS.get(match[2]) or find_format(match[2])
    return (dtype, format) if dtype and format else None


def _attr(attr: Item, notes: list[str]) -> Keys:
    keys = attr.get("type").word("type", attr_keys)
    kind = attr.get("param_type", "required")
    is_optional = kind.word("param_type", {"required": False, "optional": True}.get)
    default = attr.get("default_value")
    if is_optional:
        keys["default"] = _default(default, keys)
    elif default.value not in (None, ""):
        notes.append(f"The default of {attr.get('name').text()} is dropped, because the attr is required.")
    return keys


def _default(item: Item, keys: Keys) -> Any:
    """msopgen pastes a default into C++, so text such as "{1, 1}" or "0.5f" is as good as a JSON value."""
    value, element = item.value, keys["type"].removeprefix("list_list_")
    if value is None:
        raise item.fault("an optional attr needs one")
    if isinstance(value, str) and element == "string":
        return value.strip()
    if isinstance(value, str):
        text = re.sub(r"(?<=[\d.])f\b", "", value.lower()).replace("{", "[").replace("}", "]")
        text = re.sub(r"(?<!\d)(?=\.)|(?<=\.)(?!\d)", "0", text)  # C++ takes 1. and .5
        try:
            value = json.loads(text)
        except (ValueError, RecursionError):
            raise item.fault(f"{item.value[:60]!r} is not a value of the attr's type") from None
    if element == "bool" and "list" not in keys and value in (0, 1):
        return bool(value)
    if not _has_type(value, element, 2 if keys["type"] == "list_list_int" else int("list" in keys)):
        raise item.fault(f"{repr(item.value)[:60]} is not a value of the attr's type")
    return value


def _has_type(value: Any, element: str, depth: int) -> bool:
    if depth:
        return isinstance(value, list) and all(_has_type(each, element, depth - 1) for each in value)
    return type(value) in _TYPES[element]
