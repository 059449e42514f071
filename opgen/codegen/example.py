"""What the template of an entry's example program is given: the statements that make one accepted call's arguments."""

from __future__ import annotations

import itertools
import math
import struct
from collections.abc import Mapping, Sequence
from typing import Any

from opgen.cann.dtypes import DTYPES
from opgen.cann.formats import FORMATS
from opgen.codegen import cpp
from opgen.codegen.api import CParam, c_params
from opgen.expr.types import INT
from opgen.ir.operator import Entry

Case = Mapping[str, Any]  # as `opgen run` reads it

_MOST_LISTED = 32  # a longer tensor is filled with one value
# The template's own names.
_TAKEN = ("main", "finalize", "resetDevice", "destroyStream", "std")
_HOST_TYPES = {
    **{f"{sign}int{bits}": f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)},
    "bool": "uint8_t",
    "float32": "float",
    "float64": "double",
    "float16": "uint16_t",
    "bfloat16": "uint16_t",
}
_PARTS = {"complex32": "float16", "complex64": "float32", "complex128": "float64"}
_ARRAYS = {"int_list": ("Int", "int64_t"), "float_list": ("Float", "float"), "bool_list": ("Bool", "bool")}
# What every CANN has an ACL_ name for. The others share their values with ge's enums.
_ACL_DTYPES = (*_HOST_TYPES, *_PARTS, "string", "int4", "uint1")
_ACL_FORMATS = ("NCHW", "NHWC", "ND", "NC1HWC0", "FRACTAL_Z", "HWCN", "NDHWC", "FRACTAL_NZ", "NCDHW", "NDC1HWC0", "NCL")


def program(entry: Entry, case: Case) -> dict[str, Any]:
    params = c_params(entry.params)
    writer = _Writer([*_TAKEN, "workspace", "workspaceSize", "executor", "stream"])
    written = {output.ref for output in entry.contract.outputs}
    arguments = [writer.argument(each, case["args"][each.operand.name], each.operand.ref in written) for each in params]
    return {
        "api": entry.name,
        "soc": case["soc"],
        "statements": writer.statements,
        "arguments": arguments,
        "prints": writer.prints,
        "handles": sorted(writer.handles),
    }


class _Writer:
    def __init__(self, taken: Sequence[str]) -> None:
        self._names = cpp.Identifiers(taken)
        self.statements: list[str] = []
        self._numbers = itertools.count(1)  # across tensors, so that the output shows where each element came from
        self.prints: list[str] = []
        self.handles = {"Tensor"}  # the kinds of object that the program creates

    def argument(self, param: CParam, value: Any, written: bool) -> str:
        kind = param.operand.kind
        if value is None:
            return "nullptr"
        name = self._names.fresh(param.operand.name)
        if kind == "tensor":
            self._own("Tensor", name, self._tensor(param.operand.name, value, param, written))
        elif kind == "tensor_list":
            self._list(name, param, value, written)
        elif kind == "scalar":
            self._scalar(name, value)
        elif kind in _ARRAYS:
            self._array(name, kind, value)
        elif kind == "string":
            self.statements.append(f"char {name}[] = {cpp.string(value)};")
        else:
            self.statements.append(f"const {param.type} {name} = {_plain(value, kind, param.type)};")
        self.statements.append("")
        return f"{name}.get()" if param.type.endswith("*") and kind != "string" else name

    def _own(self, handle: str, name: str, creation: str) -> None:
        self.handles.add(handle)
        self.statements.append(f"const auto {name} = {creation};")

    def _tensor(self, label: str, tensor: Case, param: CParam, written: bool) -> str:
        shape, dtype = tensor["shape"], tensor["dtype"]
        memory = self._names.fresh(f"{label} data")
        type, count = _storage(dtype, math.prod(shape))
        if "value" in tensor and dtype in (*_HOST_TYPES, *_PARTS) and count:
            contents = _braced(_elements(tensor["value"], dtype))
        elif param.operand.role == "output" or DTYPES[dtype].category != "float" or dtype not in _HOST_TYPES:
            contents = f"({count})"  # zeros, since integers may well be indices
        elif 0 < count <= _MOST_LISTED:
            contents = _braced(_elements([next(self._numbers) for _ in range(count)], dtype))
        else:
            contents = f"({count}, {_elements([1], dtype)[0]})"
        self.statements.append(f"const Memory {memory} = Upload(std::vector<{type}>{contents});")
        if written:
            raw = "" if type != "uint16_t" or dtype == "uint16" else f" ({dtype} bits)"
            self.prints.append(f"Print<{type}>({cpp.string(label + raw)}, {memory}, {count});")
        layout = f"{_acl_dtype(dtype)}, {_acl_format(tensor.get('format', 'ND'))}"
        return f"MakeTensor({_braced([str(dim) for dim in shape])}, {layout}, {memory})"

    def _list(self, name: str, param: CParam, members: Sequence[Case], written: bool) -> None:
        label = param.operand.name
        made = [self._tensor(f"{label}[{i}]", each, param, written) for i, each in enumerate(members)]
        owners = self._names.fresh(f"{label} members")
        self.statements.append(f"Owned<aclTensor> {owners}[] = {_braced(made)};")
        self._own("TensorList", name, f"MakeList({owners})")

    def _scalar(self, name: str, scalar: Case) -> None:
        dtype, holder = scalar["dtype"], self._names.fresh(f"{name} value")
        items = _elements([scalar["scalar"]], dtype) if dtype in (*_HOST_TYPES, *_PARTS) else ["0"]
        type, count = _storage(dtype, 1)
        held = f"{holder} = {items[0]}" if count == 1 else f"{holder}[{count}] = {_braced(items)}"
        self.statements.append(f"{type} {held};")
        self._own("Scalar", name, f"Own(aclCreateScalar(&{holder}, {_acl_dtype(dtype)}))")

    def _array(self, name: str, kind: str, items: Sequence[Any]) -> None:
        handle, type = _ARRAYS[kind]
        holder = self._names.fresh(f"{name} items") if items else "nullptr"
        if items:
            listed = _braced([_plain(each, kind.removesuffix("_list"), type) for each in items])
            self.statements.append(f"const {type} {holder}[] = {listed};")
        self._own(f"{handle}Array", name, f"Own(aclCreate{handle}Array({holder}, {len(items)}))")


def _braced(items: Sequence[str]) -> str:
    return "{" + ", ".join(items) + "}"


def _storage(dtype: str, count: int) -> tuple[str, int]:
    """The host type that holds a dtype's elements or their parts, and how many of it."""
    if dtype in _PARTS:
        return _HOST_TYPES[_PARTS[dtype]], 2 * count
    if dtype in _HOST_TYPES:
        return _HOST_TYPES[dtype], count
    return "uint8_t", -(-count * (DTYPES[dtype].bits or 128) // 8)


def _elements(values: Sequence[Any], dtype: str) -> list[str]:
    if dtype in _PARTS:
        parts = [part for each in values for part in (each if isinstance(each, list) else (each, 0))]
        return _elements(parts, _PARTS[dtype])
    if dtype in ("float16", "bfloat16"):
        return [f"0x{_half_bits(each, dtype):04X}" for each in values]
    if dtype in ("float32", "float64"):
        return [_real(each, _HOST_TYPES[dtype]) for each in values]
    return [cpp.literal(int(each), INT) + "U" * (each >= 2**63) for each in values]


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


def _plain(value: Any, kind: str, type: str) -> str:
    if kind == "dtype":
        return _acl_dtype(value) if type == "aclDataType" else f"static_cast<{type}>({_acl_dtype(value)})"
    if kind == "float":
        return _real(value, type)
    return str(value).lower() if kind == "bool" else cpp.literal(value, INT)


def _acl_dtype(name: str) -> str:
    dtype = DTYPES[name]
    if name in _ACL_DTYPES:
        return dtype.enum.replace("DT_", "ACL_", 1)
    return f"static_cast<aclDataType>({dtype.code}) /* {name} */"


def _acl_format(name: str) -> str:
    return f"ACL_FORMAT_{name}" if name in _ACL_FORMATS else f"static_cast<aclFormat>({FORMATS[name]}) /* {name} */"
