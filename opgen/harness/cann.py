"""Compiles sources against the headers of a real CANN toolkit. Nothing is linked or run."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from opgen.diagnostics import UsageError
from opgen.harness.toolchain import WARNINGS, Unit, find_compiler, in_parallel, write_tree

_LANDMARKS = ("register/op_impl_registry.h", "register/op_def_registry.h")
_INCLUDE_FOLDERS = (
    "include",
    "include/aclnn",
    "include/experiment/platform",
    # Where include/tiling points, for a copy that has lost the link.
    "ascendc/include/highlevel_api",
    "include/ascendc/highlevel_api",
)


class Failure(NamedTuple):
    source: str
    output: str


def compile_against(
    home: Path, files: Mapping[str, str], units: Sequence[Unit], progress: Callable[[int, int], None] | None = None
) -> list[Failure]:
    """The units that give an error or a warning, in order."""
    for header in _LANDMARKS:
        if not (home / "include" / header).is_file():
            raise UsageError(
                f"{home} is not a CANN toolkit: it has no include/{header}; "
                "name the folder that holds include/, such as /usr/local/Ascend/ascend-toolkit/latest"
            )
    compiler = find_compiler()
    flags = ["-fsyntax-only", *WARNINGS, "-Werror"]
    flags += [f"-isystem{(home / folder).absolute()}" for folder in _INCLUDE_FOLDERS if (home / folder).is_dir()]
    with tempfile.TemporaryDirectory() as name:
        tree = Path(name)
        write_tree(files, tree)
        outputs = list(in_parallel(lambda unit: compiler.run([*flags, *unit.arguments()], tree), units, progress))
    return [Failure(unit.source, output) for unit, output in zip(units, outputs, strict=True) if output]
