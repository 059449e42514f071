"""Between calls, which go by name, and the case runner's requests and replies, which go by position."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile
from typing import Any, cast

from opgen.cann.dtypes import DTYPES
from opgen.harness import wire
from opgen.ir.kinds import decode
from opgen.ir.operands import Operand
from opgen.ir.operator import Entry, Operator
from opgen.ir.rules import rule_of
from opgen.reference.calls import Call, Launched, Outcome, Scalar, Tensor, TilingResult
from opgen.reference.node import given_outputs

_ATTR_TYPES = {"dtype": "int", "int_list": "list_int", "float_list": "list_float", "bool_list": "list_bool"}


def _tensor(tensor: Tensor) -> wire.WireTensor:
    contents = tensor.value if min(tensor.shape, default=0) >= 0 else None
    layout = (tensor.strides, tensor.offset, tensor.storage_shape)
    return wire.WireTensor(
        tensor.shape, tensor.dtype, tensor.format, tensor.origin_format, contents, *layout, tensor.range
    )


def _tensors(given: Tensor | tuple[Tensor, ...] | None) -> list[wire.WireTensor]:
    return [_tensor(each) for each in ((given,) if isinstance(given, Tensor) else given or ())]


def _attr(attr: Operand, value: Any) -> wire.WireAttr:
    type = cast(wire.AttrType, _ATTR_TYPES.get(attr.kind, attr.kind))
    return wire.WireAttr(type, DTYPES[value].code if attr.kind == "dtype" else value)


def _node_request(call: Call, operator: Operator) -> wire.NodeRequest:
    contract = operator.contract
    given = takewhile(lambda attr: call.args.get(attr.name) is not None, contract.attrs)
    attrs = [(attr, _attr(attr, call.args[attr.name])) for attr in given]
    # The framework appends the private attrs, but here they must not take the place of one that is missing.
    appended = [pair for pair in attrs if "private" in pair[0].flags] if len(attrs) == len(contract.attrs) else None
    outputs = [_tensors(call.outputs.get(each.name)) for each in contract.outputs]
    if call.layer != "tiling":
        outputs = [[wire.WireTensor()] * len(each) for each in outputs]
    return wire.NodeRequest(
        operator.name,
        cast(Any, call.layer),
        [_tensors(call.args.get(each.name)) for each in contract.inputs],
        outputs,
        [value for _, value in attrs[: len(attrs) - len(appended or ())]],
        call.soc,
        private_attrs=None if appended is None else [(attr.name, value) for attr, value in appended],
    )


def _argument(value: Any, kind: str) -> wire.Arg:
    if isinstance(value, Tensor):
        return _tensor(value)
    if isinstance(value, Scalar):
        return wire.WireScalar(value.value, value.dtype)
    if isinstance(value, tuple):
        return [_argument(each, kind) for each in value]
    return wire.WireDType(value) if kind == "dtype" else cast(wire.Arg, value)


def _written(entry: Entry) -> dict[int, str]:
    outputs = {output.ref for output in entry.contract.outputs}
    return {i: param.operand.name for i, param in enumerate(entry.params) if param.operand.ref in outputs}


def _api_request(call: Call, entry: Entry) -> wire.ApiRequest:
    args = [_argument(call.args.get(operand.name), operand.kind) for operand, _ in entry.params]
    return wire.ApiRequest(entry.name, call.soc, args, list(_written(entry)))


def request(call: Call, operator: Operator) -> wire.NodeRequest | wire.ApiRequest:
    """`operator` is the call's target, or has it as an entry."""
    return _api_request(call, _entry(call, operator)) if call.layer == "aclnn" else _node_request(call, operator)


def outcome(reply: wire.Reply, call: Call, operator: Operator) -> Outcome:
    if call.layer == "aclnn":
        return _api_outcome(reply, _entry(call, operator))
    return _node_outcome(reply, call, operator)


def _entry(call: Call, operator: Operator) -> Entry:
    return next(each for each in operator.entries if each.name == call.target)


def _failure(reply: wire.Reply) -> Outcome | None:
    if reply.crash or reply.error:
        return Outcome(error=reply.error or f"the generated code crashed: {reply.crash}")
    if reply.ok:
        return None
    message = next((line for line in reply.log if rule_of(line)), reply.log[0] if reply.log else "")
    return Outcome(rule=rule_of(message), message=message)


def _node_outcome(reply: wire.Reply, call: Call, operator: Operator) -> Outcome:
    if failure := _failure(reply):
        return failure
    if call.layer == "tiling":
        shapes, dtypes = given_outputs(call)
        return _tiled(reply.tiling, operator, Outcome(ok=True, shapes=shapes, dtypes=dtypes))
    results = operator.contract.results

    def by_output(facts: Any) -> dict[str, Any]:
        pairs = zip((result.output for result in results), facts, strict=True)
        return {output.name: each if output.is_list else each[0] for output, each in pairs if output.is_list or each}

    if reply.ranges is not None:
        return Outcome(
            ok=True, ranges=by_output([tuple(tuple(zip(*pair, strict=True)) for pair in each) for each in reply.ranges])
        )
    inferred = zip(results, reply.dtypes or (), strict=False)
    return Outcome(
        ok=True,
        shapes=by_output(reply.shapes),
        dtypes={r.output.name: each[0] for r, each in inferred if r.dtype and each},
    )


def _tiled(planned: wire.Tiling | None, operator: Operator, accepted: Outcome) -> Outcome:
    tiling = operator.tiling
    if tiling is None:
        return accepted
    if (
        planned is None
        or planned.key is None
        or planned.block_dim is None
        or not planned.workspaces
        or planned.unset
        or None in planned.workspaces
    ):
        return Outcome(error="the tiling function succeeded without setting all of its results")
    variant = tiling.variants[planned.key] if planned.key < len(tiling.variants) else None
    data = decode(tiling.fields, planned.data)
    return replace(accepted, tiling=TilingResult(planned.key, variant, planned.block_dim, planned.workspaces[0], data))


def _api_outcome(reply: wire.Reply, entry: Entry) -> Outcome:
    if failure := _failure(reply):
        return failure if failure.error else replace(failure, status=reply.status, launches=())
    if reply.workspace_size is None:
        return Outcome(error=f"{entry.name} succeeded without writing workspaceSize")
    launches = tuple(Launched(each.op, len(each.inputs), len(each.outputs)) for each in reply.launches)
    computed = reply.values is not None and entry.run is not None
    values = dict(zip(_written(entry).values(), reply.values or (), strict=True)) if computed else None
    return Outcome(ok=True, status=0, launches=launches, values=values)
