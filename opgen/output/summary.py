"""What a render did, or what a check found, in each output format."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from opgen.output.render import Difference

STATES = ("stale", "missing", "orphaned")


def summarise_render(differences: Sequence[Difference], specs: int, output: str, format: str) -> str:
    written = [each.path for each in differences if each.state != "orphaned"]
    removed = [each.path for each in differences if each.state == "orphaned"]
    if format == "json":
        return _json({"output": output, "specs": specs, "written": written, "removed": removed})
    if not differences:
        return _up_to_date(specs, output)
    removal = f", removed {len(removed)}" if removed else ""
    return f"{output}: wrote {_count(len(written), 'file')}{removal} for {_count(specs, 'spec')}"


def summarise_check(differences: Sequence[Difference], specs: int, output: str, format: str, annotations: str) -> str:
    diff = "".join(map(_unified_diff, differences))
    if format == "json":
        paths = {state: [each.path for each in differences if each.state == state] for state in STATES}
        forced = [each.path for each in differences if each.needs_force]
        return _json({"output": output, "specs": specs, **paths, "needs_force": forced, "diff": diff})
    if not differences:
        return _up_to_date(specs, output)
    listing = annotations or "\n".join(f"{each.state}: {each.path}{_remark(each)}" for each in differences)
    counts = Counter(each.state for each in differences)
    totals = ", ".join(f"{counts[state]} {state}" for state in STATES if counts[state])
    return f"{diff}\n{listing}\n{output} is out of date ({totals}); render again without --check"


def _remark(difference: Difference) -> str:
    return " (not as opgen wrote it: needs --force)" if difference.needs_force else ""


def _up_to_date(specs: int, output: str) -> str:
    return f"{output} is up to date ({_count(specs, 'spec')})"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _json(value: object) -> str:
    import json

    return json.dumps(value, indent=2)


def _unified_diff(difference: Difference) -> str:
    """In the form that `git apply` and `patch -p1` take."""
    from difflib import unified_diff

    end = "\t" if " " in difference.path else ""  # marks where such a name stops
    lines = unified_diff(
        _lines(difference.before),
        _lines(difference.after),
        "/dev/null" if difference.state == "missing" else f"a/{difference.path}{end}",
        "/dev/null" if difference.state == "orphaned" else f"b/{difference.path}{end}",
    )
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def _lines(data: bytes) -> list[str]:
    return [line.decode(errors="replace") for line in data.splitlines(keepends=True)]
