"""`opgen verify`."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from opgen.cli.progress import counted
from opgen.diagnostics import UsageError, printable
from opgen.lower.library import load_library
from opgen.settings import find_settings
from opgen.verify.report import Report, describe, has_failed
from opgen.verify.run import Options, compile_for_toolkit, verify

MAX_COUNT = 100_000


def configure(parser: argparse.ArgumentParser) -> None:
    defaults = Options()
    parser.add_argument("specs", nargs="+", metavar="SPECS", help="spec files, or folders that hold them")
    parser.add_argument("--seed", type=int, default=defaults.seed, metavar="N", help="chooses the random cases")
    parser.add_argument(
        "--count", type=int, default=defaults.cases, metavar="N", help="cases for each operator (default %(default)s)"
    )
    parser.add_argument("--mutate", action="store_true", help="remove each guard in turn, and expect a case to notice")
    parser.add_argument(
        "--cann", action="append", default=[], type=Path, metavar="DIR", help="also compile against this toolkit"
    )
    parser.add_argument("--compile-only", action="store_true", help="with --cann, run no cases")
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(args: argparse.Namespace) -> int:
    if args.compile_only and (args.mutate or not args.cann):
        raise UsageError("--compile-only goes with --cann DIR, and without --mutate")
    if not 0 <= args.count <= MAX_COUNT:
        raise UsageError(f"--count is {args.count}, but must be from 0 to {MAX_COUNT:,}; for more, vary --seed")
    library = load_library(args.specs)
    settings = find_settings(Path(args.specs[0]))
    toolkits = []
    for home in args.cann:
        count, failures = compile_for_toolkit(library, settings, home, counted)
        toolkits.append({"home": str(home), "files": count, "failures": [each._asdict() for each in failures]})
    options = Options(args.seed, args.count, args.mutate)
    reports = [] if args.compile_only else verify(library, settings, options, counted)
    ok = not any(map(has_failed, reports)) and not any(each["failures"] for each in toolkits)
    if args.format == "json":
        print(json.dumps({"ok": ok, "seed": args.seed, "operators": reports, "toolkits": toolkits}))
    else:
        for line in "\n".join(_lines(reports, toolkits, args.seed)).split("\n"):
            print(printable(line))
    return 0 if ok else 1


def _lines(reports: Sequence[Report], toolkits: Sequence[dict[str, Any]], seed: int) -> Iterator[str]:
    for report in reports:
        yield from describe(report)
    for toolkit in toolkits:
        failures = toolkit["failures"]
        yield from (f"{each['source']} does not compile:\n{each['output'].rstrip()}" for each in failures)
        yield f"{toolkit['files'] - len(failures)} of {toolkit['files']} files compile against {toolkit['home']}"
    if reports:
        passed, cases = sum(not has_failed(each) for each in reports), sum(each["cases"] for each in reports)
        yield f"{passed} of {len(reports)} operators pass, on {cases:,} cases with seed {seed}"
    if guards := sum(each["guards"] for each in reports):
        survivors = [survivor for each in reports for survivor in each["survivors"]]
        implied = sum(bool(each["implied_by"]) for each in survivors)
        yield f"{guards - len(survivors):,} of {guards:,} removed guards noticed, {implied} implied by others"
