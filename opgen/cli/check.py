"""`opgen check`."""

from __future__ import annotations

import argparse
from pathlib import Path

from opgen.cli.report import format_diagnostics
from opgen.lower.library import load_library
from opgen.settings import find_settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("specs", nargs="+", metavar="SPECS", help="spec files, or folders that hold them")
    parser.add_argument("--format", choices=("text", "json", "github"), default="text")


def run(args: argparse.Namespace) -> int:
    library = load_library(args.specs)
    find_settings(Path(args.specs[0]))
    count = len(library.operators())
    print(format_diagnostics([], "json") if args.format == "json" else f"{count} spec{'s' * (count != 1)}, no errors")
    return 0
