"""The spec files of a work tree and of a git revision, and which differ. Nothing here imports the compiler."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from opgen.diagnostics import UsageError
from opgen.diff.revision import Revision
from opgen.spec.discover import find_specs, is_spec_name, neighbourhood, specs_near
from opgen.spec.source import read_file


def specs_in(argument: Path) -> list[Path]:
    """Unlike other commands, a diff takes a folder whose specs are all gone, or yet to come."""
    emptied = argument.is_dir() and not any(argument.rglob("*.[yY]*[lL]"))
    return [] if emptied else find_specs([argument])


def open_revision(name: str, arguments: Sequence[Path]) -> Revision:
    folders = [Path(neighbourhood(_place(each)[0])[0]) for each in arguments]
    root = Path(os.path.commonpath(folders))
    return Revision(name, next(each for each in (root, *root.parents) if each.is_dir()), folders)


def _place(argument: Path) -> tuple[Path, str]:
    """The real folder, and the name of the file in it, if the argument is one."""
    is_file = argument.is_file() or (not argument.exists() and is_spec_name(argument.name))
    folder = argument.parent if is_file else argument
    return Path(os.path.realpath(folder)), argument.name if is_file else ""


class Edit:
    """Both sides' files, by the paths that the user would type. Those near a named one are there to be called."""

    def __init__(self, revision: Revision, arguments: Sequence[Path]) -> None:
        self._revision = revision
        self.current: dict[Path, bytes] = {}
        self.named: set[Path] = set()
        self.former: dict[Path, bytes] = {}
        self.changed: set[Path] = set()
        self._by_git_path: dict[str, Path] = {}
        self._searched: set[str] = set()
        for argument in arguments:
            self._add(argument)
        if not self.named:
            raise UsageError(f"no specs (.yaml or .yml files) in {', '.join(map(str, arguments))}, now or before")

    def _add(self, argument: Path) -> None:
        real, name = _place(argument)
        folder = argument.parent if name else argument
        prefix = self._prefix(real)
        former = list(self._listed(prefix, deep=not name))
        if not argument.exists() and not (name in former if name else former):
            raise UsageError(f"no such file or folder, now or before: {argument}")
        named = specs_in(argument) if argument.exists() else []
        self._gather(folder, prefix, named, [each for each in former if name in ("", each)], self.named)
        root, deep = neighbourhood(real)
        if (name or root != str(real)) and root not in self._searched:
            self._searched.add(root)
            shown, prefix = (folder if root == str(real) else Path(os.path.relpath(root))), self._prefix(Path(root))
            near = [each for each in map(Path, specs_near([shown])) if each.is_file()]
            self._gather(shown, prefix, near, list(self._listed(prefix, deep)), set())

    def _prefix(self, folder: Path) -> str:
        return os.path.join(os.path.relpath(folder, self._revision.root), "").removeprefix("./")

    def _gather(self, folder: Path, prefix: str, current: list[Path], former: list[str], found: set[Path]) -> None:
        present = {"/".join(path.parts[len(folder.parts) :]): path for path in current}
        for inner in {**present, **dict.fromkeys(former)}:
            if prefix + inner not in self._by_git_path:
                self._compare(present.get(inner) or folder / inner, prefix + inner, inner in present)
            found.add(self._by_git_path[prefix + inner])

    def _listed(self, prefix: str, deep: bool) -> Iterator[str]:
        for path in self._revision.files:
            if path.startswith(prefix):
                *folders, name = path[len(prefix) :].split("/")
                if is_spec_name(name) and (not folders or (deep and not any(each[0] == "." for each in folders))):
                    yield path[len(prefix) :]

    def _compare(self, path: Path, git_path: str, exists: bool) -> None:
        self._by_git_path[git_path] = path
        if exists:
            self.current[path] = read_file(path)
            if self._revision.holds(git_path, self.current[path]):
                self.former[path] = self.current[path]
                return
        self.changed.add(path)
        if (data := self._revision.read(git_path)) is not None:
            self.former[path] = data
