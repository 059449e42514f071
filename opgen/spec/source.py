"""Text from a spec that still knows where it was written."""

from __future__ import annotations

from dataclasses import dataclass, field

from opgen.diagnostics import Span


@dataclass(frozen=True, slots=True)
class Source:
    """An expression, a message or a name. A YAML number, boolean or list is given as the expression it stands for."""

    text: str
    span: Span = field(compare=False)

    def locate(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the file."""
        return self.span._replace(column=self.span.column + start, length=max(1, end - start))
