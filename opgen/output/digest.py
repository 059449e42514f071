"""The hash by which files are compared."""

from __future__ import annotations

from hashlib import sha256


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def with_lf(data: bytes) -> bytes:
    """Git may check a text file out with CRLF line ends, which is no edit."""
    return data.replace(b"\r\n", b"\n")


def read(path: str) -> bytes | None:
    """A file's bytes, or None if there is no such file."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except (FileNotFoundError, NotADirectoryError):
        return None
