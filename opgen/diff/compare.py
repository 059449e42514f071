"""From the operators of two sides to the changes that callers would notice."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from opgen.diff.change import KINDS, Change
from opgen.diff.differences import Difference, differences
from opgen.diff.probe import Probe
from opgen.diff.search import find_witnesses
from opgen.diff.sides import Side
from opgen.ir.operator import Entry, Operator
from opgen.reference.engine import ReferenceEngine
from opgen.resources import cores

_PARTS_FOR_READERS = ("docs", "example")
_OPERATORS_PER_WORKER = 4  # fewer do not repay its start


def compare(old: Side, new: Side, progress: Callable[[int, int], None] = lambda done, total: None) -> list[Change]:
    """Sorted by operator, and then with the worst first."""
    comparison = _Comparison(old, new)
    names = sorted({*old.operators, *old.broken, *new.operators})
    workers = min(cores(), len(names) // _OPERATORS_PER_WORKER)
    if workers > 1:
        from opgen.output.workers import map_in_workers

        results = map_in_workers(comparison.changes, names, workers)
    else:
        results = map(comparison.changes, names)
    changes: list[Change] = []
    for done, found in enumerate(results, 1):
        changes += sorted(found, key=lambda change: KINDS.index(change.kind))
        progress(done, len(names))
    return changes


class _Comparison:
    def __init__(self, old: Side, new: Side) -> None:
        self._old = old
        self._new = new
        self._differences: dict[str, list[Difference]] = {}

    def changes(self, name: str) -> list[Change]:
        old, new = self._old.operators.get(name), self._new.operators.get(name)
        if old and new:
            return list(self._edited(old, new))
        if not old and (error := self._old.broken.get(name)):
            reason = f"did not load: {error.span.path}:{error.span.line}: {error.message}"
            return [Change(name, "unproven", None, reason, _outline(new) if new else None)]
        if old:
            return [Change(name, "removed", before=_outline(old))]
        assert new is not None
        return [Change(name, "added", after=_outline(new))]

    def _edited(self, old: Operator, new: Operator) -> Iterator[Change]:
        engines = ReferenceEngine([old], self._old.launched), ReferenceEngine([new], self._new.launched)
        yield from _parts(old, new)
        yield from _witnessed(Probe(old, new, engines, None), self._of_operator(old, new))
        before, after = ({entry.name: entry for entry in side.entries} for side in (old, new))
        for name in {**before, **after}:
            if name in before and name in after:
                found = [*differences(before[name], after[name]), *self._of_callees(before[name], after[name])]
                yield from _witnessed(Probe(old, new, engines, name), found)
            elif name in before:
                yield Change(new.name, "removed", before=name, layers=("aclnn",), api=name)
            else:
                yield Change(new.name, "added", after=name, layers=("aclnn",), api=name)

    def _of_operator(self, old: Operator, new: Operator) -> list[Difference]:
        if new.name not in self._differences:
            self._differences[new.name] = differences(old, new)
        return self._differences[new.name]

    def _of_callees(self, old: Entry, new: Entry) -> Iterator[Difference]:
        """A launch goes through the callee's tiling, so its rules are the entry's too."""
        for name in (name for name in new.launches if name in old.launches):
            is_reported = name in self._new.operators
            for each in self._of_operator(self._old.launched(name), self._new.launched(name)):
                if "tiling" in each.layers and each.effects & {"narrowed", "widened"}:
                    yield each.in_launch_of(name, is_reported)


def _witnessed(probe: Probe, found: Sequence[Difference]) -> Iterator[Change]:
    witnesses = find_witnesses(probe, found)
    # What follows from other differences is news only if nothing else explains it.
    explained = any(witnesses) or any(not each.derived and each.kind != "text" for each in found)
    for each, by_kind in zip(found, witnesses, strict=True):
        change = Change(
            probe.operators[1].name, each.kind, each.names[-1], each.before, each.after, each.layers, probe.api
        )
        yield from (change._replace(kind=kind, witness=witness) for kind, witness in by_kind.items())
        if not by_kind and not each.reported_elsewhere and not (each.derived and explained):
            yield change


def _parts(old: Operator, new: Operator) -> Iterator[Change]:
    for kind, own, other in (("removed", old, new), ("added", new, old)):
        if parts := {*own.generate} - {*other.generate}:
            shown = "text" if parts.issubset(_PARTS_FOR_READERS) else kind
            yield Change(new.name, shown, "generate", ", ".join(old.generate), ", ".join(new.generate))


def _outline(operator: Operator) -> str:
    return ", ".join([f"operator {operator.name}", *(entry.name for entry in operator.entries)])
