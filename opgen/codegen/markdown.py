"""Spelling things in Markdown. Text from a spec stays text."""

from __future__ import annotations

import re


def _one_line(words: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in words).split())


def text(words: str) -> str:
    """For a paragraph or a table cell."""
    escaped = re.sub(r"[\\`*_\[\]<>|~$&#{}]", r"\\\g<0>", _one_line(words))
    return re.sub(r"^(\d*)([-+=.):])", r"\1\\\2", escaped)  # these would start a list or underline a heading


def code(source: str) -> str:
    """For a paragraph. A table cell needs `cell_code`."""
    source = _one_line(source)
    fence = "`" * (max(map(len, re.findall("`+", source)), default=0) + 1)
    return f"{fence} {source} {fence}" if len(fence) > 1 else f"`{source}`"


def cell_code(source: str) -> str:
    return code(source).replace("|", "\\|")
