"""Loads the operators of both sides, and pairs them by name."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from opgen.diagnostics import Diagnostic, SpecError, UsageError
from opgen.diff.files import Edit, specs_in
from opgen.ir.operator import Operator
from opgen.lower.library import Library
from opgen.spec.source import file_text


class Side(NamedTuple):
    operators: dict[str, Operator]
    launched: Callable[[str], Operator]
    broken: dict[str, Diagnostic]  # the first error of each operator that does not load


def sides_of_paths(old: Path, new: Path) -> tuple[Side, Side]:
    """Raises SpecError for a fault on either side, since the user can mend both."""
    libraries = [Library(specs_in(each)) for each in (old, new)]
    if not any(each.paths for each in libraries):
        raise UsageError(f"no specs (.yaml or .yml files) in {old} or {new}")
    before, after = (Side({each.name: each for each in side.operators()}, side.launched, {}) for side in libraries)
    return before, after


def sides_of_edit(edit: Edit) -> tuple[Side, Side]:
    """Only the operators whose specs changed, and those that mention one of them."""
    old = _Snapshot(edit.former, edit.named)
    new = _Snapshot(edit.current, edit.named)
    touched = {
        name for side in (old, new) for path in edit.changed & side.files.keys() for name in side.names_in(path)[:1]
    }
    mention = re.compile("|".join(rf"{name}\b" for name in sorted(touched)) or "(?!)")
    affected = sorted(
        path for path in edit.named if path in edit.changed or _mentions(mention, file_text(edit.current[path]))
    )
    new.paths = [path for path in affected if path in new.files]
    old.paths = [path for path in affected if path in old.files]
    after = Side({each.name: each for each in new.operators()}, new.launched, {})
    before = Side({}, old.launched, {})
    _load_former(old, old.paths, before)
    # The other side may have had the operator in a file that was not named.
    _load_former(old, list(old.paths_of(after.operators.keys() - before.operators.keys())), before)
    for path in list(new.paths_of(before.operators.keys() - after.operators.keys())):
        after.operators.setdefault((operator := new.operator(path)).name, operator)
    return before, after


def _mentions(pattern: re.Pattern[str], text: str) -> bool:
    """A pattern that began with a word boundary would be tried at every character, which is ten times slower."""
    return any(not text[match.start() - 1 : match.start()].isalnum() for match in pattern.finditer(text))


def _load_former(library: _Snapshot, paths: Iterable[Path], side: Side) -> None:
    """History cannot be mended, so a fault there is a finding."""
    for path in paths:
        try:
            operator = library.operator(path)
            side.operators.setdefault(operator.name, operator)
        except SpecError as error:
            side.broken.setdefault(next(iter(library.names_in(path)), path.stem), error.diagnostics[0])


class _Snapshot(Library):
    """Specs that need not be on the disk."""

    def __init__(self, files: Mapping[Path, bytes], named: Collection[Path]) -> None:
        super().__init__([])
        self.files = files
        self._named = named

    def read(self, path: Path) -> bytes:
        return self.files[path]

    def paths_of(self, names: Iterable[str]) -> Iterator[Path]:
        return filter(None, map(self.path_of, sorted(names)))

    def candidates(self) -> Iterator[Path]:
        yield from self.paths
        yield from sorted(self.files.keys() - self.paths, key=lambda path: (path not in self._named, path.parts))
