"""The spec files of a work tree and of a git revision, and which differ. Nothing here imports the compiler."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from opgen.diagnostics import UsageError
from opgen.diff.revision import Revision
from opgen.spec.discover import find_specs, is_spec_name
from opgen.spec.source import read_file


def specs_in(argument: Path) -> list[Path]:
    """Unlike other commands, a diff takes a folder whose specs are all gone, or yet to come."""
    emptied = argument.is_dir() and not any(argument.rglob("*.[yY]*[lL]"))
    return [] if emptied else find_specs([argument])


def open_revision(name: str, arguments: Sequence[Path]) -> Revision:
    folders = [_place(each)[0] for each in arguments]
    root = Path(os.path.commonpath(folders))
    return Revision(name, next(each for each in (root, *root.parents) if each.is_dir()), folders)


def _place(argument: Path) -> tuple[Path, str]:
    """The real folder to list, and the name of the file in it, if the argument is one."""
    is_file = argument.is_file() or (not argument.exists() and is_spec_name(argument.name))
    folder = argument.parent if is_file else argument
    return Path(os.path.realpath(folder)), argument.name if is_file else ""


class Edit:
    """Both sides' files, by the paths that the user would type. Those beside a named file are there to be called."""

    def __init__(self, revision: Revision, arguments: Sequence[Path]) -> None:
        self._revision = revision
        self.current: dict[Path, bytes] = {}
        self.named: set[Path] = set()
        self.former: dict[Path, bytes] = {}
        self.changed: set[Path] = set()
        self._by_git_path: dict[str, Path] = {}
        for argument in arguments:
            self._add(argument)
        if not self.named:
            raise UsageError(f"no specs (.yaml or .yml files) in {', '.join(map(str, arguments))}, now or before")

    def _add(self, argument: Path) -> None:
        real, name = _place(argument)
        folder = argument.parent if name else argument
        prefix = os.path.join(os.path.relpath(real, self._revision.root), "").removeprefix("./")
        former = list(self._listed(prefix, deep=not name))
        if not argument.exists() and not (name in former if name else former):
            raise UsageError(f"no such file or folder, now or before: {argument}")
        named = specs_in(argument) if argument.exists() else []
        beside = _beside(folder) if name else []
        present = {"/".join(path.parts[len(folder.parts) :]): path for path in (*named, *beside)}
        for inner in {**present, **dict.fromkeys(former)}:
            if prefix + inner not in self._by_git_path:
                self._compare(present.get(inner) or folder / inner, prefix + inner, inner in present)
            if name in ("", inner):
                self.named.add(self._by_git_path[prefix + inner])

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


def _beside(folder: Path) -> list[Path]:
    return [each for each in folder.iterdir() if is_spec_name(each.name) and each.is_file()] if folder.is_dir() else []
