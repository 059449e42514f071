"""Writes a spec's data as YAML, laid out as a person would. The source's text stays text."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from opgen.importers.model import Keys, Unknown

_WIDTH = 120
_PLAIN = re.compile(r"[A-Za-z_][\w./|]*", re.ASCII)
_SENTENCE = re.compile(r"[A-Za-z][\w .,;()/'+-]*[\w.)]", re.ASCII)
# Other YAML readers take more words for booleans than opgen does.
_KEYWORDS = ("true", "false", "null", "yes", "no", "on", "off")
_SECTIONS = ("inputs", "attrs", "outputs", "dtypes", "checks", "examples")


def spec_text(document: Keys, notes: Sequence[str] = ()) -> str:
    lines = [
        line
        for note in notes
        for line in textwrap.wrap(_escaped(note), _WIDTH, initial_indent="# ", subsequent_indent="#   ")
    ]
    for key, value in document.items():
        if key == "summary" and _SENTENCE.fullmatch(value) and " " in value:
            lines.append(f"summary: {value}")
        elif key == "dtypes" and isinstance(value, dict):
            lines += ["dtypes:", *(line for socs, rows in value.items() for line in _block(socs, rows, "  "))]
        else:
            lines += _block(key, value, "") if key in _SECTIONS else _pair(key, value, "")
    return "\n".join(lines) + "\n"


def filled(value: Any) -> Any:
    """The data with a stand-in for each unknown."""
    if isinstance(value, dict):
        return {key: filled(each) for key, each in value.items()}
    if isinstance(value, list):
        return [filled(each) for each in value]
    return value.stand_in if isinstance(value, Unknown) else value


def unknowns(value: Any, place: str = "") -> list[str]:
    """The keys that hold a "?", such as `outputs.y.shape`."""
    if isinstance(value, dict):
        inner = (
            unknowns(each, place if place.count(".") == 2 else f"{place}.{key}".lstrip("."))
            for key, each in value.items()
        )
        return list(dict.fromkeys(found for each in inner for found in each))
    items = value if isinstance(value, list) else [value]
    return [place] if any(isinstance(each, Unknown) for each in items) else []


def _pair(key: str, value: Any, indent: str) -> Iterator[str]:
    line = f"{indent}{_flow(key)}: {_flow(value)}"
    if len(line) <= _WIDTH or not isinstance(value, dict | list):
        yield line
    elif isinstance(value, list):
        yield from _wrapped(f"{indent}{_flow(key)}: ", value)
    else:
        yield from _block(key, value, indent)


def _block(key: str, value: Any, indent: str) -> Iterator[str]:
    yield f"{indent}{_flow(key)}:"
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _pair(name, each, f"{indent}  ")
        return
    for item in value:
        if isinstance(item, list):
            yield from _wrapped(f"{indent}  - ", item)
        elif len(line := f"{indent}  - {_flow(item)}") <= _WIDTH:
            yield line
        else:
            first, *rest = (line for name, each in item.items() for line in _pair(name, each, f"{indent}    "))
            yield from (f"{indent}  - {first.lstrip()}", *rest)


def _wrapped(head: str, items: Sequence[Any]) -> Iterator[str]:
    line = f"{head}["
    for position, item in enumerate(map(_flow, items)):
        if position and len(line) + len(item) + 3 > _WIDTH:
            yield f"{line},"
            line = " " * (len(head) + 1) + item
        else:
            line += f", {item}" if position else item
    yield f"{line}]"


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if isinstance(value, Unknown):
        return '"?"'
    if not isinstance(value, str):
        return "null" if value is None else re.sub(r"(?<=e[+-])0", "", repr(value).lower())
    if _PLAIN.fullmatch(value) and value.lower() not in _KEYWORDS:
        return value
    return '"' + _escaped(value.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def _escaped(text: str) -> str:
    """Unlike text for a terminal, this keeps tabs, as escapes that YAML reads back."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)
