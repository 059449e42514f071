"""Errors in what a user gave us. All of them end a command with exit status 2."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple


class Span(NamedTuple):
    """A run of characters on one line of a file. Lines and columns count from 1."""

    path: str
    line: int
    column: int
    length: int = 1


class Diagnostic(NamedTuple):
    span: Span
    id: str
    message: str
    hint: str = ""


class UsageError(Exception):
    """A fault with no position in a file, such as a missing compiler. Its text says what to do."""


class SpecError(Exception):
    """One or more faults at known positions."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = sorted(set(diagnostics))
        super().__init__(self.diagnostics)


def fault(span: Span, id: str, message: str, hint: str = "") -> SpecError:
    return SpecError([Diagnostic(span, id, message, hint)])


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint that names the closest known word, or "" if none is close."""
    from difflib import get_close_matches

    by_lower_case = {name.lower(): name for name in known}
    close = get_close_matches(word.lower(), by_lower_case, n=1)
    return f"did you mean '{by_lower_case[close[0]]}'?" if close else ""


def printable(text: str) -> str:
    """Text that cannot steer a terminal: control and direction characters are written as escapes."""
    if text.isprintable():
        return text
    return "".join(
        character if character.isprintable() or unicodedata.category(character) == "Zs" else ascii(character)[1:-1]
        for character in text.replace("\t", "    ")
    )
