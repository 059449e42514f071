"""Names that two specs of one project both claim."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

from opgen.diagnostics import Diagnostic, Span


def identity(export: str) -> str:
    """What two exports share when they clash. Many file systems do not tell `Abs/` from `abs/`."""
    return export.casefold() if export.startswith(("folder ", "file ")) else export


def clashes(exports_by_spec: Mapping[Path, Iterable[tuple[str, Span]]]) -> list[Diagnostic]:
    """An error at each export, such as "operator Abs" or "folder abs", that an earlier spec has taken."""
    taken: dict[str, tuple[Path, Span]] = {}
    errors = []
    for spec in sorted(exports_by_spec):
        for export, span in exports_by_spec[spec]:
            owner, first = taken.setdefault(identity(export), (spec, span))
            if owner != spec:
                message = f"{export} is claimed by both {first.path}:{first.line} and {span.path}"
                hint = "rename one of the two files" if export.startswith("folder ") else "rename one of them"
                errors.append(Diagnostic(span, "duplicate", message, hint))
    return errors
