"""The hash by which files are compared."""

from __future__ import annotations

import os
from hashlib import sha256


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def with_lf(data: bytes) -> bytes:
    """Git may check a text file out with CRLF line ends, which is no edit."""
    return data.replace(b"\r\n", b"\n")


def read(path: str) -> bytes:
    """A file's bytes, or none if it is gone. Twice as fast as `open` on the thousands of small files of a render."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
    except (FileNotFoundError, NotADirectoryError):
        return b""
    try:
        chunks = []
        while chunk := os.read(descriptor, 1 << 16):
            chunks.append(chunk)
        return b"".join(chunks)
    finally:
        os.close(descriptor)
