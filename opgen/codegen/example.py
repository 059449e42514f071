"""What the template of an entry's example program is given: the statements that make one accepted call's arguments."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any

from opgen.cann.dtypes import DTYPES
from opgen.codegen import cpp
from opgen.codegen.api import CParam, c_params
from opgen.codegen.arguments import acl_dtype, acl_format, braced, elements, has_elements, plain, storage
from opgen.ir.operator import Entry

Case = Mapping[str, Any]  # as `opgen run` reads it

_MOST_LISTED = 32  # a longer tensor is filled with one value
# The template's own names.
_TAKEN = ("main", "finalize", "resetDevice", "destroyStream", "std")
_ARRAYS = {"int_list": ("Int", "int64_t"), "float_list": ("Float", "float"), "bool_list": ("Bool", "bool")}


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
            self.statements.append(f"const {param.type} {name} = {plain(value, kind, param.type)};")
        self.statements.append("")
        return f"{name}.get()" if param.type.endswith("*") and kind != "string" else name

    def _own(self, handle: str, name: str, creation: str) -> None:
        self.handles.add(handle)
        self.statements.append(f"const auto {name} = {creation};")

    def _tensor(self, label: str, tensor: Case, param: CParam, written: bool) -> str:
        shape, dtype = tensor["shape"], tensor["dtype"]
        memory = self._names.fresh(f"{label} data")
        type, count = storage(dtype, math.prod(shape))
        if "value" in tensor and has_elements(dtype) and count:
            contents = braced(elements(tensor["value"], dtype))
        elif param.operand.role == "output" or DTYPES[dtype].category != "float" or not has_elements(dtype):
            contents = f"({count})"  # zeros, since integers may well be indices
        elif 0 < count <= _MOST_LISTED:
            contents = braced(elements([next(self._numbers) for _ in range(count)], dtype))
        else:
            contents = f"({count}, {elements([1], dtype)[0]})"
        self.statements.append(f"const Memory {memory} = Upload(std::vector<{type}>{contents});")
        if written:
            raw = "" if type != "uint16_t" or dtype == "uint16" else f" ({dtype} bits)"
            self.prints.append(f"Print<{type}>({cpp.string(label + raw)}, {memory}, {count});")
        layout = f"{acl_dtype(dtype)}, {acl_format(tensor.get('format', 'ND'))}"
        return f"MakeTensor({braced([str(dim) for dim in shape])}, {layout}, {memory})"

    def _list(self, name: str, param: CParam, members: Sequence[Case], written: bool) -> None:
        label = param.operand.name
        made = [self._tensor(f"{label}[{i}]", each, param, written) for i, each in enumerate(members)]
        owners = self._names.fresh(f"{label} members")
        self.statements.append(f"Owned<aclTensor> {owners}[] = {braced(made)};")
        self._own("TensorList", name, f"MakeList({owners})")

    def _scalar(self, name: str, scalar: Case) -> None:
        dtype, holder = scalar["dtype"], self._names.fresh(f"{name} value")
        items = elements([scalar["scalar"]], dtype) if has_elements(dtype) else ["0"]
        type, count = storage(dtype, 1)
        held = f"{holder} = {items[0]}" if count == 1 else f"{holder}[{count}] = {braced(items)}"
        self.statements.append(f"{type} {held};")
        self._own("Scalar", name, f"Own(aclCreateScalar(&{holder}, {acl_dtype(dtype)}))")

    def _array(self, name: str, kind: str, items: Sequence[Any]) -> None:
        handle, type = _ARRAYS[kind]
        holder = self._names.fresh(f"{name} items") if items else "nullptr"
        if items:
            listed = braced([plain(each, kind.removesuffix("_list"), type) for each in items])
            self.statements.append(f"const {type} {holder}[] = {listed};")
        self._own(f"{handle}Array", name, f"Own(aclCreate{handle}Array({holder}, {len(items)}))")
