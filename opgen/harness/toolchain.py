"""The system's C++ compiler, and how a source file is put to it."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Literal, TypeVar

from opgen.diagnostics import UsageError
from opgen.resources import cores

WARNINGS = ("-Wall", "-Wextra", "-Wshadow", "-Wformat=2")

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True)
class Unit:
    """A translation unit. Relative paths, here and in the flags, are in the tree of files that comes with it."""

    source: str
    standard: Literal["c++11", "c++17"] = "c++17"
    flags: tuple[str, ...] = ()

    def arguments(self) -> list[str]:
        return [f"-std={self.standard}", *self.flags, f"./{self.source}" if self.source[0] in "-@" else self.source]


@dataclass(frozen=True, slots=True)
class Compiler:
    command: tuple[str, ...]
    identity: str  # changes whenever the compiler does

    def run(self, arguments: Sequence[str], folder: Path) -> str | None:
        """None on success, else what the compiler printed."""
        done = subprocess.run(
            [*self.command, *arguments],
            cwd=folder,
            env={**os.environ, "LC_ALL": "C"},  # its messages are read by programs too
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
        if done.returncode == 0:
            return None
        return done.stdout.decode(errors="replace") or f"the compiler ended with status {done.returncode}"


def find_compiler() -> Compiler:
    """CXX, else g++, else clang++."""
    return _find_compiler(os.environ.get("CXX", "").strip(), os.environ.get("PATH"))


@lru_cache
def _find_compiler(chosen: str, search_path: str | None) -> Compiler:
    try:
        candidates = [shlex.split(chosen)] if chosen else [["g++"], ["clang++"]]
    except ValueError as error:
        raise UsageError(f"CXX ({chosen}) is not a valid command: {error}") from None
    for name, *arguments in candidates:
        if found := shutil.which(name, path=search_path):
            return _identify((os.path.abspath(found), *arguments))
    if chosen:
        raise UsageError(
            f"CXX is set to '{chosen}', which was not found; correct it, or unset it to use g++ or clang++"
        )
    raise UsageError("no C++ compiler was found; install g++ or clang++, or name one in CXX")


def _identify(command: tuple[str, ...]) -> Compiler:
    try:
        version = subprocess.run([*command, "--version"], stdin=subprocess.DEVNULL, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise UsageError(f"the C++ compiler '{shlex.join(command)}' does not run: {error}") from None
    binary = os.stat(command[0])
    return Compiler(command, repr((command, version.stdout, binary.st_size, binary.st_mtime_ns)))


def write_tree(files: Mapping[str, str], folder: Path) -> None:
    for name, text in files.items():
        relative = PurePosixPath(name)
        if relative.is_absolute() or ".." in relative.parts:
            raise ValueError(f"'{name}' is not a path inside the tree")
        path = folder / relative
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())


def in_parallel(
    work: Callable[[_Job], _Result], jobs: Sequence[_Job], progress: Callable[[int, int], None] | None = None
) -> Iterator[_Result]:
    """The results in order, with one job running on each core."""
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(cores())
    try:
        for done, result in enumerate(pool.map(work, jobs), 1):
            if progress:
                progress(done, len(jobs))
            yield result
    finally:
        pool.shutdown(cancel_futures=True)
