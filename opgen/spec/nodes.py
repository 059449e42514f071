"""YAML as a tree whose nodes know their place."""

from __future__ import annotations

import re
from dataclasses import dataclass

from opgen.diagnostics import Span
from opgen.spec.source import Source, Written

_WORDS = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("null", "~", "")),
}
# Integers too long for any C type read as floats, which are cheap at any length.
_NUMBER = re.compile(
    r"[-+]?(?:(?P<decimal>[0-9]{1,40})|(?P<hex>0x[0-9a-fA-F]{1,40})|(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
)


@dataclass(slots=True)
class Scalar:
    text: str
    span: Span
    plain: bool = True  # neither quoted nor a block
    origin: Written | None = None

    @property
    def value(self) -> bool | int | float | str | None:
        """What the text means. Unlike in YAML 1.1, `on` and `no` are text and `1e-6` is a float."""
        text = self.text
        if not self.plain:
            return text
        if text in _WORDS:
            return _WORDS[text]
        if text[0] > "9" or not (number := _NUMBER.fullmatch(text)):
            return text
        return int(text) if number["decimal"] else int(text, 16) if number["hex"] else float(text)

    @property
    def source(self) -> Source:
        return Source(self.text, self.span, self.origin)

    def split(self, separator: str) -> list[Scalar]:
        """The words between separators, each with its own place where that is cheap to know."""
        words, start = [], 0
        for piece in self.text.split(separator):
            word = piece.strip()
            first = start + piece.index(word)
            words.append(Scalar(word, self.span if self.origin else self.source.locate(first, first + len(word))))
            start += len(piece) + len(separator)
        return words

    def is_cut_call(self) -> bool:
        """Whether this is the `f(a` that YAML makes of an unquoted `f(a, b)` between brackets."""
        return self.plain and "(" in self.text and self.text.count("(") > self.text.count(")")


@dataclass(slots=True)
class List:
    items: list[Node]
    span: Span


@dataclass(slots=True)
class Map:
    pairs: dict[str, tuple[Scalar, Node]]
    span: Span


@dataclass(slots=True)
class Broken:
    """Stands for a value whose fault has been reported already."""

    span: Span


Node = Scalar | List | Map | Broken


def is_null(node: Node) -> bool:
    return isinstance(node, Scalar) and node.value is None


def shown(text: str) -> str:
    """A user's text in quotes, short enough for a message."""
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def describe(node: Node) -> str:
    if not isinstance(node, Scalar):
        return "a list" if isinstance(node, List) else "a map"
    return "nothing" if node.value is None else shown(node.text)
