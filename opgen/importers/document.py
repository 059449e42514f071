"""Arranges a signature as the data of a short spec."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from opgen.cann.chips import CHIPS
from opgen.importers.choices import Choice, Table, choose, is_determined
from opgen.importers.model import NO_CHIP, Keys, Signature, Unknown

DTYPE, FORMAT = 0, 1
_KEY_ORDER = ("list", "optional", "when", "dtype", "format", "rank", "shape", "flags", "doc")
ANY_CHIP = "ascend910b"


def document(signature: Signature) -> Keys:
    socs = [soc for soc in CHIPS if soc in signature.rows]
    rows = _Rows(signature, socs or [NO_CHIP])
    tensors = [*signature.inputs.values(), *signature.outputs.values()]
    described = [own | rows.keys_of(position) for position, own in enumerate(tensors)]
    ordered = [{key: keys[key] for key in _KEY_ORDER if key in keys} for keys in described]
    parts: Keys = {
        "op": signature.op,
        "summary": signature.summary,
        "socs": socs or [Unknown(ANY_CHIP)],
        "inputs": dict(zip(signature.inputs, ordered, strict=False)),
        "attrs": signature.attrs,
        "outputs": dict(zip(signature.outputs, ordered[len(signature.inputs) :], strict=True)),
        **signature.rules,
        "dtypes": rows.table(),
        "config": _per_chip({soc: signature.config.get(soc, {}) for soc in socs}),
        "examples": signature.examples,
    }
    return {key: value for key, value in parts.items() if value}


def _per_chip(values: Mapping[str, Any]) -> Any:
    groups: list[tuple[Any, list[str]]] = []
    for value in values.values():
        if all(value != seen for seen, _ in groups):
            groups.append((value, [soc for soc, each in values.items() if each == value]))
    if len(groups) <= 1:
        return groups[0][0] if groups else None
    groups.sort(key=lambda group: -len(group[1]))
    by_key = {"|".join(socs): value for value, socs in groups[1:]}
    (value, socs), (_, runner_up) = groups[:2]
    return {"default" if len(socs) > len(runner_up) else "|".join(socs): value} | by_key


class _Rows:
    """Each row is laid out as all dtypes and then all formats, so that formats may be lists beside a dtype table."""

    def __init__(self, signature: Signature, socs: list[str]) -> None:
        self._signature = signature
        self._names = signature.tensors
        self._count = len(self._names)
        self._tables: dict[str, Table] = {
            soc: [tuple(cell[fact] for fact in (DTYPE, FORMAT) for cell in row) for row in signature.rows[soc]]
            for soc in socs
        }
        self._formats = self._choices(FORMAT)
        self._dtypes = self._choices(DTYPE) if self._formats else []

    def keys_of(self, position: int) -> Keys:
        keys: Keys = {}
        name, inherits = self._names[position], self._inherits(position)
        undecided = self._is_undecided(position)
        if self._dtypes and not inherits:
            keys["dtype"] = self._written(self._dtypes[position], DTYPE, undecided)
        elif undecided:
            keys["dtype"] = Unknown(next(iter(self._tables.values()))[0][position])
        if self._formats and not inherits:
            keys["format"] = self._written(self._formats[position], FORMAT, False)
        if keys.get("format") == "ND" and self._names.index(name) == position:
            del keys["format"]
        return keys

    def table(self) -> Any:
        if self._dtypes or not self._names:
            return None
        columns = [self._names.index(name) for name in dict.fromkeys(self._names)]

        def cell(row: tuple[str, ...], position: int) -> str:
            format = row[self._count + position]
            return row[position] if self._formats or format == "ND" else f"{row[position]}/{format}"

        return _per_chip(
            {
                soc: [list(row) for row in dict.fromkeys(tuple(cell(row, i) for i in columns) for row in table)]
                for soc, table in self._tables.items()
            }
        )

    def _choices(self, fact: int) -> list[dict[str, Choice]]:
        """For each tensor; empty unless all have one."""
        start = fact * self._count
        found = []
        for position in range(self._count):
            choice = choose(self._tables, start + position, [start + each for each in self._sources(position)])
            if choice is None:
                return []
            found.append(choice)
        return found

    def _sources(self, position: int) -> list[int]:
        """The inputs to tie to, those that are always there first. An output cannot follow one that may be absent."""
        inputs = list(self._signature.inputs.values())
        earlier = range(min(position, len(inputs)))
        present = [each for each in earlier if not inputs[each].get("optional")]
        if position < len(inputs):
            return present + [each for each in earlier if each not in present]
        own = self._names.index(self._names[position])
        outputs = [each for each in range(len(inputs), position) if self._names.index(self._names[each]) == each]
        return list(dict.fromkeys([own] * (own < position) + present + outputs))

    def _inherits(self, position: int) -> bool:
        """Whether this is an in-place output with the dtypes and formats of its input."""
        own = self._names.index(self._names[position])
        pairs = ((own, position), (self._count + own, self._count + position))
        rows = (row for table in self._tables.values() for row in table)
        return own < position and all(row[a] == row[b] for row in rows for a, b in pairs)

    def _is_undecided(self, position: int) -> bool:
        """Whether the inputs leave an output several dtypes, so that the rows do not say which is inferred."""
        inputs = len(self._signature.inputs)
        return position >= inputs and not all(is_determined(each, position, inputs) for each in self._tables.values())

    def _written(self, choices: Mapping[str, Choice], fact: int, undecided: bool) -> Any:
        def spelled(choice: Choice) -> Any:
            words = [*(self._names[tie - fact * self._count] for tie in choice.ties), *choice.values]
            if len(words) == 1:
                return words[0]
            return [Unknown(words[0]), *words] if undecided else words

        return _per_chip({soc: spelled(choice) for soc, choice in choices.items()})
