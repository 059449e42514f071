"""`opgen audit`."""

from __future__ import annotations

import argparse
import json

from opgen.audit.report import as_json, as_lines
from opgen.audit.run import audit
from opgen.audit.sources import Sources
from opgen.audit.trials import Oracle
from opgen.cann.chips import find_chip
from opgen.cli.progress import counted
from opgen.diagnostics import UsageError
from opgen.ir.operator import Operator
from opgen.lower.library import load_library


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("spec", metavar="SPEC", help="the operator's spec")
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="its C++ files; they are compiled and run")
    parser.add_argument("-I", dest="includes", action="append", default=[], metavar="DIR", help="a folder of headers")
    parser.add_argument("-D", dest="defines", action="append", default=[], metavar="NAME[=VALUE]", help="a macro")
    parser.add_argument("--soc", action="append", default=[], help="a chip that the sources serve; by default all")
    parser.add_argument("--seed", type=int, default=0, help="chooses the calls beyond the boundary cases")
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(args: argparse.Namespace) -> int:
    library = load_library([args.spec])
    operators = library.operators()
    if len(operators) != 1:
        raise UsageError(f"{args.spec} holds {len(operators)} specs; name the file of one")
    if "" in args.defines:
        raise UsageError("-D needs the name of a macro")
    oracle = Oracle(operators[0], library.launched)
    socs = [_chip(each, oracle.operator) for each in args.soc]
    with counted("compiling") as report:
        sources = Sources(args.sources, args.includes, args.defines)
        parts = audit(oracle, sources, socs=socs, seed=args.seed, progress=report)
    print(json.dumps(as_json(parts, oracle)) if args.format == "json" else "\n".join(as_lines(parts, oracle)))
    return int(any(part.findings for part in parts))


def _chip(spelling: str, operator: Operator) -> str:
    chip = find_chip(spelling)
    if chip is None or chip not in operator.contract.socs:
        raise UsageError(f"--soc {spelling}: the chips of {operator.name} are {', '.join(operator.contract.socs)}")
    return chip
