"""The compiler as a render sees it. Importing this module is most of the cost of a small render."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from opgen.cases.sample import sample_case
from opgen.codegen import Generator
from opgen.lower.library import Library
from opgen.output.generate import Generated
from opgen.settings import Settings


class SpecCompiler:
    def __init__(self, specs: Sequence[Path], settings: Settings) -> None:
        self._library = Library(specs)
        self._generator = Generator(settings, partial(sample_case, launched=self._library.launched))

    def operator(self, spec: Path) -> Generated:
        operator = self._library.operator(spec)
        return Generated(self._generator.operator_files(operator), operator.exports, operator.depends_on)

    def support(self) -> Generated:
        return Generated(self._generator.support_files())
