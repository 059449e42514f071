"""What earlier renders into an output folder found out. Losing it only costs time."""

from __future__ import annotations

import marshal
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from importlib.machinery import PathFinder
from pathlib import Path

from opgen.output.digest import digest, read
from opgen.output.tree import Stamps
from opgen.resources import PACKAGE, SHIM, TEMPLATES, cache_dir
from opgen.spec.discover import specs_near
from opgen.spec.source import read_file

Export = tuple[str, int, int, int]
"""A name, then its line, column and length in the spec."""
Entry = tuple[str, list[str], list[Export], dict[str, tuple[str, str]]]
"""A signature of all inputs, the specs depended on, the exports, and each file's digests before and after formatting.

Plain tuples, because marshal loads those for a thousand specs in a few milliseconds.
"""

_CHECKSUM_SIZE = len(digest(b""))


class Cache:
    """One file for each output folder. Entries are by the spec's absolute path, or "" for the support files."""

    def __init__(self, output: Path, formatting: str) -> None:
        """`formatting` identifies all that comes after generation. Nothing is kept across a change of it."""
        self._path = cache_dir() / "render" / digest(os.fsencode(output))
        self._salt = f"{formatting} {sys.version} {_contents([Path(__file__).parent])}".encode()
        self.entries: dict[str, Entry] = {}
        self.stamps: Stamps = {}
        with suppress(OSError):
            stored = self._path.read_bytes()
            if stored[:_CHECKSUM_SIZE] == self._checksum(body := stored[_CHECKSUM_SIZE:]):
                self.entries, self.stamps = marshal.loads(body)

    def save(self) -> None:
        """Runs on one output folder take turns, and the checksum exposes a write that was cut short."""
        body = marshal.dumps((self.entries, self.stamps))
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_bytes(self._checksum(body) + body)

    def _checksum(self, body: bytes) -> bytes:
        return digest(self._salt + body).encode()


class Inputs:
    """Signs what a spec's output depends on. Each file is read at most once, so an instance is a snapshot."""

    def __init__(self, specs: Sequence[str], settings: object, overrides: Path | None) -> None:
        self._specs = set(specs)
        self._digest = cache(partial(_file_digest, reader=read_file))
        self._neighbourhood = ""
        self._common = generator_digest(settings, overrides)

    def signature(self, spec: str, depends_on: Sequence[str]) -> str:
        parts = [self._common, *map(self._digest, (spec, *depends_on))]
        if not self._specs.issuperset(depends_on):
            # A callee outside this run was found by searching, and an edit of any neighbour may change what is found.
            parts.append(self.neighbourhood())
        return digest(" ".join(parts).encode())

    def neighbourhood(self) -> str:
        """A digest of the specs of this run and those near them."""
        if not self._neighbourhood:
            found = {*self._specs, *specs_near({spec.rpartition("/")[0] or "/" for spec in self._specs})}
            self._neighbourhood = digest(ascii([(spec, self._digest(spec)) for spec in sorted(found)]).encode())
        return self._neighbourhood


def generator_digest(settings: object, overrides: Path | None) -> str:
    """Of all that turns a spec into text: opgen, its libraries, the templates and the settings."""
    libraries = [PathFinder.find_spec(name) for name in ("jinja2", "yaml")]
    versions = [_file_digest(library.origin) for library in libraries if library and library.origin]
    sources = _contents([PACKAGE, TEMPLATES, *([overrides] if overrides else [])])
    return digest(ascii((settings, versions, sources)).encode())


def _file_digest(path: str, reader: Callable[[str], bytes] = read) -> str:
    """A file that cannot be read is for the compiler to report, with a position."""
    try:
        return digest(reader(path)) if os.path.isfile(path) else "absent"
    except OSError:
        return "unreadable"


def _contents(folders: Iterable[Path]) -> str:
    return digest(ascii([(path, _file_digest(path)) for folder in folders for path in _files(folder)]).encode())


def _files(folder: Path) -> Iterator[str]:
    shim = os.path.split(SHIM)
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if name not in ("__pycache__", ".git") and (parent, name) != shim)
        yield from (os.path.join(parent, name) for name in sorted(names))
