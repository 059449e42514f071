"""Compiles C++ against the shim and links it, through a cache that is keyed by content."""

from __future__ import annotations

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from opgen import resources
from opgen.diagnostics import UsageError
from opgen.harness.includes import Scanner
from opgen.harness.program import Program
from opgen.harness.toolchain import WARNINGS, Compiler, Unit, find_compiler, in_parallel, write_tree

__all__ = ["EXTENDED_SHIM", "SHIM_INCLUDES", "BuildError", "Unit", "build", "toolchain_digest"]

SHIM_INCLUDES = (f"-I{resources.SHIM / 'include'}", f"-I{resources.SHIM / 'include' / 'aclnn'}")
EXTENDED_SHIM = resources.SHIM / "extended"
CACHE_LIMIT_BYTES = 1 << 30
# An entry that was used this recently may be in another process's hands.
_IN_USE_SECONDS = 15 * 60
_RESTARTS = 3  # of a build whose files are deleted under it
_SANITIZE = ("-fsanitize=address,undefined,float-cast-overflow", "-g1")


class BuildError(UsageError):
    """The compiler or linker failed. `source` is the unit at fault, or None for the link."""

    def __init__(self, source: str | None, output: str) -> None:
        super().__init__(f"{f'compiling {source}' if source else 'linking'} failed:\n{output.rstrip()}")
        self.source = source
        self.output = output


def build(
    files: Mapping[str, str],
    units: Sequence[Unit],
    *,
    sanitize: bool,
    werror: bool = False,
    link_flags: Sequence[str] = (),
    progress: Callable[[int, int], None] | None = None,
) -> Program:
    """The executable: the case runner, unless one of the units has a main of its own.

    `files` maps relative paths to text. `progress` is told how many of the units that need compiling are done.
    `link_flags` are no part of the cache's key, so they may change only what the linker prints.
    """
    compiler = find_compiler()
    mode = _SANITIZE if sanitize else ()
    strict = ("-Werror",) if werror else ()
    shim_files = _shim_sources()
    jobs = [Unit(name, flags=mode) for name in shim_files]
    jobs += [Unit(unit.source, unit.standard, (*mode, *WARNINGS, *strict, *unit.flags)) for unit in units]
    try:
        planned = _Build(compiler, {**files, **shim_files}, list(dict.fromkeys(jobs)))
        return planned.executable((*mode, *link_flags), progress)
    except OSError as error:
        raise UsageError(
            f"cannot build in the cache {resources.cache_dir()}: {error}; OPGEN_CACHE_DIR chooses another folder"
        ) from error


def _shim_sources() -> dict[str, str]:
    """Each folder is one translation unit, because parsing the standard library costs more than its own code."""
    return {
        f"opgen-shim-{folder}.cpp": "".join(
            f"#include <../{folder}/{path.name}>\n" for path in sorted((resources.SHIM / folder).glob("*.cpp"))
        )
        for folder in ("runtime", "runner")
    }


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:40]


def toolchain_digest() -> str:
    """Of the compiler and the shim. A unit that uses the extended shim has that in its own fingerprint."""
    paths = sorted(os.path.join(folder, name) for folder, _, names in os.walk(resources.SHIM) for name in names)
    digest = hashlib.sha256(ascii(find_compiler().identity).encode())
    for path in (path for path in paths if not path.startswith(f"{EXTENDED_SHIM}{os.sep}")):
        with open(path, "rb") as file:
            digest.update(os.fsencode(path) + b"\0" + file.read())
    return digest.hexdigest()


def _use(entry: Path) -> bool:
    """Whether the entry exists; if so it now counts as the most recently used."""
    try:
        os.utime(entry)
    except FileNotFoundError:
        return False
    return True


def _require(paths: Iterable[Path]) -> None:
    """Raises FileNotFoundError for one that is gone, so that its loss is not blamed on the code."""
    for path in paths:
        path.stat()


class _Build:
    def __init__(self, compiler: Compiler, files: Mapping[str, str], units: Sequence[Unit]) -> None:
        self._compiler = compiler
        self._files = files
        self._cache = resources.cache_dir() / "build"
        self._salt = toolchain_digest()
        scanner = Scanner(files)
        self._fingerprints = {unit: scanner.fingerprint(unit) for unit in units}
        self._objects = {unit: self._object(fingerprint) for unit, fingerprint in self._fingerprints.items()}

    def _object(self, fingerprint: str | None) -> Path:
        """Without a fingerprint, a name that no later build will ask for."""
        return self._cache / f"{_digest(self._salt, fingerprint or os.urandom(16))}.o"

    def _program(self) -> Path:
        return self._cache / _digest([path.name for path in self._objects.values()])

    def executable(self, link_flags: Sequence[str], progress: Callable[[int, int], None] | None) -> Program:
        for _ in range(_RESTARTS):
            with suppress(FileNotFoundError):
                return self._attempt(link_flags, progress)
        return self._attempt(link_flags, progress)

    def _attempt(self, link_flags: Sequence[str], progress: Callable[[int, int], None] | None) -> Program:
        """Raises FileNotFoundError if the cache is deleted meanwhile."""
        missing = [unit for unit, path in self._objects.items() if not _use(path)]
        if _use(self._program()):
            return Program(self._program())
        self._cache.mkdir(parents=True, exist_ok=True)
        # Entries are made aside and renamed into place, so other processes only ever see whole ones.
        with tempfile.TemporaryDirectory(dir=self._cache) as name:
            scratch = Path(name)
            if missing:
                write_tree(self._files, scratch / "tree")
            list(in_parallel(lambda unit: self._compile(unit, scratch), missing, progress))
            objects = self._objects.values()
            if output := self._compiler.run([*link_flags, *map(str, objects), "-o", "program"], scratch):
                _require([scratch, *objects])
                raise BuildError(None, output)
            os.replace(scratch / "program", self._program())
            program = Program(self._program())
        with suppress(FileNotFoundError):
            _prune(self._cache)
        return program

    def _compile(self, unit: Unit, scratch: Path) -> None:
        made = scratch / self._objects[unit].name
        arguments = ["-O0", "-pipe", *SHIM_INCLUDES, *unit.arguments(), "-c", "-o", str(made)]
        if output := self._compiler.run(arguments, scratch / "tree"):
            _require(scratch / "tree" / name for name in self._files)
            raise BuildError(unit.source, output)
        if Scanner(self._files).fingerprint(unit) != self._fingerprints[unit]:  # edited on disk meanwhile
            self._objects[unit] = self._object(None)
        os.replace(made, self._objects[unit])


def _prune(cache: Path) -> None:
    """Drops what killed builds left behind, then the least recently used entries until the rest fit the limit."""
    entries = []
    for entry in os.scandir(cache):
        with suppress(FileNotFoundError):
            status = entry.stat()
            if not entry.is_dir():
                entries.append((status.st_mtime, status.st_size, entry.path))
            elif time.time() - status.st_mtime > _IN_USE_SECONDS:
                shutil.rmtree(entry.path, ignore_errors=True)
    excess = sum(size for _, size, _ in entries) - CACHE_LIMIT_BYTES
    for used, size, path in sorted(entries):
        if excess <= 0 or time.time() - used < _IN_USE_SECONDS:
            break
        Path(path).unlink(missing_ok=True)
        excess -= size
