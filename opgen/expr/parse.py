"""Expression text to Python's syntax tree, which is only ever read and never executed."""

from __future__ import annotations

import ast
import re
import unicodedata
import warnings
from typing import Protocol

from opgen.diagnostics import Span, SpecError, fault

MAX_LENGTH = 4000
MAX_DEPTH = 60

_TOO_BIG = "move parts of it into `let`"
_STRING = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_STRING_OR_HASH = re.compile(f"{_STRING}|(#)")
_STRING_OR_SPACE = re.compile(r"""('(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*")|\s""")
_PLACEHOLDER = rf"""\{{(?:{_STRING}|[^{{}}'"])*\}}"""
_MESSAGE_PART = re.compile(r"\{\{|\}\}|(" + _PLACEHOLDER + r"|\{[^{}]*\})|[{}]|[^{}]+")
_FOREIGN_SPELLINGS = {"&&": "and", "||": "or", "?": "a if condition else b", "!": "not", "=": "=="}
_FOREIGN_SPELLINGS |= {"≥": ">=", "≤": "<=", "≠": "!=", "×": "*", "÷": "//", "−": "-"}
_FOREIGN = re.compile(r"[≥≤≠×÷−]|&&|\|\||\?|!(?!=)|(?<![=!<>])=(?!=)")


class Located(Protocol):
    @property
    def text(self) -> str: ...

    def locate(self, start: int, end: int) -> Span: ...


class Parsed:
    """A syntax tree, and the way back from each node to its place in the spec."""

    def __init__(self, source: Located, start: int = 0, end: int | None = None) -> None:
        written = source.text[start:end]
        _check_length("expression", written, source, start, _TOO_BIG)
        self._source = source
        self._text = _STRING_OR_SPACE.sub(lambda found: found[1] or " ", written.strip())
        self._start = start + len(written) - len(written.lstrip())
        self.tree = self._parse()

    def span(self, node: ast.expr) -> Span:
        encoded = self._text.encode()  # Python counts columns in bytes
        return self._locate(len(encoded[: node.col_offset].decode()), len(encoded[: node.end_col_offset].decode()))

    def error(self, node: ast.expr, id: str, message: str, hint: str = "") -> SpecError:
        return fault(self.span(node), id, message, hint)

    def _locate(self, start: int, end: int) -> Span:
        return self._source.locate(self._start + start, self._start + end)

    def _parse(self) -> ast.expr:
        text = self._text
        if not text:
            raise fault(self._locate(0, 1), "syntax", "the expression is empty")
        if text == "?":
            raise fault(self._locate(0, 1), "unfinished", "this is still to be filled in", "replace the ?")
        for found in _STRING_OR_HASH.finditer(text):
            if found[1]:
                hint = "put the comment outside the expression"
                raise fault(self._locate(*found.span()), "syntax", "an expression cannot hold a comment", hint)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                tree = ast.parse(text, mode="eval").body
            if _depth(tree) <= MAX_DEPTH:
                return tree
        except (SyntaxError, ValueError) as error:
            raise self._syntax_error(error) from None
        except (RecursionError, MemoryError):
            pass
        raise fault(self._locate(0, 1), "limit", f"the expression is nested more than {MAX_DEPTH} deep", _TOO_BIG)

    def _syntax_error(self, error: SyntaxError | ValueError) -> SpecError:
        outside_strings = _STRING_OR_HASH.sub(lambda found: " " * len(found[0]), self._text)
        for at, character in enumerate(outside_strings):
            plain = unicodedata.normalize("NFKC", character)
            if not character.isascii() and plain.isascii() and not plain.isalnum():
                message = f"'{character}' is a full-width character"
                return fault(self._locate(at, at + 1), "syntax", message, f"write '{plain}'")
        if found := _FOREIGN.search(outside_strings):
            message = f"'{found[0]}' is not an operator here"
            return fault(self._locate(*found.span()), "syntax", message, f"write `{_FOREIGN_SPELLINGS[found[0]]}`")
        # Python's own wording changes from version to version, so only its position is used.
        offset = getattr(error, "offset", None) or len(self._text)
        at = min(offset, len(self._text)) - 1
        unclosed = sum(map(outside_strings.count, "([")) != sum(map(outside_strings.count, ")]"))
        hint = "a bracket has no partner" if unclosed else "expressions are written as in Python"
        return fault(self._locate(at, at + 1), "syntax", "this is not a valid expression", hint)


def _check_length(what: str, text: str, source: Located, start: int, hint: str) -> None:
    if len(text) > MAX_LENGTH:
        message = f"the {what} has {len(text):,} characters, but at most {MAX_LENGTH:,} are supported"
        raise fault(source.locate(start, start + 1), "limit", message, hint)


def _depth(tree: ast.AST) -> int:
    depth, level = 0, [tree]
    while level:
        depth += 1
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    return depth


def split_message(source: Located) -> list[str | Parsed]:
    """The text of a message and its `{expressions}`. `{{` and `}}` are literal braces."""
    parts: list[str | Parsed] = []
    _check_length("message", source.text, source, 0, "shorten it")
    for found in _MESSAGE_PART.finditer(source.text):
        if found[1]:
            parts.append(Parsed(source, found.start() + 1, found.end() - 1))
        elif found[0] in ("{", "}"):
            hint = f"write '{found[0] * 2}' for the character itself"
            raise fault(source.locate(*found.span()), "syntax", f"'{found[0]}' has no partner", hint)
        else:
            parts.append(found[0][0] if found[0] in ("{{", "}}") else found[0])
    return parts
