"""Calls and outcomes as the JSON that `opgen run` reads and prints."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from opgen.ir.operator import Contract
from opgen.reference.calls import Call, Outcome, Scalar, Tensor

_DEFAULTS = Tensor((), "")


def to_json(value: Any) -> Any:
    if isinstance(value, Tensor):
        facts = ((each.name, getattr(value, each.name)) for each in fields(value))
        return {name: to_json(fact) for name, fact in facts if name == "shape" or fact != getattr(_DEFAULTS, name)}
    if isinstance(value, Scalar):
        return {"scalar": to_json(value.value), "dtype": value.dtype}
    if isinstance(value, complex):
        return [value.real, value.imag]
    if hasattr(value, "_asdict"):
        return {name: to_json(each) for name, each in value._asdict().items() if each is not None}
    if isinstance(value, Mapping):
        return {name: to_json(each) for name, each in value.items()}
    return [to_json(each) for each in value] if isinstance(value, tuple | list) else value


def case_of(call: Call, contract: Contract) -> dict[str, Any]:
    """A case, without an id, that reads back as this call."""
    if call.layer == "aclnn":
        return {"api": call.target, "layer": "aclnn", "soc": call.soc, "args": to_json(call.args)}
    case = {"op": call.target, "layer": call.layer, **({"soc": call.soc} if call.layer == "tiling" else {})}
    inputs = {each.name: call.args[each.name] for each in contract.inputs if call.args.get(each.name) is not None}
    # Not `!=`, by which -0.0 is the default 0.0.
    attrs = {
        each.name: value for each in contract.attrs if repr(value := call.args.get(each.name)) != repr(each.default)
    }
    given = call.outputs.items()
    if call.layer == "tiling":
        outputs = {name: _output(each) for name, each in given}
    else:  # inference reads only which outputs there are
        outputs = {name: each and [{}] * len(each) for name, each in given if not isinstance(each, Tensor)}
    return case | {
        key: to_json(part) for key, part in (("inputs", inputs), ("attrs", attrs), ("outputs", outputs)) if part
    }


def _output(value: Any) -> Any:
    """A format that an output leaves out is inferred, so even ND is written."""
    if isinstance(value, tuple):
        return [_output(each) for each in value]
    return value and {**to_json(value), "format": value.format}


def result_of(outcome: Outcome) -> dict[str, Any]:
    if outcome.error is not None:
        return {"error": outcome.error}
    facts = ((each.name, getattr(outcome, each.name)) for each in fields(outcome))
    return {name: to_json(fact) for name, fact in facts if fact is not None}
