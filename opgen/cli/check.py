"""`opgen check`."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from opgen.cases.examples import malformed_examples
from opgen.cli.progress import progress
from opgen.cli.report import format_diagnostics
from opgen.diagnostics import Diagnostic, Span, SpecError
from opgen.lower.library import Library, load_library
from opgen.output.generate import workers_for
from opgen.settings import find_settings
from opgen.spec.clashes import clashes


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("specs", nargs="+", metavar="SPECS", help="spec files, or folders that hold them")
    parser.add_argument("--format", choices=("text", "json", "github"), default="text")


def run(args: argparse.Namespace) -> int:
    library = load_library(args.specs)
    find_settings(Path(args.specs[0]))
    count, examine = len(library.paths), partial(_examine, library)
    if (workers := workers_for(count)) > 1:
        from opgen.output.workers import map_in_workers

        outcomes = map_in_workers(examine, library.paths, workers)
    else:
        outcomes = map(examine, library.paths)
    errors: list[Diagnostic] = []
    exports = {}
    with progress("Checking", count) as advance:
        for path, (found, names) in zip(library.paths, outcomes, strict=True):
            errors += found
            exports[path] = names
            advance()
    if errors := errors + clashes(exports):
        raise SpecError(errors)
    print(format_diagnostics([], "json") if args.format == "json" else f"{count} spec{'s' * (count != 1)}, no errors")
    return 0


def _examine(library: Library, path: Path) -> tuple[Sequence[Diagnostic], Sequence[tuple[str, Span]]]:
    """A spec's errors, and the names that it takes."""
    try:
        operator = library.operator(path)
    except SpecError as error:
        return error.diagnostics, ()
    return list(malformed_examples(operator, library.launched)), operator.exports
