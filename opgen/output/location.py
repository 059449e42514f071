"""Where output goes when neither -o nor the settings say."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from opgen.diagnostics import UsageError
from opgen.output import manifest
from opgen.output.build import anchor
from opgen.output.tree import read_manifests
from opgen.spec.discover import SPECS_FOLDER

OUTPUT_FOLDER = "generated"


def default_output(arguments: Sequence[Path]) -> Path:
    """`generated/` beside the specs folder, but not in a parent folder that nothing marks as part of the project."""
    places = {(path, True) if path.is_dir() else (path.parent, False) for path in arguments}
    homes = {_home(Path(os.path.abspath(folder)), named) for folder, named in places}
    outermost = Path(os.path.commonpath(list(homes)))
    if outermost not in homes:
        choices = " and ".join(sorted(os.path.relpath(home / OUTPUT_FOLDER) for home in homes))
        raise UsageError(f"these specs would go to different folders, {choices}; choose one with -o")
    return outermost / OUTPUT_FOLDER


def _home(folder: Path, named: bool) -> Path:
    """`named` says that the folder was itself an argument, and is not just where a spec file lies."""
    working = Path.cwd()
    for candidate in (folder, *folder.parents):
        if candidate.name == SPECS_FOLDER:
            if not working.is_relative_to(candidate) or _renders_beside(candidate):
                return candidate.parent
            break
    is_specs_folder = not working.is_relative_to(folder) and (named or folder.is_relative_to(working))
    return folder.parent if is_specs_folder or _renders_beside(folder) else folder


def _renders_beside(folder: Path) -> bool:
    """Whether an earlier render put the output of specs from this folder beside it."""
    output = folder.parent / OUTPUT_FOLDER
    if not os.path.isdir(output / manifest.FOLDER):
        return False
    inside = os.path.relpath(os.path.realpath(folder), anchor(output)) + "/"
    return any(
        spec.startswith(inside)
        for owner, data in read_manifests(output).items()
        for spec in manifest.parse(data, str(output / manifest.manifest_path(owner))).specs
    )
