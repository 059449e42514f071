"""Text from a spec that still knows where it was written."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from opgen.diagnostics import Span
from opgen.spec.limits import MAX_FILE_BYTES

# One written character of a scalar, by its quotes.
_CHARACTER = {'"': r"\\(?:x\w{2}|u\w{4}|U\w{8}|.|$)|.", "'": "''|."}


def read_file(path: str | os.PathLike[str]) -> bytes:
    """A YAML file's bytes; of one past the size limit, just enough for the loader to refuse it."""
    with open(path, "rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def file_text(data: bytes) -> str:
    """A file as text, for showing and locating. YAML's encodings are JSON's."""
    from json import detect_encoding

    return data.decode(detect_encoding(data), "replace")


@lru_cache(maxsize=4)
def file_lines(data: bytes) -> tuple[str, ...]:
    """The lines of a file, broken where YAML breaks them."""
    return tuple(re.split("\r\n|[\r\n\x85\u2028\u2029]", file_text(data)))


class Written(NamedTuple):
    """A scalar whose text differs from what the file shows, through escapes or folding. Positions count from 0."""

    data: bytes
    line: int
    column: int
    end_line: int
    end_column: int
    style: str  # its quote or block indicator, if any

    def marks(self) -> Iterator[tuple[int, int, int]]:
        """The line, start and end of each character that is not white space, which is all that folding changes."""
        lines = list(file_lines(self.data)[self.line : self.end_line + 1])
        quoted = self.style in _CHARACTER
        if len(lines) > self.end_line - self.line:
            lines[-1] = lines[-1][: self.end_column - quoted]
        pattern = re.compile(_CHARACTER.get(self.style, "."))
        opened = False
        for number, line in enumerate(lines, self.line):
            start = self.column if number == self.line else 0
            if not opened:
                before = re.compile(r"\s*(&\S+\s*)?(#.*)?").match(line, start)
                start = before.end() if before else start
                if start == len(line):
                    continue
                opened = True
                start = len(line) if self.style in ("|", ">") else start + quoted
            for match in pattern.finditer(line, start):
                if not self._is_blank(match[0]):
                    yield number, match.start(), match.end()

    def _is_blank(self, written: str) -> bool:
        if self.style != '"' or written[0] != "\\":
            return written.isspace()
        if len(written) > 2:
            return chr(int(written[2:], 16)).isspace()
        return written[1:] in "tnvfr \tN_LP"


class Joined(NamedTuple):
    """A YAML list as an expression: each item with its offset in the text."""

    items: tuple[tuple[int, Source], ...]


@dataclass(frozen=True, slots=True)
class Source:
    """An expression, a message or a name. A YAML number, boolean or list is given as the expression it stands for."""

    text: str
    span: Span = field(compare=False)
    origin: Written | Joined | None = field(default=None, compare=False, repr=False)  # None: `text` stands at `span`

    def locate(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the file; the part on its first line, if it runs over several."""
        if self.origin is None:
            return self.span._replace(column=self.span.column + start, length=max(1, end - start))
        if isinstance(self.origin, Joined):
            for offset, item in self.origin.items:
                if offset <= start <= offset + len(item.text):
                    return item.locate(start - offset, min(end - offset, len(item.text)))
            return self.span
        marks = list(self.origin.marks())
        if not marks:
            return self.span
        first, stop = (len("".join(self.text[:offset].split())) for offset in (start, end))
        if first >= len(marks):
            return Span(self.span.path, marks[-1][0] + 1, marks[-1][2] + 1)
        line, column, end_column = marks[first]
        end_column = max((mark[2] for mark in marks[first:stop] if mark[0] == line), default=end_column)
        return Span(self.span.path, line + 1, column + 1, end_column - column)


def restated(text: str, span: Span) -> Source:
    """Text that opgen wrote for the key at `span`. Every part of it is located there, as none is in the file."""
    return Source(text, span, Joined(()))
