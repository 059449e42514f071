"""Fingerprints of a source file together with all that it may include, without running the preprocessor."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from opgen.harness.toolchain import Unit

_INCLUDE = re.compile(rb'(?:include|include_next)[ \t(]*["<]([^">\n]+)[">]')
_COMPUTED_INCLUDE = re.compile(rb'#[ \t]*include(?:_next)?\b(?![ \t]*["<])|__has_include[ \t]*\([ \t]*\w')
_PATH_FLAG = re.compile(r"(-I|-isystem|-iquote|-idirafter|-include|-imacros)(.*)", re.DOTALL)
_PATH_VARIABLES = ("CPATH", "CPLUS_INCLUDE_PATH")


class _File(NamedTuple):
    digest: bytes
    includes: tuple[str, ...]
    computed: bool  # it names a header through a macro


class Scanner:
    """Follows every include to every file that it could mean, whatever the conditions around it.

    So a header that appears, and hides another or satisfies a `__has_include`, also changes the fingerprint.
    """

    def __init__(self, files: Mapping[str, str]) -> None:
        self._tree = {os.path.normpath(name): text for name, text in files.items()}
        self._read: dict[str, _File | None] = {}
        self._resolved: dict[tuple[str, tuple[str, ...]], list[str]] = {}

    def fingerprint(self, unit: Unit) -> str | None:
        """None if the unit's inputs cannot be told from its text."""
        folders, forced = _search_paths(unit.flags)
        pending = [*self._existing([unit.source]), *self._existing(_candidates(forced, ("", *folders)))]
        seen: dict[str, bytes] = {}
        while pending:
            path = pending.pop()
            if path not in seen and (file := self._file(path)):
                if file.computed:
                    return None
                seen[path] = file.digest
                if (path, folders) not in self._resolved:
                    candidates = _candidates(file.includes, (os.path.dirname(path), *folders))
                    self._resolved[path, folders] = self._existing(candidates)
                pending += self._resolved[path, folders]
        if any(flag.startswith("@") for flag in unit.flags):
            return None
        return hashlib.sha256(repr((unit, folders, sorted(seen.items()))).encode()).hexdigest()

    def _existing(self, paths: Iterator[str] | Sequence[str]) -> list[str]:
        return [path for path in map(_canonical, paths) if self._file(path)]

    def _file(self, path: str) -> _File | None:
        if path not in self._read:
            content = self._content(path)
            self._read[path] = None if content is None else _parse(content)
        return self._read[path]

    def _content(self, path: str) -> bytes | None:
        if not os.path.isabs(path):
            return self._tree[path].encode() if path in self._tree else None
        try:
            return Path(path).read_bytes()
        except OSError:
            return None


def _parse(content: bytes) -> _File:
    includes = tuple(os.fsdecode(name) for name in _INCLUDE.findall(content) if b"\0" not in name)
    return _File(hashlib.sha256(content).digest(), includes, _COMPUTED_INCLUDE.search(content) is not None)


def _canonical(path: str) -> str:
    if not os.path.isabs(path):
        return os.path.normpath(path)
    # The file's own link stays: its includes are looked up beside the link.
    folder, name = os.path.split(path)
    return os.path.join(os.path.realpath(folder), name)


def _candidates(names: Sequence[str], folders: Sequence[str]) -> Iterator[str]:
    return (os.path.join(folder, name) for name in names for folder in folders)


def _search_paths(flags: Sequence[str]) -> tuple[tuple[str, ...], list[str]]:
    """The folders that are searched for headers, and the files that flags include."""
    folders = [path for name in _PATH_VARIABLES for path in os.environ.get(name, "").split(os.pathsep) if path]
    forced: list[str] = []
    remaining = iter(flags)
    for flag in remaining:
        if match := _PATH_FLAG.fullmatch(flag):
            (forced if match[1] in ("-include", "-imacros") else folders).append(match[2] or next(remaining, ""))
    return tuple(folders), forced
