"""Write the C++ for specs, or check that it is up to date."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from opgen.cli.progress import progress
from opgen.diagnostics import Diagnostic, Span, UsageError
from opgen.output import manifest
from opgen.output.location import default_output
from opgen.output.render import Difference, render
from opgen.output.summary import summarise_check, summarise_render
from opgen.settings import Settings, find_settings
from opgen.spec.discover import SETTINGS_NAME, find_specs

if TYPE_CHECKING:
    from opgen.output.generate import Compiler


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("specs", nargs="+", type=Path, metavar="SPECS", help="spec files, or folders of them")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="DIR",
        help="the output folder (default: generated/ beside the specs folder)",
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="write nothing; show what is out of date and exit 1 if any")
    mode.add_argument("--force", action="store_true", help="replace and delete files even if they were edited")
    parser.add_argument("--exit-code", action="store_true", help="exit 1 if a file was written or removed")
    parser.add_argument("--format", choices=("text", "json", "github"), default="text", help="how to report")


def run(args: argparse.Namespace) -> int:
    folders = [path for path in args.specs if path.is_dir()]
    emptied = len(folders) == len(args.specs) and not any(any(folder.rglob("*.[yY]*[lL]")) for folder in folders)
    specs = [] if emptied else find_specs(args.specs)
    settings = _shared_settings({os.path.dirname(spec) for spec in specs} or set(map(str, folders)))
    output = args.output or settings.output or default_output(args.specs)
    if emptied and not (output / manifest.FOLDER).is_dir():
        specs = find_specs(args.specs)  # with nothing to prune either, having no specs is an error
    differences = render(
        specs,
        output,
        settings,
        partial(_compiler, specs, settings),
        prune=bool(folders),
        check=args.check,
        force=args.force,
        progress=partial(progress, "Checking" if args.check else "Rendering"),
    )
    shown = os.path.join(os.path.relpath(output), "")
    if not args.check:
        print(summarise_render(differences, len(specs), shown, args.format))
        return int(args.exit_code and bool(differences))
    annotations = _annotations(differences) if args.format == "github" else ""
    print(summarise_check(differences, len(specs), shown, args.format, annotations))
    return 1 if differences else 0


def _shared_settings(spec_folders: set[str]) -> Settings:
    """One run has one output folder, so it cannot serve specs that belong to different projects."""
    folders = sorted(map(os.path.abspath, spec_folders))
    common = os.path.commonpath(folders)
    for folder in folders:
        while len(folder) > len(common):
            if os.path.isfile(own := os.path.join(folder, SETTINGS_NAME)):
                raise UsageError(f"{os.path.relpath(own)} covers only some of these specs; render those on their own")
            folder = os.path.dirname(folder)
    return find_settings(Path(common))


def _compiler(specs: Sequence[Path], settings: Settings) -> Compiler:
    from opgen.output.compiler import SpecCompiler

    return SpecCompiler(specs, settings)


def _annotations(differences: Sequence[Difference]) -> str:
    from opgen.cli.report import format_diagnostics

    findings = [
        Diagnostic(Span(each.path, 1, 1), each.state, f"this generated file is {each.state}", "run opgen render")
        for each in differences
    ]
    return format_diagnostics(findings, "github").rstrip("\n")
