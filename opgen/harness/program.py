"""A built program, which outlives its entry in the cache."""

from __future__ import annotations

import os
import tempfile
import weakref
from collections.abc import Callable
from contextlib import suppress
from errno import ENOENT, ETXTBSY
from pathlib import Path
from typing import TypeVar

from opgen.diagnostics import UsageError

_Started = TypeVar("_Started")
_ATTEMPTS = 5
_CHUNK = 1 << 20


class Program:
    """It holds the file open, so it can put it back if the cache is pruned or deleted."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = os.open(path, os.O_RDONLY)
        weakref.finalize(self, os.close, self._file)

    def __fspath__(self) -> str:
        return str(self.path)

    __str__ = __fspath__

    def start(self, launch: Callable[[Path], _Started]) -> _Started:
        """`launch` is given the path, and raises OSError as Popen does."""
        try:
            for _ in range(_ATTEMPTS):
                try:
                    return launch(self.path)
                except OSError as error:
                    # A restored file is busy while another thread's child still has it open for writing.
                    if error.errno not in (ENOENT, ETXTBSY):
                        raise
                with suppress(FileNotFoundError):  # deleted once more
                    self._restore()
            return launch(self.path)
        except OSError as error:
            raise UsageError(f"cannot start the compiled code: {error}") from error

    def _restore(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.path.parent) as scratch:
            copy = Path(scratch, "program")
            with copy.open("wb") as file:
                while chunk := os.pread(self._file, _CHUNK, file.tell()):  # forked workers share the offset
                    file.write(chunk)
            copy.chmod(os.fstat(self._file).st_mode)
            os.replace(copy, self.path)
