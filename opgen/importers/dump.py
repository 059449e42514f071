"""Runs the constructors in `*_def.cpp` files against the shim, many files to a translation unit."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from opgen import resources
from opgen.harness.build import EXTENDED_SHIM, BuildError, Unit, build
from opgen.harness.program import Program
from opgen.harness.runner import run
from opgen.harness.toolchain import in_parallel
from opgen.harness.wire import DefRequest
from opgen.importers.model import Unusable

Dumped = list[dict[str, Any]] | Unusable

FILES_PER_UNIT = 48
_DIRECTIVE = re.compile(rb'^(?:\xef\xbb\xbf)?[ \t]*#[ \t]*(?:include[ \t]*["<]([^">\n]+)[">])?', re.MULTILINE)
_ERROR = re.compile(r"^(.*?): (?:fatal )?error: (.*)|(undefined (?:reference|symbol).*)", re.MULTILINE)
# CANN's headers bring the standard ones along, and definitions count on it. Each OP_ADD is registered as
# `<file>/<position>`, because nothing else tells a file's operators, and two files may define the same one.
# An msopgen project keeps its tiling function beside the definition. It must link, but is never run.
_PRELUDE = """\
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>
#include "register/op_def_registry.h"

namespace shim { void SaveTilingData(void*, size_t, const void*, size_t) {} }

static int OpgenRegister(int file, shim::DefCreator create)
{
    static int lastFile = -1;
    static int position;
    position = file == lastFile ? position + 1 : 0;
    lastFile = file;
    return shim::RegisterDef((std::to_string(file) + "/" + std::to_string(position)).c_str(), create);
}
#undef OP_ADD
#define OP_ADD(type, ...) \\
    static int g_##type##_added = ::OpgenRegister(OPGEN_FILE, []() -> ::ops::OpDef { return type(#type); })
"""
_IN_PRELUDE = frozenset(re.findall(r'#include ["<](.*)[">]', _PRELUDE))
# A file's names stay in a namespace of its own, inside which CANN's namespaces are opened again.
_NESTED = "".join(f"namespace {name} {{ using namespace ::{name}; }} " for name in ("ops", "ge", "gert", "optiling"))


def dump_definitions(paths: Sequence[Path], flags: Sequence[str]) -> Iterator[tuple[Path, Dumped]]:
    """Each file's definitions, or why it has none, in any order."""
    groups: dict[object, list[Path]] = {}
    for path in paths:
        try:
            headers = _headers(path)
        except Unusable as error:
            yield path, error
        else:
            groups.setdefault(path if headers is None else headers, []).append(path)
    batches = [
        _Batch(key if isinstance(key, tuple) else (), flags).dump(files[start : start + FILES_PER_UNIT])
        for key, files in groups.items()
        for start in range(0, len(files), FILES_PER_UNIT)
    ]
    if len(batches) > 1:
        build({}, [], sanitize=False)  # or else every batch would compile the shim
    for results in in_parallel(list, batches):
        yield from results


def _headers(path: Path) -> tuple[str, ...] | None:
    """What the file includes beyond the prelude, or None if it has other directives, which could affect later files."""
    if re.search(r'["\x00-\x1f\ud800-\udfff]', os.path.abspath(path)):
        raise Unusable("a compiler cannot be given this path; rename it")
    try:
        data = path.read_bytes()
    except OSError as error:
        raise Unusable(f"cannot read it: {error.strerror}") from None
    if b"\0" in data:
        raise Unusable("it holds NUL bytes, as UTF-16 text does; save it as UTF-8")
    names = [os.fsdecode(name) for name in _DIRECTIVE.findall(data)]
    if "" in names:
        return None
    return tuple(_located(name, path.parent) for name in names if name not in _IN_PRELUDE)


def _located(header: str, folder: Path) -> str:
    return os.path.realpath(folder / header) if os.path.isfile(folder / header) else header


class _Batch:
    """Files that include the same headers."""

    def __init__(self, headers: Sequence[str], flags: Sequence[str]) -> None:
        self._headers = headers
        self._unit = Unit("import.cpp", flags=("-w", *flags, "-idirafter", str(EXTENDED_SHIM / "include")))

    def dump(self, paths: Sequence[Path]) -> Iterator[tuple[Path, Dumped]]:
        """Only a file that fails by itself has failed."""
        if not paths:
            return
        try:
            program = build({"import.cpp": self._source(paths)}, [self._unit], sanitize=False)
            dumps = _ask(program, len(paths))
        except (BuildError, Unusable) as error:
            if isinstance(error, BuildError) and error.source not in (None, self._unit.source):
                raise
            if len(paths) == 1:
                yield paths[0], _explained(error)
                return
            blamed = [path for path in paths if f"{os.path.abspath(path)}:" in str(error)]
            parts = [[path] for path in blamed] or [list(paths[: len(paths) // 2])]
            for part in (*parts, [path for path in paths if all(path not in part for part in parts)]):
                yield from self.dump(part)
        else:
            yield from zip(paths, dumps, strict=True)

    def _source(self, paths: Sequence[Path]) -> str:
        lines = [_PRELUDE]
        if len(paths) > 1:
            lines += [f'#include "{header}"' for header in self._headers]
        for number, path in enumerate(paths):
            include = f'#include "{os.path.abspath(path)}"'
            nested = f"namespace opgen_file_{number} {{ {_NESTED}\n{include}\n}}"
            lines += [f"#define OPGEN_FILE {number}", nested if len(paths) > 1 else include, "#undef OPGEN_FILE"]
        return "\n".join(lines) + "\n"


def _ask(program: Program, files: int) -> list[Dumped]:
    found: list[list[dict[str, Any]]] = [[] for _ in range(files)]
    unfinished = list(range(files))
    for position in count():
        replies = run(program, [DefRequest(f"{file}/{position}") for file in unfinished])
        for file, reply in zip(unfinished, replies, strict=True):
            if reply.crash:
                raise Unusable(f"its code crashed: {reply.crash.splitlines()[0]}")
            found[file] += [reply.definition] if reply.definition else []
        if not (unfinished := [file for file in unfinished if len(found[file]) > position]):
            break
    return [each or Unusable("it has no OP_ADD, so it defines no operator") for each in found]


def _explained(error: BuildError | Unusable) -> Unusable:
    if isinstance(error, Unusable):
        return error
    first = _ERROR.search(error.output)
    if first is None:
        return Unusable(str(error))
    if first[3]:
        return Unusable(f"it does not link by itself: {first[3]}")
    place = first[1].removeprefix(f"{resources.SHIM}/").removeprefix(f"{os.getcwd()}/")
    hint = "; add its folder with -I" if re.search("No such file|file not found", first[2]) else ""
    return Unusable(f"it does not compile against the shim: {place}: {first[2]}{hint}")
