"""Builds hand-written sources into a case runner, on the extended shim."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from opgen import resources
from opgen.audit.build_errors import explained, undefined_symbols
from opgen.diagnostics import UsageError
from opgen.harness.build import EXTENDED_SHIM, BuildError, Unit, build
from opgen.harness.program import Program

_EXTENDED, _BASE = EXTENDED_SHIM / "include", resources.SHIM / "include"
# The folders that the vendor's build searches, so that `log/log.h` is found. An extended header hides a base one.
_SHIM_FOLDERS = (
    *(_EXTENDED / name for name in ("", "aclnn", "tiling", "op_common", "op_common/op_host")),
    *(_BASE / name for name in ("", "aclnn", "exe_graph")),
)
_COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.DOTALL)
_L0_SYMBOL = re.compile(r"_?_ZN4l0op(\d+)(\w+)")


class Sources(NamedTuple):
    paths: Sequence[str]
    includes: Sequence[str] = ()
    defines: Sequence[str] = ()


class Built(NamedTuple):
    executable: Program
    apis: tuple[str, ...]  # those of the wanted ones that the sources define


def build_sources(sources: Sources, apis: Sequence[str], progress: Callable[[int, int], None] | None = None) -> Built:
    """Raises UsageError, which names what is missing."""
    if absent := [folder for folder in sources.includes if not os.path.isdir(folder)]:
        raise UsageError(f"-I {absent[0]}: there is no such folder")
    runtime = sorted((EXTENDED_SHIM / "runtime").glob("*.cpp"))
    files = {"extended.cpp": "".join(f"#include <../runtime/{path.name}>\n" for path in runtime)}
    units = [Unit("extended.cpp", flags=_flags(Sources(())))]
    found: list[str] = []
    for number, path in enumerate({os.path.realpath(each): each for each in sources.paths}.values()):
        code = _code(path)
        defined = [api for api in apis if re.search(rf"\b{api}GetWorkspaceSize\s*\([^;{{]*\)\s*\{{", code)]
        found += defined
        # The source comes by a flag, because an #include line cannot spell every path.
        units.append(Unit(f"source{number}.cpp", flags=(*_flags(sources), "-include", os.path.abspath(path))))
        files[units[-1].source] = '#include "shim/glue.h"\n' + "".join(f"SHIM_API({api});\n" for api in defined)
    try:
        return Built(_link(files, units, progress), tuple(found))
    except BuildError as error:
        raise UsageError(explained(error)) from None


def _flags(sources: Sources) -> tuple[str, ...]:
    return (
        "-w",
        # A folder that is given both ways is searched where -isystem puts it, so the base shim moves back.
        *(f"-isystem{os.path.abspath(folder)}" for folder in (*map(str, _SHIM_FOLDERS), *sources.includes)),
        *(f"-D{each}" for each in sources.defines),
        *("-include", str(_EXTENDED / "shim/extended.h")),
    )


def _code(path: str) -> str:
    """The source without comments and strings. Only ASCII is looked for in it, whatever its encoding."""
    try:
        text = Path(path).read_text(encoding="latin-1")
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    if "\0" in text:
        raise UsageError(f"{path} is UTF-16 or binary, which the compiler cannot read; save it as UTF-8")
    return _COMMENT_OR_STRING.sub(" ", text)


def _link(files: dict[str, str], units: list[Unit], progress: Callable[[int, int], None] | None) -> Program:
    """Stands in for each l0 function that is called but not defined."""
    try:
        return build(files, units, sanitize=True, link_flags=["-Wl,--no-demangle"], progress=progress)
    except BuildError as error:
        if error.source:
            raise
        absent = [match for name in undefined_symbols(error.output) if (match := _L0_SYMBOL.fullmatch(name))]
    stand_ins = "namespace shim { void StopAtL0(const char*); }\n" + "".join(
        f'void StandIn{i}() __asm__("{symbol[0]}");\n'
        f'void StandIn{i}() {{ shim::StopAtL0("l0op::{symbol[2][: int(symbol[1])]}"); }}\n'
        for i, symbol in enumerate(absent)
    )
    return build(files | {"stand_ins.cpp": stand_ins}, [*units, Unit("stand_ins.cpp")], sanitize=True)
