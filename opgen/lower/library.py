"""The specs of one project, lowered on demand."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from opgen.diagnostics import Diagnostic, Span, SpecError, fault
from opgen.ir.operator import Operator
from opgen.lower.entries import lower_entries
from opgen.lower.operator import Core, lower_operator
from opgen.spec.clashes import clashes
from opgen.spec.discover import find_specs, specs_near
from opgen.spec.load import load_partial
from opgen.spec.names import snake_case
from opgen.spec.source import file_text, read_file

_OP_KEY = r"""["']?op["']?[ \t]*:\s*["']?(\w+)"""
_OP_AT_MARGIN = re.compile(f"^{_OP_KEY}", re.MULTILINE)
_OP_ANYWHERE = re.compile(rf"(?:^|[{{,])[ \t]*{_OP_KEY}", re.MULTILINE)  # in an indented file, or one in JSON


class Library:
    """An entry may launch any operator of `paths`, or of a spec in their neighbourhood."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths = list(paths)
        self._cores: dict[Path, Core | SpecError] = {}
        self._load_errors: dict[Path, list[Diagnostic]] = {}
        self._operators: dict[Path, Operator] = {}
        self._by_name: dict[str, Path] | None = None

    def read(self, path: Path) -> bytes:
        return read_file(path)

    def operator(self, path: Path) -> Operator:
        """Raises SpecError with every error of this spec."""
        if path not in self._operators:
            self._operators[path] = self._lower(path)
        return self._operators[path]

    def operators(self) -> list[Operator]:
        """Those of `paths`. Raises SpecError with every error of them all."""
        lowered: dict[Path, Operator] = {}
        errors: list[Diagnostic] = []
        for path in self.paths:
            try:
                lowered[path] = self.operator(path)
            except SpecError as error:
                errors += error.diagnostics
        if errors := errors + clashes({path: each.exports for path, each in lowered.items()}):
            raise SpecError(errors)
        return list(lowered.values())

    def launched(self, name: str) -> Operator:
        """An operator that a lowered entry calls, without its own entries."""
        path = self.path_of(name)
        assert path is not None, name
        return self._core(path).operator

    def _lower(self, path: Path) -> Operator:
        errors: list[Diagnostic] = []
        try:
            core = self._core(path)
            entries, consulted = lower_entries(core, self._find)
        except SpecError as error:
            errors = error.diagnostics
        except RecursionError:
            errors = fault(Span(str(path), 1, 1), "limit", "the spec's expressions are nested too deeply").diagnostics
        if errors := errors + self._load_errors.get(path, []):
            raise SpecError(errors)
        others = {found for name in consulted - {core.operator.name} if (found := self.path_of(name))}
        return replace(core.operator, entries=entries, depends_on=tuple(sorted(others)))

    def _core(self, path: Path) -> Core:
        if path not in self._cores:
            spec, self._load_errors[path] = load_partial(str(path), self.read(path))
            try:
                self._cores[path] = lower_operator(spec) if spec else SpecError(self._load_errors[path])
            except SpecError as error:
                self._cores[path] = error
        if isinstance(core := self._cores[path], SpecError):
            raise core
        return core

    def _find(self, name: str) -> Operator | None:
        path = self.path_of(name)
        if path and self._core(path) and self._load_errors[path]:
            raise SpecError(self._load_errors[path])
        return self._core(path).operator if path else None

    def path_of(self, name: str) -> Path | None:
        """Tries the file named after the operator before reading them all."""
        if self._by_name is None:
            stem = snake_case(name)
            for path in (each for each in self.paths if each.stem == stem):
                if name in self.names_in(path):
                    return path
            self._by_name = {}
            for path in self.candidates():
                for found in self.names_in(path)[:1]:
                    self._by_name.setdefault(found, path)
        return self._by_name.get(name)

    def names_in(self, path: Path) -> list[str]:
        text = file_text(self.read(path))
        return _OP_AT_MARGIN.findall(text) or _OP_ANYWHERE.findall(text)

    def candidates(self) -> Iterator[Path]:
        yield from self.paths
        own = set(self.paths)
        near = map(Path, specs_near(dict.fromkeys(path.parent for path in self.paths)))
        yield from (each for each in near if each not in own and each.is_file())


def load_library(arguments: Sequence[str]) -> Library:
    """The library of a command's SPECS."""
    return Library(find_specs(arguments))
