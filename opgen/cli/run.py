"""`opgen run`."""

from __future__ import annotations

import argparse
import json
import re
import sys
from collections.abc import Iterator, Sequence
from math import isfinite
from pathlib import Path
from typing import Any

from opgen.cases.expect import mismatches
from opgen.cases.file import read_cases
from opgen.cases.read import LAYERS, read_call
from opgen.cases.values import CaseError
from opgen.cases.write import result_of
from opgen.diagnostics import UsageError
from opgen.ir.operator import Operator
from opgen.lower.library import Library, load_library
from opgen.reference.calls import Call, Outcome
from opgen.reference.engine import ReferenceEngine
from opgen.settings import find_settings

_TENSOR = re.compile(r"(\w+)\[([-\d,\s]*)\](?:/(\w+))?(?:=(\[.*\]))?")
_SECTIONS = {"input": "inputs", "attr": "attrs", "output": "outputs", "arg": "args"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("specs", nargs="+", metavar="SPECS", help="spec files, or folders that hold them")
    parser.add_argument("--cases", metavar="FILE", help="one case a line, as JSON; - is standard input")
    parser.add_argument("--engine", choices=("compiled", "reference"), default="compiled")
    parser.add_argument("--sanitize", action="store_true", help="build with AddressSanitizer and UBSan")
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help="of spec errors; results are always JSON"
    )
    one = parser.add_argument_group(
        "one case",
        "A value is JSON, a word, or a tensor such as float16[2,-1], int32[2]=[0,1] or float32[1,3,8,8]/NCHW. "
        "Repeat a list's name for each member.",
    )
    one.add_argument("--op", help="the operator, if the specs describe several")
    one.add_argument("--api", help="an aclnn entry, such as aclnnAbs")
    one.add_argument("--layer", choices=LAYERS, help="by default infershape, or aclnn with --api")
    one.add_argument("--soc", help="the chip; by default the spec's first")
    for flag in _SECTIONS:
        one.add_argument(f"--{flag}", action="append", default=[], metavar="NAME=VALUE")


def run(args: argparse.Namespace) -> int:
    library = load_library(args.specs)
    operators = library.operators()
    flagged = any(getattr(args, flag) for flag in (*_SECTIONS, "op", "api", "layer", "soc"))
    if flagged == bool(args.cases):
        raise UsageError("give either --cases FILE, or one case with flags such as --input x='float16[2,3]'")
    reference = ReferenceEngine(operators, library.launched)
    cases = [_case_from_flags(args, operators)] if flagged else _read_cases(args.cases)
    calls = [_call(case, reference) for case in cases]
    runnable = [call for call in calls if isinstance(call, Call)]
    outcomes = reference.run(runnable) if args.engine == "reference" else _compiled(args, library, operators, runnable)
    status = 0
    for number, (case, call) in enumerate(zip(cases, calls, strict=True), 1):
        result = _result(case, next(outcomes) if isinstance(call, Call) else Outcome(error=str(call)))
        status = max(status, 2 if "error" in result else "mismatches" in result)
        print(json.dumps({"id": _id(case, number), **result}))
    return int(status)


def _id(case: Any, number: int) -> Any:
    given = case.get("id") if isinstance(case, dict) else None
    return given if isinstance(given, str | int) or (isinstance(given, float) and isfinite(given)) else number


def _compiled(
    args: argparse.Namespace, library: Library, operators: Sequence[Operator], calls: Sequence[Call]
) -> Iterator[Outcome]:
    from opgen.cli.progress import counted
    from opgen.harness.engine import CompiledEngine

    engine = CompiledEngine(operators, library.launched, find_settings(Path(args.specs[0])), sanitize=args.sanitize)
    if calls:
        with counted("compiling") as report:
            engine.build((call.target for call in calls), report)
    return engine.run(calls)


def _call(case: Any, reference: ReferenceEngine) -> Call | CaseError:
    try:
        return case if isinstance(case, CaseError) else read_call(case, reference)
    except CaseError as error:
        return error


def _result(case: Any, outcome: Outcome) -> dict[str, Any]:
    result = result_of(outcome)
    try:
        found = mismatches(case["expect"], result) if "error" not in result and "expect" in case else []
    except CaseError as error:
        return {"error": str(error)}
    return {**result, "mismatches": found} if found else result


def _read_cases(path: str) -> list[Any]:
    if path == "-":
        return read_cases(sys.stdin.buffer, "standard input")
    with open(path, "rb") as file:
        return read_cases(file, path)


def _case_from_flags(args: argparse.Namespace, operators: Sequence[Operator]) -> dict[str, Any]:
    is_api = bool(args.api or args.arg or args.layer == "aclnn")
    contracts = (
        [entry.contract for each in operators for entry in each.entries]
        if is_api
        else [each.contract for each in operators]
    )
    key = "api" if is_api else "op"
    if (name := getattr(args, key)) is None and len(contracts) != 1:
        raise UsageError(f"choose one with --{key}: {', '.join(each.name for each in contracts) or 'there is none'}")
    case: dict[str, Any] = {
        key: name or contracts[0].name,
        **{k: v for k in ("layer", "soc") if (v := getattr(args, k))},
    }
    lists = {
        operand.name for each in contracts if each.name == case[key] for operand in each.operands if operand.is_list
    }
    for flag, section in _SECTIONS.items():
        for assignment in getattr(args, flag):
            operand, equals, text = assignment.partition("=")
            if not equals:
                raise UsageError(f"--{flag} takes NAME=VALUE, not '{assignment}'")
            values, value = case.setdefault(section, {}), _flag_value(text)
            if operand in values and operand not in lists:
                raise UsageError(f"--{flag} gives '{operand}' twice, but it is not a list")
            values[operand] = (
                [*(values.get(operand) or ()), value] if operand in lists and isinstance(value, dict) else value
            )
    return case


def _flag_value(text: str) -> Any:
    try:
        if tensor := _TENSOR.fullmatch(text):
            dtype, dims, format, contents = tensor.groups()
            return {
                "shape": json.loads(f"[{dims}]"),
                "dtype": dtype,
                "format": format,
                "value": contents and json.loads(contents),
            }
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
