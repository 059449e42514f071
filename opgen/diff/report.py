"""Changes as text for a terminal, as Markdown for a pull request, or as JSON."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from opgen.diagnostics import printable
from opgen.diff.change import KINDS, Change

_HEADING = "## What this change does to callers"
_NO_CHANGE = "No change in behaviour."
_NO_WITNESS = "the rules differ, but no input was found that tells them apart"
_LONGEST = 600  # characters of a rule or a result; JSON has them whole, and a witness is never cut
_COLOURS = {"unproven": "1;33", "widened": "1;32", "added": "1;32", "tiling": "1;36", "text": "2"}


def as_json(changes: Sequence[Change]) -> str:
    listed = [{**each._asdict(), "witness": each.witness and each.witness.case} for each in changes]
    return json.dumps({"changes": listed})


def as_text(changes: Sequence[Change], colour: bool) -> str:
    def paint(text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if colour else text

    lines = []
    for change in changes:
        subject = " ".join(filter(None, (change.api or change.op, change.rule)))
        kind = paint(change.kind, _COLOURS.get(change.kind, "1;31"))
        lines.append(f"{kind}: {paint(printable(subject), '1')}{_layers(change)}")
        for sign, code, text in (("-", "31", change.before), ("+", "32", change.after)):
            lines += [paint(f"  {sign} {_shortened(text)}", code)] if text else []
        lines += [f"  {label + ':':9}{text}" for label, text in _evidence(change)]
        lines += [f"  {_NO_WITNESS}"] * _lacks_witness(change) + [""]
    return "\n".join([*lines, _summary(changes)])


def as_markdown(changes: Sequence[Change]) -> str:
    if not changes:
        return f"{_HEADING}\n\n{_NO_CHANGE}"
    from opgen.codegen.markdown import code

    lines = [_HEADING, "", _summary(changes)]
    for op, own in groupby(changes, key=lambda change: change.op):
        lines += ["", f"### {code(printable(op))}", ""]
        for change in own:
            subject = "".join(f" {code(printable(each))}" for each in (change.api, change.rule) if each)
            lines.append(f"- {f'**{change.kind}**' if change.is_breaking else change.kind}{subject}{_layers(change)}")
            texts = (("before", change.before), ("after", change.after))
            facts = [*((label, _shortened(text)) for label, text in texts if text), *_evidence(change)]
            lines += [f"  - {label}: {code(text)}" for label, text in facts]
            lines += [f"  - {_NO_WITNESS}"] * _lacks_witness(change)
    return "\n".join(lines)


def _layers(change: Change) -> str:
    return f" ({', '.join(change.layers)})" if change.layers else ""


def _lacks_witness(change: Change) -> bool:
    return change.kind == "unproven" and change.rule is not None


def _shortened(text: str) -> str:
    return printable(text if len(text) <= _LONGEST else text[:_LONGEST] + "...")


def _evidence(change: Change) -> Iterator[tuple[str, str]]:
    if witness := change.witness:
        yield "witness", json.dumps(witness.case)
        yield "was", _shortened(_outcome(witness.before, witness.after))
        yield "now", _shortened(_outcome(witness.after, witness.before))


def _outcome(own: Mapping[str, Any], other: Mapping[str, Any]) -> str:
    if not own["ok"]:
        status = f" with {own['status']}" if "status" in own and not other["ok"] else ""
        return f"refused{status}: {own['message']}"
    if not other["ok"]:
        return "accepted"
    return json.dumps(_differing(own, other))


def _differing(own: Any, other: Any) -> Any:
    if not (isinstance(own, dict) and isinstance(other, dict)):
        return own
    return {key: _differing(value, other.get(key)) for key, value in own.items() if value != other.get(key)}


def _summary(changes: Sequence[Change]) -> str:
    if not changes:
        return _NO_CHANGE
    counts = Counter(change.kind for change in changes)
    listed = ", ".join(f"{counts[kind]} {kind}" for kind in KINDS if counts[kind])
    breaking = sum(change.is_breaking for change in changes)
    return f"{len(changes)} change{'s' * (len(changes) != 1)}: {listed}. {breaking or 'None'} may break callers."
