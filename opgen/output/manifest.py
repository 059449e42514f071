"""The record, committed with the output, of which files opgen wrote for one spec."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from opgen.diagnostics import UsageError

FORMAT = 1
FOLDER = ".opgen"
SUFFIX = ".manifest"
SUPPORT = "opgen_support"


class Manifest(NamedTuple):
    specs: list[str]
    """The spec's path from the output folder. Support files have none, and an unresolved merge may give two."""
    exports: list[str]
    files: list[tuple[str, str]]
    """(path, digest). A path has several digests while it is being replaced, and in an unresolved merge."""


def manifest_path(owner: str) -> str:
    return f"{FOLDER}/{owner}{SUFFIX}"


def dump(specs: Iterable[str], exports: Iterable[str], files: Iterable[tuple[str, str]]) -> bytes:
    lines = [f"opgen manifest {FORMAT}\n"]
    lines += [f"spec {spec}\n" for spec in specs]
    lines += [f"export {export}\n" for export in sorted(exports)]
    lines += [f"file {digest} {path}\n" for path, digest in sorted(files)]
    return "".join(lines).encode(errors="surrogateescape")


def parse(data: bytes, where: str) -> Manifest:
    """Skips what it does not understand, so both sides of a merge conflict count and damage only loses claims."""
    manifest = Manifest([], [], [])
    for line in data.decode("utf-8-sig", errors="surrogateescape").split("\n"):
        key, _, value = line.partition(" ")
        if key == "file":
            digest, _, path = value.partition(" ")
            if is_output_path(path):
                manifest.files.append((path, digest))
        elif key == "export":
            manifest.exports.append(value)
        elif key == "spec":
            manifest.specs.append(value)
        elif key == "opgen" and value.strip() != f"manifest {FORMAT}":
            raise UsageError(f"{where} is an '{line}', but this opgen reads format {FORMAT}; upgrade opgen")
    return manifest


def is_output_path(path: str) -> bool:
    """Whether a generated file may have this path: inside the output folder, and not among opgen's records."""
    return _NO_OUTPUT_PATH.search(f"/{path}/") is None


_NO_OUTPUT_PATH = re.compile(rf"/(?:\.{{0,2}}|{re.escape(FOLDER)}|\.git)/|[\0\r\n]")


def has_conflict_markers(data: bytes) -> bool:
    return re.search(rb"^<{7} ", data, re.MULTILINE) is not None
