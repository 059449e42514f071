"""The in-place twin of an entry, in which one param, `selfRef`, is both an input and the output."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import fields, is_dataclass, replace
from typing import Any

from opgen.cann.dtypes import find_dtype
from opgen.diagnostics import fault
from opgen.lower.renaming import Renaming
from opgen.lower.scope import spelled
from opgen.spec.model import Check, Entry, Param, PerChip, Tensor
from opgen.spec.source import Source, restated

SELF_REF = "selfRef"


def in_place_twin(entry: Entry) -> Entry:
    """The entry with both params renamed. The output's param stays, to carry its rules."""
    assert entry.inplace is not None
    outputs = [param for param in entry.params if param.out]
    source = next(param for param in entry.params if param.name == entry.inplace.param.text)
    if len(outputs) != 1 or not isinstance(source.own, Tensor) or bool(source.own.list) != bool(outputs[0].own.list):
        message = "`inplace` needs an entry with one output, and names an input of the same kind"
        raise fault(entry.inplace.param.span, "inplace", message)
    merged = {source.name, outputs[0].name}
    if SELF_REF in {*(param.name for param in entry.params), *(let.name for let in entry.lets)} - merged:
        raise fault(entry.inplace.param.span, "inplace", f"the in-place entry needs the name '{SELF_REF}' for itself")
    renaming = Renaming({*map(spelled, merged)}, dict.fromkeys(map(spelled, merged), SELF_REF))

    def renamed(value: Any) -> Any:
        if isinstance(value, Source):
            return restated(SELF_REF, value.span) if value.text.strip() in merged else renaming.source(value)
        if isinstance(value, Check):
            message = value.message and renaming.message(value.message)
            return replace(value, require=renamed(value.require), when=renamed(value.when), message=message)
        if isinstance(value, Param):
            ctype = entry.inplace.ctype if entry.inplace and value.name == source.name else value.ctype
            if value.name in merged:  # it is written, so it cannot be null
                value = replace(value, own=replace(value.own, optional=False), given=value.given | {"optional"})
            return replace(value, own=renamed(value.own), ctype=ctype)
        if is_dataclass(value) and not isinstance(value, type):
            changed = {each.name: renamed(getattr(value, each.name)) for each in fields(value) if each.name != "span"}
            return replace(value, **changed | ({"name": SELF_REF} if changed.get("name") in merged else {}))
        if isinstance(value, dict):
            return {key: renamed(each) for key, each in value.items()}
        return tuple(map(renamed, value)) if isinstance(value, tuple) else value

    twin: Entry = renamed(replace(entry, inplace=None))
    return replace(twin, name=f"Inplace{entry.name}")


def sharing_choices(read: Tensor, written: Tensor, names: Collection[str]) -> tuple[Tensor, Tensor]:
    """`selfRef` as an input and as an output, with the dtypes and formats that suit both, so that one rule has them.

    `names` are the entry's own, which hide those of dtypes.
    """
    if _always_tied(written.format):
        written = replace(written, format=read.format)
    if _always_tied(written.dtype):
        return read, replace(written, dtype=read.dtype)
    listed = (each.text for choices in (*read.dtype.values(), *written.dtype.values()) for each in choices)
    if not (read.dtype and written.dtype and all(text not in names and find_dtype(text) for text in listed)):
        return read, written
    common = {}
    for soc, choices in read.dtype.items():
        storable = {find_dtype(each.text) for each in written.dtype[soc]}
        common[soc] = tuple(each for each in choices if find_dtype(each.text) in storable)
        if not common[soc]:
            message = f"this input and the output have no dtype in common on {soc}, so they cannot be one tensor"
            raise fault(read.span, "inplace", message)
    return replace(read, dtype=common), replace(written, dtype=common)


def _always_tied(choices: PerChip[tuple[Source, ...]]) -> bool:
    return bool(choices) and all(any(each.text == SELF_REF for each in own) for own in choices.values())
