"""Turns a compiler's output into a few lines that say what a source lacks."""

from __future__ import annotations

import os
import re

from opgen import resources
from opgen.harness.build import BuildError

_SHOWN = 5
_ERROR = re.compile(r"^(?P<file>.+?)(?::(?P<line>\d+))?(?::\d+)?: (?:fatal )?error: (?P<text>.*)", re.MULTILINE)
_HEADER = re.compile(r"(.+): No such file or directory|'(.+)' file not found")
_NAME = re.compile(
    r"'([^']+)'(?: in namespace '[^']+')? (?:was not declared|has not been declared|is not a member|does not name a)"
    r"|(?:undeclared identifier|unknown type name|no (?:member|type|template) named) '([^']+)'"
)
_UNDEFINED = re.compile(r"undefined reference to [`'](.+)'|undefined symbol: (.+)")
_REPEATED = re.compile(r"multiple definition of [`'](.+?)'|duplicate symbol: (.+)")


def place(file: str, line: str | None) -> str:
    """Short for a file of the shim or below the working folder."""
    if os.path.isabs(file):
        file = os.path.normpath(file)
        for folder, label in ((resources.SHIM, "<shim>/"), (os.getcwd(), "")):
            if file.startswith(f"{folder}{os.sep}"):
                file = label + os.path.relpath(file, folder)
    return f"{file}:{line}" if line else file


def undefined_symbols(output: str) -> list[str]:
    return _symbols(_UNDEFINED, output)


def _symbols(pattern: re.Pattern[str], output: str) -> list[str]:
    return sorted({gnu or llvm for gnu, llvm in pattern.findall(output)})


def explained(error: BuildError) -> str:
    if error.source is None:
        if names := undefined_symbols(error.output):
            brief = [re.sub(r"\(.{60,}\)", "(...)", name) for name in names]
            return _listed("nothing defines these; add the sources that do:", brief)
        if names := _symbols(_REPEATED, error.output):
            return _listed("several sources define these; audit one version at a time:", names)
        return str(error)
    errors = [(place(each["file"], each["line"]), each["text"]) for each in _ERROR.finditer(error.output)]
    missing: dict[str, str] = {}
    for where, text in errors:
        if header := _HEADER.fullmatch(text):
            return f"{where}: the header '{header[1] or header[2]}' is not in the shim; name its folder with -I"
        if name := _NAME.search(text):
            missing.setdefault(name[1] or name[2], where)
    if missing:
        lines = [f"{where}: {name}" for name, where in missing.items()]
        return _listed("neither the shim nor the sources declare these; supply them with -I or -D:", lines)
    return _listed("the sources do not compile:", [": ".join(each) for each in errors] or error.output.splitlines())


def _listed(heading: str, lines: list[str]) -> str:
    rest = [f"and {len(lines) - _SHOWN} more"] if len(lines) > _SHOWN else []
    return "\n  ".join([heading, *lines[:_SHOWN], *rest])
