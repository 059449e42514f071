"""An audit's result, for people and for programs."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import Any

from opgen.audit.run import Audited
from opgen.audit.trials import Oracle
from opgen.cases.write import case_of


def as_json(parts: Sequence[Audited], oracle: Oracle) -> dict[str, Any]:
    findings = [(part, finding) for part in parts for finding in part.findings]
    return {
        "findings": [
            {
                "kind": each.kind,
                "layer": part.layer,
                "rule": each.rule,
                "also": each.also,
                "detail": each.detail,
                "witness": {"id": f"{each.kind}-{number}", **case_of(each.witness, oracle.contract(each.witness))},
            }
            for number, (part, each) in enumerate(findings, 1)
        ],
        "audited": [
            {
                "layer": part.layer,
                "target": part.target,
                "calls": part.calls,
                "not_run": len(part.unanswered),
                "untried": part.untried,
                "refuses_all": part.refuses_all,
            }
            for part in parts
        ],
    }


def as_lines(parts: Sequence[Audited], oracle: Oracle) -> Iterator[str]:
    for part in parts:
        count = len(part.findings)
        yield f"{part.target} {part.layer}: {part.calls} calls, {count or 'no'} finding{'s' * (count != 1)}"
        if part.refuses_all:
            yield "  it refused every call; add any source that registers its tiling classes or its data dependencies"
        if part.unanswered:
            yield f"  {len(part.unanswered)} more calls could not be run: {_printable(part.unanswered[0])}"
        if part.untried:
            yield f"  not tested, as no call was found that breaks them: {', '.join(part.untried)}"
        for each in part.findings:
            rules = ", ".join(filter(None, (each.rule, *each.also)))
            yield f"  {each.kind}{f' [{rules}]' if rules else ''}: {_printable(each.detail)}"
            yield f"    {json.dumps(case_of(each.witness, oracle.contract(each.witness)))}"


def _printable(text: str) -> str:
    """The audited code may log anything."""
    return "".join(each if each.isprintable() else " " for each in text)
