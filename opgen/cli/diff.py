"""`opgen diff`."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from opgen.cli.progress import counted
from opgen.cli.report import wants_colour
from opgen.diagnostics import UsageError
from opgen.diff import report
from opgen.diff.change import Change
from opgen.diff.files import Edit, open_revision

if TYPE_CHECKING:
    from opgen.diff.sides import Side


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "opgen diff [--format FORMAT] (OLD NEW | --base REV SPECS...)"
    parser.epilog = "Exit status: 1 if a change is narrowed, output, abi, removed or unproven; otherwise 0."
    parser.add_argument("specs", nargs="+", type=Path, metavar="SPECS", help="spec files, or folders of them")
    parser.add_argument("--base", metavar="REV", help="compare the files on the disk with this git revision")
    parser.add_argument(
        "--format",
        choices=("text", "markdown", "json", "github"),
        default="text",
        help="how to report; github is text, with errors in specs as annotations",
    )


def run(args: argparse.Namespace) -> int:
    changes = _between_paths(args.specs) if args.base is None else _since(args.base, args.specs)
    if args.format == "json":
        print(report.as_json(changes))
    elif args.format == "markdown":
        print(report.as_markdown(changes))
    else:
        print(report.as_text(changes, wants_colour(sys.stdout)))
    return int(any(change.is_breaking for change in changes))


def _between_paths(paths: list[Path]) -> list[Change]:
    if len(paths) != 2:
        raise UsageError("give OLD and NEW, or --base REV and the specs, as in 'opgen diff --base HEAD op_specs/'")
    from opgen.diff.sides import sides_of_paths

    return _compared(*sides_of_paths(*paths))


def _since(base: str, paths: list[Path]) -> list[Change]:
    with open_revision(base, paths) as revision:
        edit = Edit(revision, paths)
        if not edit.changed:
            return []
        from opgen.diff.sides import sides_of_edit

        sides = sides_of_edit(edit)
    return _compared(*sides)


def _compared(old: Side, new: Side) -> list[Change]:
    from opgen.diff.compare import compare

    with counted("Comparing") as progress:
        return compare(old, new, progress)
