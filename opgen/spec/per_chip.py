"""Values that differ between chips: `{default: a, ascend910b|ascend950: b}`."""

from __future__ import annotations

from typing import Any

from opgen.cann.chips import CHIPS, find_chip
from opgen.spec.decode import Kind, Reader, Refused, each, one_or_more, options, then
from opgen.spec.nodes import Map, Node, Scalar, shown
from opgen.spec.scalars import any_case, word

_CHIP_PATTERN = any_case("|".join(f"{chip.name}|{chip.models}" for chip in CHIPS.values()))
_KEY_STARTS = ("defa", "910", "310", "950", *{name[:3] for name in CHIPS})
_KEY_SCHEMA = {"title": "chip key", "pattern": rf"^(default|(\s*({_CHIP_PATTERN})\s*(\||$))+)$"}
CHIP = Kind(
    word("chip", CHIPS, find_chip).read,
    {"title": "chip", "type": "string", "anyOf": [{"enum": list(CHIPS)}, {"pattern": f"^({_CHIP_PATTERN})$"}]},
)


def _listed_chip(node: Node, reader: Reader) -> str:
    chip: str = CHIP.read(node, reader)
    if chip not in reader.listed:
        hint = f"add it there, or choose from {', '.join(reader.listed)}"
        raise reader.refuse(node, "unlisted-chip", f"{chip} is not in the spec's 'socs'", hint)
    return chip


def _set_spec_chips(chips: tuple[str, ...], reader: Reader) -> tuple[str, ...]:
    reader.socs = reader.listed = tuple(dict.fromkeys(chips))  # two models may be of one family
    return reader.socs


def _set_entry_chips(chips: tuple[str, ...], reader: Reader) -> tuple[str, ...]:
    reader.socs = tuple(chip for chip in reader.socs if chip in chips)
    return reader.socs


SPEC_CHIPS = then(one_or_more("chips", CHIP), _set_spec_chips)
ENTRY_CHIPS = then(one_or_more("chips", Kind(_listed_chip, CHIP.schema)), _set_entry_chips)


def _is_chip_key(key: str) -> bool:
    """Also true of a misspelt chip, so that it is reported as one."""
    return key.lower().startswith(_KEY_STARTS)


def per_chip(kind: Kind, *, limit: bool = False, holds_map: bool = False) -> Kind:
    """One value, or a map of them by chip. A `limit` may leave chips out. With `holds_map` a value is a map too."""

    def read(node: Node, reader: Reader) -> dict[str, Any]:
        if not isinstance(node, Map) or ((holds_map or not node.pairs) and not any(map(_is_chip_key, node.pairs))):
            return dict.fromkeys(reader.socs, kind.read(node, reader))
        given: dict[str, Any] = {}
        claimed: set[str] = set()

        def claim(part: Scalar) -> str:
            if part.text != "default" and not find_chip(part.text):
                hint = options(part.text, ("default", *reader.listed))
                raise reader.refuse(part, "unknown-chip", f"{shown(part.text)} is not a known chip", hint)
            chip = part.text if part.text == "default" else _listed_chip(part, reader)
            if chip in claimed:
                raise reader.refuse(part, "repeated-key", f"{chip} is given a value twice", "keep one")
            claimed.add(chip)
            return chip

        def read_pair(pair: tuple[Scalar, Node]) -> None:
            parts = pair[0].split("|")
            chips = each(parts, claim, droppable=True)
            given.update(dict.fromkeys(chips, kind.read(pair[1], reader)))
            if len(chips) < len(parts):
                raise Refused

        each(node.pairs.values(), read_pair)
        if "default" in given:
            return {chip: given.get(chip, given["default"]) for chip in reader.socs}
        missing = [chip for chip in reader.socs if chip not in given]
        if missing and not limit:
            message = f"no value is given for {', '.join(missing)}"
            raise reader.refuse(node, "missing-chip", message, "add one, or a 'default'")
        return {chip: given[chip] for chip in reader.socs if chip in given}

    by_chip = {"type": "object", "minProperties": 1, "propertyNames": _KEY_SCHEMA, "additionalProperties": kind.schema}
    return Kind(read, {"anyOf": [kind.schema, by_chip]})
