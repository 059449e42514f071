"""The files of a git revision, read through two processes however many there are."""

from __future__ import annotations

import hashlib
import os
import subprocess
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from opgen.diagnostics import UsageError

_LINK = b"120000"
# Names are never patterns, and git's errors come in one language.
_ENVIRONMENT = {"GIT_LITERAL_PATHSPECS": "1", "LC_ALL": "C"}


class Revision(AbstractContextManager["Revision"]):
    """What `folders` held at the revision. Paths are absolute, and lie under `root`, a folder of the work tree."""

    def __init__(self, name: str, root: Path, folders: Sequence[Path]) -> None:
        if not name or name.startswith("-") or not name.isprintable():
            raise UsageError(f"--base takes a git revision, such as HEAD or origin/main, not {name!r}")
        self._name = name
        self.root = root
        self._reader: subprocess.Popen[bytes] | None = None
        places = (os.path.relpath(each, root) for each in folders)
        with self._git("ls-tree", "-r", "-z", f"{name}^{{commit}}", "--", *places) as process:
            listing, error = process.communicate()
        if process.returncode:
            raise UsageError(self._explained(os.fsdecode(error).strip().removeprefix("fatal: ")))
        # By the path from the root. A link has no id, because what counts is the file that it leads to.
        self.files: dict[str, bytes | None] = {}
        for line in listing.split(b"\0")[:-1]:
            head, _, path = line.partition(b"\t")
            mode, kind, id = head.split()
            if kind == b"blob":
                self.files[os.fsdecode(path)] = None if mode == _LINK else id

    def __exit__(self, *_: object) -> None:
        if self._reader:
            self._reader.communicate()

    def holds(self, path: str, data: bytes) -> bool:
        """Whether the file had these contents, or had them before a checkout gave it CRLF line ends."""
        versions = {data, data.replace(b"\r\n", b"\n")}
        if (id := self.files.get(path)) is None:
            return self.read(path) in versions
        algorithm = "sha1" if len(id) == 40 else "sha256"
        blobs = (b"blob %d\0%b" % (len(each), each) for each in versions)
        return any(hashlib.new(algorithm, blob, usedforsecurity=False).hexdigest() == id.decode() for blob in blobs)

    def read(self, path: str) -> bytes | None:
        """None if there was no such file."""
        id = self.files.get(path)
        if id is None and "\n" in path:
            return None
        self._reader = process = self._reader or self._git("cat-file", "--batch", "--follow-symlinks")
        assert process.stdin and process.stdout
        process.stdin.write((id or os.fsencode(f"{self._name}:./{path}")) + b"\n")
        process.stdin.flush()
        *head, size = process.stdout.readline().split() or [b""]
        data = process.stdout.read(int(size) + 1)[:-1] if size.isdigit() else None
        if id and data is None:
            raise UsageError(f"git cannot read {path} at {self._name}; fetch that revision's files")
        return data if head[1:] == [b"blob"] else None

    def _git(self, *arguments: str) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        # A hook is given these relative to the top folder; git finds the repository from `root` without them.
        inherited = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE")}
        try:
            return subprocess.Popen(
                ["git", *arguments], cwd=self.root, env=inherited | _ENVIRONMENT, stdin=pipe, stdout=pipe, stderr=pipe
            )
        except FileNotFoundError:
            raise UsageError("--base needs git, which is not on PATH") from None

    def _explained(self, error: str) -> str:
        if "not a git repository" in error:
            return f"--base needs the specs to be in a git repository, and {self.root} is in none"
        if "Not a valid object name" not in error:
            return f"git cannot read {self._name}: {error}"
        with self._git("rev-parse", "--is-shallow-repository") as process:
            shallow = process.communicate()[0].strip() == b"true"
        hint = "; this clone is shallow, so run 'git fetch --unshallow', or check out with 'fetch-depth: 0'"
        return f"git knows no commit '{self._name}'" + (hint if shallow else "; check the name, or fetch it")
