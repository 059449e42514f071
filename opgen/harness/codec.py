"""The wire format: a request is a line of tokens, which C++ reads cheaply, and a reply is a line of JSON."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from opgen.cann import dtypes, formats
from opgen.cann.chips import CHIPS
from opgen.harness.wire import (
    ApiRequest,
    Arg,
    DefRequest,
    Launch,
    LaunchTensor,
    Number,
    Reply,
    Request,
    Tiling,
    WireAttr,
    WireDType,
    WireScalar,
    WireTensor,
)


def encode(request: Request) -> str:
    """One line, without its end. Raises ValueError for a request that the format cannot hold."""
    try:
        return _request(request)
    except KeyError as error:
        raise ValueError(f"{error} is not a known chip, dtype or format") from None


@lru_cache(maxsize=256)
def encode_chip(
    soc: str, short_version: str | None = None, cores: int | None = None, ub_bytes: int | None = None
) -> str:
    chip = CHIPS[soc]
    cores = chip.cores if cores is None else cores
    ub_bytes = chip.ub_bytes if ub_bytes is None else ub_bytes
    return f"{_text(soc)} {_text(short_version or chip.short_version)} {cores} {ub_bytes} {chip.lib_workspace}"


def _request(request: Request) -> str:
    if isinstance(request, DefRequest):
        return f"def {_text(request.op)}"
    if isinstance(request, ApiRequest):
        chip = encode_chip(request.soc, request.short_version)
        return f"api {_text(request.api)} {chip} {_arg(request.args)} {_integers(request.outputs)}"
    chip = encode_chip(request.soc, request.short_version, request.cores, request.ub_bytes)
    parts = [request.layer, _text(request.op), chip, "1" if request.count_allocations else "0"]
    for operands in (request.inputs, request.outputs):
        parts.append(str(len(operands)))
        for tensors in operands:
            parts.append(str(len(tensors)))
            parts += map(_tensor, tensors)
    parts.append(_counted([_attr(attr) for attr in request.attrs]))
    private = request.private_attrs
    parts.append("null" if private is None else _counted([f"{_text(name)} {_attr(attr)}" for name, attr in private]))
    return " ".join(parts)


def _text(text: str) -> str:
    return "x" + text.encode().hex()


def _counted(tokens: Sequence[str]) -> str:
    return f"{len(tokens)} {' '.join(tokens)}"


def _integers(values: Sequence[int]) -> str:
    return f"{len(values)} {' '.join(map(str, values))}"


def _number(value: Number) -> str:
    if isinstance(value, complex):
        return f"{value.real},{value.imag}"
    return str(int(value) if isinstance(value, bool) else value)


def _numbers(values: Sequence[Number]) -> str:
    return _counted([_number(value) for value in values])


def _tensor(tensor: WireTensor) -> str:
    storage, origin = formats.FORMATS[tensor.format], formats.FORMATS[tensor.origin_format or tensor.format]
    text = f"{dtypes.DTYPES[tensor.dtype].code} {storage} {origin} {_integers(tensor.shape)}"
    if tensor.storage_shape is not None:
        text += f" storage {_integers(tensor.storage_shape)}"
    if tensor.strides is not None:
        text += f" strides {_integers(tensor.strides)}"
    if tensor.offset:
        text += f" offset {tensor.offset}"
    if tensor.range is not None:
        lows, highs = [low for low, _ in tensor.range], [high for _, high in tensor.range]
        text += f" range {_integers(lows)} {_integers(highs)}"
    if tensor.value is not None:
        text += f" value {_numbers(tensor.value)}"
    return text + " ;"


def _attr(attr: WireAttr) -> str:
    if attr.type == "string":
        return f"string {_text(attr.value)}"
    if attr.type == "list_list_int":
        return f"list_list_int {_counted([_numbers(row) for row in attr.value])}"
    return f"{attr.type} {_numbers(attr.value) if attr.type.startswith('list_') else _number(attr.value)}"


def _arg(arg: Arg) -> str:
    if isinstance(arg, WireTensor):
        return f"tensor {_tensor(arg)}"
    if arg is None:
        return "null"
    if isinstance(arg, WireScalar):
        return f"scalar {dtypes.DTYPES[arg.dtype].code} {_number(arg.value)}"
    if isinstance(arg, WireDType):
        return f"number {-1 if arg.name == 'undefined' else dtypes.DTYPES[arg.name].code}"
    if isinstance(arg, str):
        return f"string {_text(arg)}"
    if isinstance(arg, int | float):
        return f"number {_number(arg)}"
    return f"list {_counted([_arg(member) for member in arg])}"


def decode(line: bytes) -> Reply:
    # The code under test may log any bytes.
    fields = json.loads(line.decode(errors="replace"))
    for key, value in fields.items():
        if key in _DECODERS:
            fields[key] = _DECODERS[key](value)
    return Reply(**fields)


def _dtype(code: int) -> str:
    return dtypes.BY_CODE[code].name if code in dtypes.BY_CODE else f"dtype {code}"


def _format(code: int) -> str:
    return formats.BY_CODE.get(code, f"format {code}")


def _tiling(fields: list[Any]) -> Tiling:
    key, block_dim, workspaces, data, unset = fields
    return Tiling(key, block_dim, None if workspaces is None else tuple(workspaces), bytes.fromhex(data), tuple(unset))


def _launch(fields: list[Any]) -> Launch:
    op, *sides, refused, tiling = fields
    inputs, outputs = (
        tuple([LaunchTensor(tuple(shape), _dtype(dtype), _format(format)) for shape, dtype, format in side])
        for side in sides
    )
    return Launch(op, inputs, outputs, refused, tiling and _tiling(tiling))


def _values(values: Any) -> Any:
    if isinstance(values, list):
        return [_values(value) for value in values]
    return complex(values["real"], values["imag"]) if isinstance(values, dict) else values


def _definition(definition: dict[str, Any]) -> dict[str, Any]:
    for holder in (definition, *definition["chips"].values()):
        for operand in (*holder["inputs"], *holder["outputs"]):
            for key in operand.keys() & {"dtypes", "dtype_list", "to_dtype"}:
                operand[key] = [_dtype(code) for code in operand[key]]
            for key in operand.keys() & {"formats", "format_list", "unknown_shape_formats"}:
                operand[key] = [_format(code) for code in operand[key]]
    for chip in definition["chips"].values():
        chip["rows"] = [tuple((_dtype(dtype), _format(format)) for dtype, format in row) for row in chip["rows"]]
    return definition


_DECODERS: dict[str, Any] = {
    "log": tuple,
    "shapes": lambda outputs: tuple([tuple(map(tuple, shapes)) for shapes in outputs]),
    "dtypes": lambda outputs: tuple([tuple(map(_dtype, codes)) for codes in outputs]),
    "ranges": lambda outputs: tuple([tuple([(tuple(low), tuple(high)) for low, high in pairs]) for pairs in outputs]),
    "tiling": _tiling,
    "launches": lambda launches: tuple(map(_launch, launches)),
    "values": lambda outputs: tuple(_values(outputs)),
    "definition": _definition,
}
