"""What verifying an operator found."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

from opgen.reference.calls import Call


class Fault(NamedTuple):
    """`kind` is one of those in docs/verify.md."""

    kind: str
    message: str
    call: Call


class Finding(TypedDict):
    kind: str
    message: str
    case: Mapping[str, Any] | None  # one that `opgen run` replays


class Survivor(TypedDict):
    """A guard whose removal no case noticed."""

    guard: str
    implied_by: Sequence[str]  # the rules that refuse, before it, every case that breaks it


class Report(TypedDict):
    op: str
    cases: int
    findings: Sequence[Finding]
    unreached: Sequence[str]  # the rules that refused no case
    guards: int  # how many were removed in turn
    survivors: Sequence[Survivor]


def has_failed(report: Report) -> bool:
    return bool(report["findings"]) or not all(each["implied_by"] for each in report["survivors"])


def describe(report: Report) -> list[str]:
    """Lines for a terminal."""
    counts = [f"{report['cases']:,} cases"]
    if report["guards"]:
        counts.append(f"{report['guards'] - len(report['survivors'])} of {report['guards']} removed guards noticed")
    lines = [f"{report['op']}: {'FAILED' if has_failed(report) else 'ok'}, {', '.join(counts)}"]
    for finding in report["findings"]:
        lines.append(f"  {finding['kind']}: " + finding["message"].replace("\n", "\n    "))
        lines += [f"    {json.dumps(finding['case'])}"] if finding["case"] else []
    for survivor in report["survivors"]:
        before = ", ".join(survivor["implied_by"])
        lines.append(f"  {survivor['guard']} " + (f"is implied by {before}" if before else "can be removed unnoticed"))
    if report["unreached"]:
        lines.append(f"  no case is refused by {', '.join(report['unreached'])}")
    return lines
