"""Finding spec files among the paths of a command line."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from opgen.diagnostics import UsageError

SETTINGS_NAME = "opgen.yaml"
SPECS_FOLDER = "op_specs"
_SUFFIXES = (".yaml", ".yml")


def find_specs(arguments: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """The specs that files and folders stand for, sorted, each once."""
    paths = [Path(argument) for argument in arguments]
    by_real_path: dict[str, Path] = {}
    try:
        for path in paths:
            for real, spec in _expand(path):
                by_real_path.setdefault(real, spec)
    except OSError as error:
        raise UsageError(f"cannot read {error.filename}: {error.strerror}") from error
    if not by_real_path:
        raise UsageError(f"no specs (.yaml or .yml files) in {', '.join(map(str, paths))}")
    return sorted(by_real_path.values(), key=lambda spec: spec.parts)


def _expand(path: Path) -> Iterator[tuple[str, Path]]:
    if path.is_dir():
        yield from _walk(path, set())
    elif not path.exists():
        raise UsageError(f"no such file or folder: {path}")
    elif not _is_ignored(path.name):  # a shell's `*` brings these along
        if not path.name.lower().endswith(_SUFFIXES):
            raise UsageError(f"{path} is not a spec: the name must end in .yaml or .yml")
        yield os.path.realpath(path), path


def _walk(folder: Path, visited: set[str]) -> Iterator[tuple[str, Path]]:
    real_folder = os.path.realpath(folder)
    if real_folder in visited:  # links may form a loop
        return
    visited.add(real_folder)
    for entry in sorted(os.scandir(folder), key=lambda entry: (entry.is_symlink(), entry.name)):
        if entry.name.startswith(".") or _is_ignored(entry.name):
            continue
        path = folder / entry.name
        if entry.is_dir():
            yield from _walk(path, visited)
        elif entry.name.lower().endswith(_SUFFIXES):
            if not entry.is_file():
                raise UsageError(f"{path} is neither a regular file nor a link to one")
            yield os.path.realpath(path) if entry.is_symlink() else os.path.join(real_folder, entry.name), path


def neighbourhood(folder: str | os.PathLike[str]) -> tuple[str, bool]:
    """Where the specs of a folder find those that they launch, and whether its subfolders count."""
    whole = Path(os.path.abspath(folder))
    root = next((each for each in (whole, *whole.parents) if each.name == SPECS_FOLDER), whole)
    return os.path.normpath(os.path.join(folder, os.path.relpath(root, whole))), root.name == SPECS_FOLDER


def specs_near(folders: Iterable[str | os.PathLike[str]]) -> Iterator[str]:
    """The specs in the neighbourhoods of these folders."""
    for root, deep in dict.fromkeys(map(neighbourhood, folders)):
        for parent, subfolders, names in os.walk(root):
            subfolders[:] = sorted(name for name in subfolders if deep and not name.startswith("."))
            yield from (os.path.join(parent, name) for name in sorted(names) if is_spec_name(name))


def is_spec_name(name: str) -> bool:
    """Whether a search of a folder takes a file of this name."""
    return name.lower().endswith(_SUFFIXES) and not name.startswith(".") and not _is_ignored(name)


def _is_ignored(name: str) -> bool:
    """The settings file, and the locks and backups that editors leave."""
    return name == SETTINGS_NAME or name.startswith(("#", ".#", "~")) or name.endswith("~")
