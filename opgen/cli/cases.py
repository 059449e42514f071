"""`opgen cases`."""

from __future__ import annotations

import argparse
import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from opgen.cann.chips import CHIPS, find_chip
from opgen.cases.boundary import BoundaryCase, boundary_cases, expectation
from opgen.cases.read import contract_of
from opgen.cases.write import case_of
from opgen.cli.progress import progress
from opgen.diagnostics import UsageError
from opgen.ir.operator import Operator
from opgen.lower.library import load_library
from opgen.reference.engine import ReferenceEngine
from opgen.settings import Settings, find_settings

_OWN_LINES = re.compile(rb'(?:\{"id": "[^"]*/(?:accepted|refused)(?:-\d+)?", [^\n]*\n)*')
_Found = Sequence[tuple[Operator, Sequence[BoundaryCase]]]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("specs", nargs="+", metavar="SPECS", help="spec files, or folders that hold them")
    parser.add_argument("--format", choices=("jsonl", "gtest"), default="jsonl", help="for `opgen run`, or unit tests")
    parser.add_argument("--soc", help="keep only this chip's tiling and aclnn cases")
    parser.add_argument("--seed", type=int, default=0, help="chooses among the calls at a boundary")
    parser.add_argument(
        "-o", "--output", type=Path, help="a file for jsonl, a folder for gtest; by default standard output"
    )


def run(args: argparse.Namespace) -> int:
    soc = args.soc and find_chip(args.soc)
    if args.soc is not None and not soc:
        raise UsageError(f"--soc {args.soc}: the chips are {', '.join(CHIPS)}")
    library = load_library(args.specs)
    operators = library.operators()
    engine = ReferenceEngine(operators, library.launched)
    found = []
    with progress("searching", len(operators)) as advance:
        for operator in operators:
            cases = boundary_cases(operator, engine, args.seed)
            kept = [each for each in cases if each.call.layer == "infershape" or soc in (None, each.call.soc)]
            found.append((operator, kept))
            advance()
    if args.format == "gtest":
        _write_gtest(found, engine, soc, find_settings(Path(args.specs[0])), args.output)
    elif args.output:
        _save({args.output: "".join(_lines(found, engine)).encode()}, _OWN_LINES.fullmatch)
    else:
        sys.stdout.writelines(_lines(found, engine))
    return 0


def _lines(found: _Found, engine: ReferenceEngine) -> Iterator[str]:
    for id, call, outcome in (each for _, cases in found for each in cases):
        yield json.dumps({"id": id, **case_of(call, contract_of(call, engine)), "expect": expectation(outcome)}) + "\n"


def _write_gtest(
    found: _Found, engine: ReferenceEngine, soc: str | None, settings: Settings, output: Path | None
) -> None:
    from opgen.cases.gtest import NOTICE, GtestWriter
    from opgen.output.formatter import Formatter

    writer = GtestWriter(settings)
    texts: dict[str, str] = {}
    by_chip = 0
    for operator, cases in found:
        # Only the harness of ops-cv lets a tiling test choose its chip; the others' is fixed by the build.
        chips = () if soc or settings.layout == "ops-cv" else operator.contract.socs
        usable = [each for each in cases if each.call.layer != "tiling" or _holds_on(chips, each, engine)]
        by_chip += len(cases) - len(usable)
        texts.update(writer.files(operator, usable))
    formatter = Formatter(settings.style, (output or Path()).absolute())
    with formatter.running([text.encode() for text in texts.values()]) as results:
        files = dict(zip(texts, results(), strict=True))
    if output:
        _save({output / path: content for path, content in files.items()}, lambda old: NOTICE.encode() in old)
        print(*(output / path for path in files), sep="\n")
    else:
        sys.stdout.writelines(f"// ---- {path}\n{content.decode()}\n" for path, content in files.items())
    if by_chip:
        print(f"opgen: left out {by_chip} tiling cases that depend on the chip; name it with --soc", file=sys.stderr)
    if writer.left_out:
        count, first = len(writer.left_out), writer.left_out[0]
        print(f"opgen: left out {count} cases that the harness cannot describe, such as {first}", file=sys.stderr)


def _holds_on(chips: Sequence[str], case: BoundaryCase, engine: ReferenceEngine) -> bool:
    return all(engine.run_one(replace(case.call, soc=chip)).ok == case.outcome.ok for chip in chips)


def _save(files: Mapping[Path, bytes], is_own: Callable[[bytes], object]) -> None:
    """Replaces only files from an earlier run. If any other is in the way, it writes none."""
    for path in files:
        if path.is_dir():
            raise UsageError(f"{path} is a folder; name a file")
        if path.is_file() and not is_own(path.read_bytes()):
            raise UsageError(f"{path} was not written by `opgen cases`; move it away, or choose another -o")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
