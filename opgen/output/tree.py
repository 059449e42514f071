"""Locks and reads an output folder."""

from __future__ import annotations

import fcntl
import os
import stat
import time
from pathlib import Path

from opgen.diagnostics import UsageError
from opgen.output.digest import digest, read, with_lf
from opgen.output.manifest import FOLDER, SUFFIX

NOT_A_FILE = "not a regular file"

Stamps = dict[str, tuple[int, int, int, int, str]]
"""By path: the inode, size, mtime and ctime that a file had when it was read, then its digest."""

_SECOND = 1_000_000_000


class Tree:
    """An output folder, held against other runs inside `with`. Paths are relative to it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.stamps: Stamps = {}
        self.stamps_changed = False
        self._prefix = os.path.join(folder, "")
        self._shown = os.path.join(os.path.relpath(folder), "")
        self._lock: int | None = None
        self._digests: dict[str, str | None] = {}

    def __enter__(self) -> Tree:
        if os.path.lexists(self.folder):
            self._take_lock()
        return self

    def __exit__(self, *_: object) -> None:
        if self._lock is not None:
            os.close(self._lock)

    def create(self) -> None:
        """Until this call a folder that was absent reads as empty, even if another run has filled it since."""
        if self._lock is None:
            os.makedirs(self.folder, exist_ok=True)
            self._take_lock()

    def _take_lock(self) -> None:
        if not self.folder.is_dir():
            raise UsageError(f"the output folder {self.folder} is not a folder; choose another with -o")
        # Locking the folder itself leaves no file behind, and the kernel lets go when a run is killed.
        self._lock = os.open(self.folder, os.O_RDONLY)
        fcntl.flock(self._lock, fcntl.LOCK_EX)

    def locate(self, path: str) -> str:
        return self._prefix + path

    def shown(self, path: str = "") -> str:
        """From the working folder."""
        return (self._shown + path).removeprefix("./") or "./"

    def read(self, path: str) -> bytes:
        """With LF line ends. Empty for anything but a regular file."""
        if self.digest(path) in (None, NOT_A_FILE):
            return b""
        return with_lf(read(self.locate(path)))

    def manifests(self) -> dict[str, bytes]:
        """By owner: the stem of a spec, or SUPPORT."""
        if self._lock is None or not os.path.isdir(self.locate(FOLDER)):
            return {}
        return read_manifests(self.folder)

    def digest(self, path: str) -> str | None:
        """Of the file as this run last saw it; None if it is missing, else NOT_A_FILE for a link or a folder."""
        return self._digests.get(path) or self.current_digest(path)

    def current_digest(self, path: str) -> str | None:
        found = self._digests[path] = None if self._lock is None else self._look_at(path)
        return found

    def _look_at(self, path: str) -> str | None:
        try:
            status = os.lstat(self._prefix + path)
        except (FileNotFoundError, NotADirectoryError):
            self.stamps.pop(path, None)
            return None
        stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        known = self.stamps.get(path)
        if known and known[:4] == stamp:
            return known[4]
        if not stat.S_ISREG(status.st_mode):
            return NOT_A_FILE
        # A second edit within one tick of the file system's clock would leave the same stamp.
        tick = _SECOND // 20 if status.st_ctime_ns % (_SECOND // 100) else 3 * _SECOND
        settled = time.time_ns() - status.st_ctime_ns > tick
        found = digest(with_lf(read(self._prefix + path)))
        if settled:
            self.stamps[path] = (*stamp, found)
            self.stamps_changed = True
        return found


def read_manifests(output: Path) -> dict[str, bytes]:
    with os.scandir(output / FOLDER) as entries:
        return {
            entry.name.removesuffix(SUFFIX): with_lf(read(entry.path))
            for entry in entries
            if entry.name.endswith(SUFFIX) and entry.is_file()
        }
