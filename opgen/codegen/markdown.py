"""Spelling things in Markdown. Text from a spec stays text."""

from __future__ import annotations

import re
from collections.abc import Iterable


def _printable(words: str) -> str:
    return words if words.isprintable() else "".join(c if c.isprintable() else " " for c in words)


def _escaped(words: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|~$&#{}]", r"\\\g<0>", re.sub(" +", " ", _printable(words)))


def text(words: str) -> str:
    """For a paragraph or a table cell."""
    return re.sub(r"^(\d*)([-+=.):])", r"\1\\\2", _escaped(words).strip())  # these would start a list or a rule


def code(source: str) -> str:
    source = _printable(source).strip()
    fence = "`" * (max(map(len, re.findall("`+", source)), default=0) + 1)
    return f"{fence} {source} {fence}" if len(fence) > 1 else f"`{source}`"


def in_cell(span: str) -> str:
    """A code span for a table, where a bar would end the cell even there."""
    return span.replace("|", "\\|")


def sentence(parts: Iterable[tuple[str, bool]]) -> str:
    """Text and code, told apart by the flag, for the middle of a paragraph."""
    written = ""
    for part, is_code in parts:
        # Backticks that touch would make one fence.
        written += " " * written.endswith("`") + code(part) if is_code else _escaped(part)
    return written.strip()
