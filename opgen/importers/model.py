"""An operator as a source describes it, before its rows are shortened."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from opgen.ir.operator import Row


class Unusable(Exception):
    """Why a file, or one operator of it, gives no spec."""


@dataclass(frozen=True, slots=True)
class Unknown:
    """What the source does not say. It is written as "?"; the stand-in lets the rest of the spec be checked."""

    stand_in: Any


UNKNOWN_SHAPE = Unknown([1])
UNKNOWN_CONDITION = Unknown(True)

Keys = dict[str, Any]


@dataclass(slots=True)
class Signature:
    """Operands hold their keys in the spec language, less `dtype` and `format`, which follow from `rows`."""

    op: str
    summary: str = ""
    inputs: dict[str, Keys] = field(default_factory=dict)
    attrs: dict[str, Keys] = field(default_factory=dict)
    outputs: dict[str, Keys] = field(default_factory=dict)
    rows: dict[str, list[Row]] = field(default_factory=dict)  # by chip; under NO_CHIP if the source names none
    config: dict[str, Keys] = field(default_factory=dict)  # by chip
    rules: Keys = field(default_factory=dict)  # further top-level keys
    examples: list[Keys] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was dropped or changed
    asides: list[str] = field(default_factory=list)  # likewise, but asking nothing of the user, so not kept in the spec

    @property
    def tensors(self) -> list[str]:
        return [*self.inputs, *self.outputs]


NO_CHIP = ""


def attr_keys(kind: str) -> Keys:
    """The keys for a type of OpAttrDef, spelled like `list_int`."""
    if kind in ("list_int", "list_float", "list_bool"):
        return {"type": kind.removeprefix("list_"), "list": True}
    if kind not in ("int", "float", "bool", "string", "list_list_int"):
        raise Unusable(f"an operator definition has no attr type '{kind}'")
    return {"type": kind}


def tensor_keys(kind: str, is_output: bool) -> Keys:
    """The keys for a ParamType, in lower case."""
    if kind not in ("required", "optional", "dynamic"):
        raise Unusable(f"'{kind}' is not required, optional or dynamic")
    if kind == "optional":
        return {"when": UNKNOWN_CONDITION} if is_output else {"optional": True}
    return {"list": True} if kind == "dynamic" else {}
