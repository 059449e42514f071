"""Works out what each spec's files should be, compiling only those that the cache cannot vouch for."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cache as memoize
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from opgen.diagnostics import Diagnostic, Span, SpecError, UsageError
from opgen.output.cache import Cache, Entry, Export, Inputs
from opgen.output.formatter import Formatter
from opgen.output.manifest import SUPPORT, manifest_path
from opgen.output.starter import has_build_file, is_starter
from opgen.output.tree import Tree
from opgen.spec.clashes import clashes

if TYPE_CHECKING:
    from opgen.output.generate import Compiler
    from opgen.settings import Settings

Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]
"""Given a number of steps, a context with a function to call after each."""


class Unit(NamedTuple):
    """What one manifest should cover: the files of a spec, or the support files."""

    owner: str
    spec: Path | None
    recorded_spec: list[str]
    exports: list[Export]
    files: dict[str, str]
    texts: dict[str, bytes]
    """The contents of at least those files that differ on the disk."""


class Builder:
    def __init__(self, settings: Settings, tree: Tree, formatter: Formatter, cache: Cache) -> None:
        self._settings = settings
        self._tree = tree
        self._formatter = formatter
        self._cache = cache
        self._texts: dict[str, dict[str, bytes]] = {}
        self._from_output = memoize(lambda folder: _path_from_output(folder, tree.folder))

    @property
    def compiled_any(self) -> bool:
        return bool(self._texts)

    def build(self, specs: Sequence[Path], compiler: Callable[[], Compiler], progress: Progress) -> list[Unit]:
        """Raises SpecError with every error of the run."""
        working_folder = os.getcwd()
        by_key: dict[str, Path | None] = {"": None} if specs else {}
        by_key.update((os.path.normpath(os.path.join(working_folder, spec)), spec) for spec in specs)
        inputs = self._snapshot(by_key)
        stale = {key: spec for key, spec in by_key.items() if not self._is_current(key, inputs)}
        errors = []
        if stale:
            inputs.neighbourhood()  # the snapshot must be older than anything the compiler reads
            errors = self._compile(stale, inputs, compiler, progress)
            self._distrust_changed(stale, self._snapshot(by_key))
        units = [self._unit(key, spec) for key, spec in by_key.items() if key not in stale or key in self._texts]
        errors += _clashes(units)
        if errors:
            raise SpecError(errors)
        return units

    def _snapshot(self, by_key: dict[str, Path | None]) -> Inputs:
        return Inputs([key for key in by_key if key], self._settings, self._settings.templates)

    def _is_current(self, key: str, inputs: Inputs) -> bool:
        if key not in self._cache.entries:
            return False
        signature, depends_on, _, files = self._cache.entries[key]
        if signature != inputs.signature(key, depends_on):
            return False
        others = files.keys() - self._intact_files(key).keys()
        return all(is_starter(path, files) and has_build_file(self._tree, path) for path in others)

    def _compile(
        self, stale: dict[str, Path | None], inputs: Inputs, compiler: Callable[[], Compiler], progress: Progress
    ) -> list[Diagnostic]:
        from opgen.output.generate import Job, generate

        keys = {spec: key for key, spec in stale.items()}
        jobs = [Job(spec, self._intact_files(key)) for key, spec in stale.items()]
        errors: list[Diagnostic] = []
        with progress(len(jobs)) as advance:
            for result in generate(jobs, compiler(), self._formatter):
                advance()
                errors += result.errors
                if not result.errors:
                    key = keys[result.spec]
                    depends_on = [os.path.abspath(path) for path in result.depends_on]
                    exports = [(name, span.line, span.column, span.length) for name, span in result.exports]
                    entry: Entry = (inputs.signature(key, depends_on), depends_on, exports, result.files)
                    self._cache.entries[key] = entry
                    self._texts[key] = result.texts
        return errors

    def _intact_files(self, key: str) -> dict[str, tuple[str, str]]:
        files = self._cache.entries[key][3] if key in self._cache.entries else {}
        return {path: digests for path, digests in files.items() if self._tree.digest(path) == digests[1]}

    def _distrust_changed(self, compiled: dict[str, Path | None], now: Inputs) -> None:
        """If an input was saved during the run, nobody knows which version the compiler read."""
        for key in compiled.keys() & self._texts.keys():
            signature, depends_on, exports, files = self._cache.entries[key]
            if signature != now.signature(key, depends_on):
                self._cache.entries[key] = ("", depends_on, exports, files)

    def _unit(self, key: str, spec: Path | None) -> Unit:
        _, _, exports, files = self._cache.entries[key]
        digests = {path: pair[1] for path, pair in files.items()}
        if spec is None:
            return Unit(SUPPORT, None, [], exports, digests, self._texts.get(key, {}))
        folder, _, name = key.rpartition("/")
        recorded = self._from_output(folder or "/") + name
        if "\n" in recorded or "\r" in recorded:
            raise UsageError(f"the path {str(spec)!r} holds a line break; rename it")
        return Unit(name.rpartition(".")[0] or name, spec, [recorded], exports, digests, self._texts.get(key, {}))


def anchor(output: Path) -> str:
    """Where recorded paths start from. The output folder may be a link, whose target differs by machine."""
    return os.path.join(os.path.realpath(output.parent), output.name)


def _path_from_output(folder: str, output: Path) -> str:
    return os.path.relpath(os.path.realpath(folder), anchor(output)) + "/"


def _clashes(units: Sequence[Unit]) -> list[Diagnostic]:
    exported = [export[0] for unit in units for export in unit.exports]
    names = [*exported, *(path for unit in units for path in unit.files), *(unit.owner + "\n" for unit in units)]
    if len(set("\0".join(names).casefold().split("\0"))) >= len(names):  # the usual case, and far quicker to see
        return []
    exports = {
        unit.spec: [(name, Span(str(unit.spec), line, column, length)) for name, line, column, length in unit.exports]
        for unit in units
        if unit.spec
    }
    reserved = [
        Diagnostic(Span(str(unit.spec), 1, 1), "duplicate", f"{SUPPORT} is opgen's own folder", "rename the file")
        for unit in units
        if unit.spec and unit.owner.casefold() == SUPPORT
    ]
    files = {
        unit.spec: [(f"file {path}", Span(str(unit.spec), 1, 1)) for path in (*unit.files, manifest_path(unit.owner))]
        for unit in units
        if unit.spec
    }
    return reserved + (clashes(exports) or clashes(files))
