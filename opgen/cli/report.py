"""Diagnostics as text for people, as JSON, or as GitHub annotations."""

from __future__ import annotations

import json
import os
import sys
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from typing import TextIO

from opgen.diagnostics import Diagnostic, printable
from opgen.spec.source import file_lines, read_file

_CONTEXT = 120  # characters shown on each side of a fault's start


def format_diagnostics(
    diagnostics: Iterable[Diagnostic], style: str, read: Callable[[str], bytes] | None = None
) -> str:
    """The report, with no final newline. `read` gives the bytes of a span's path; by default, from the disk."""
    if style == "json":
        found = [
            {**item.span._asdict(), "id": item.id, "message": item.message, "hint": item.hint} for item in diagnostics
        ]
        return json.dumps({"diagnostics": found})
    if style == "github":
        return "\n".join(map(_annotation, diagnostics))

    @cache
    def lines(path: str) -> tuple[str, ...]:
        try:
            return file_lines((read or read_file)(path))
        except OSError:
            return ()

    colour = wants_colour(sys.stdout, sys.stderr)
    return "\n".join(_text(item, lines(item.span.path), colour) for item in diagnostics)


def wants_colour(*streams: TextIO) -> bool:
    return (
        all(each.isatty() for each in streams) and os.environ.get("TERM") != "dumb" and not os.environ.get("NO_COLOR")
    )


def _text(diagnostic: Diagnostic, lines: tuple[str, ...], colour: bool) -> str:
    def paint(text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if colour else text

    span, id, message, hint = diagnostic
    place = paint(printable(f"{span.path}:{span.line}:{span.column}:"), "1")
    head = f"{place} {paint(f'error[{id}]:', '1;31')} {printable(message)}"
    line = lines[span.line - 1] if 0 < span.line <= len(lines) else ""
    if not line.strip():
        return f"{head}\n  {printable(hint)}" if hint else head
    start = span.column - 1
    first, last = max(0, start - _CONTEXT), start + _CONTEXT
    before = ("..." if first else "") + printable(line[first:start])
    rest = printable(line[start:last]) + ("..." if len(line) > last else "")
    carets = "^" * max(1, _width(printable(line[start : min(last, start + span.length)])))
    return f"{head}\n{before}{rest}\n{' ' * _width(before)}{paint(carets, '1;31')} {printable(hint)}".rstrip(" ")


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.category(character) in ("Mn", "Me") else 1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
    )


def _annotation(diagnostic: Diagnostic) -> str:
    span, id, message, hint = diagnostic
    properties = {
        "file": span.path,
        "line": span.line,
        "col": span.column,
        "endColumn": span.column + span.length - 1,
        "title": id,
    }
    listed = ",".join(
        f"{name}={_escape(str(value)).replace(':', '%3A').replace(',', '%2C')}" for name, value in properties.items()
    )
    return f"::error {listed}::{_escape(message)}" + (f"%0A{_escape(hint)}" if hint else "")


def _escape(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
