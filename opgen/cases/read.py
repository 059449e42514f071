"""From a case, as JSON gives it, to a call."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from opgen.cann.chips import CHIPS, find_chip
from opgen.cases.values import MAX_TENSORS, CaseError, read_list, read_map, read_tensor, read_value, shown
from opgen.diagnostics import did_you_mean
from opgen.ir.operands import Operand
from opgen.ir.operator import Contract, Entry
from opgen.reference.calls import Call, Tensor
from opgen.reference.engine import ReferenceEngine
from opgen.reference.node import Node

LAYERS = ("infershape", "range", "tiling", "aclnn")
_KEYS = ("id", "op", "api", "layer", "soc", "inputs", "attrs", "outputs", "args", "expect", "source", "rule")


def read_call(case: Any, engine: ReferenceEngine) -> Call:
    """Raises CaseError. The engine works out the outputs that the case leaves out."""
    case = read_map(case, "the case", _KEYS)
    layer = case.get("layer", "aclnn" if "api" in case else "infershape")
    if layer not in LAYERS:
        raise CaseError(f"layer must be one of {', '.join(LAYERS)}, not {shown(layer)}")
    key, targets = ("api", engine.apis) if layer == "aclnn" else ("op", engine.nodes)
    name = case.get(key)
    if not isinstance(name, str):
        raise CaseError(f"a case of the {layer} layer needs an '{key}'")
    if name not in targets:
        meant = "aclnn" + name.removeprefix("aclnn") if layer == "aclnn" else name
        raise CaseError(f"no spec describes {name}" + (f"; {hint}" if (hint := did_you_mean(meant, targets)) else ""))
    if stray := [
        each for each in (("inputs", "attrs", "outputs") if layer == "aclnn" else ("args",)) if case.get(each)
    ]:
        raise CaseError(f"a case of the {layer} layer takes no '{stray[0]}'")
    if layer == "aclnn":
        return _api_call(case, engine.apis[name].entry)
    return _node_call(case, layer, engine.nodes[name])


def contract_of(call: Call, engine: ReferenceEngine) -> Contract:
    if call.layer == "aclnn":
        return engine.apis[call.target].entry.contract
    return engine.nodes[call.target].operator.contract


def _soc(case: Mapping[str, Any], contract: Contract) -> str:
    written = case.get("soc") or contract.socs[0]
    if not (soc := isinstance(written, str) and find_chip(written)):
        raise CaseError(f"{shown(written)} is not a chip; they are {', '.join(CHIPS)}")
    return soc


def _section(case: Mapping[str, Any], key: str, operands: tuple[Operand, ...]) -> Mapping[str, Any]:
    return read_map(case.get(key) or {}, key, [each.name for each in operands])


def _api_call(case: Mapping[str, Any], entry: Entry) -> Call:
    given = _section(case, "args", tuple(param.operand for param in entry.params))
    args = {operand.name: read_value(given.get(operand.name), operand, ctype) for operand, ctype in entry.params}
    return Call(entry.name, "aclnn", _soc(case, entry.contract), args)


def _node_call(case: Mapping[str, Any], layer: str, node: Node) -> Call:
    contract = node.operator.contract
    inputs, attrs = _section(case, "inputs", contract.inputs), _section(case, "attrs", contract.attrs)
    args = {each.name: read_value(inputs.get(each.name), each) for each in contract.inputs}
    for attr in contract.attrs:
        args[attr.name] = read_value(attrs[attr.name], attr) if attr.name in attrs else attr.default
    return _with_outputs(
        Call(contract.name, layer, _soc(case, contract), args), node, _section(case, "outputs", contract.outputs)
    )


def _with_outputs(call: Call, node: Node, given: Mapping[str, Any]) -> Call:
    """The call with its outputs: as `given` in JSON, and otherwise as the inputs call for."""
    outputs = node.operator.contract.outputs
    for output in outputs:
        if output.is_list:
            read_list(given.get(output.name) or [], output.name, MAX_TENSORS)
    lengths = {each.name: len(given[each.name] or ()) for each in outputs if each.is_list and each.name in given}
    computed: dict[str, Any] = node.computed_outputs(call, lengths)
    for output in (each for each in outputs if each.name in given):
        name, written, defaults = output.name, given[output.name], computed[output.name]
        if output.is_list:
            computed[name] = tuple(
                _completed(each, f"{name}[{i}]", default)
                for i, (each, default) in enumerate(zip(written or (), defaults, strict=False))
            )
        else:
            computed[name] = None if written is None else _completed(written, name, defaults)
    return replace(call, outputs=computed)


def _completed(written: Any, name: str, default: Tensor) -> Tensor:
    known = {"shape": list(default.shape), "dtype": default.dtype, "format": default.format}
    if isinstance(written, dict):
        written = written | {key: fact for key, fact in known.items() if written.get(key) is None}
    return read_tensor(written, name)
