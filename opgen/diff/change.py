"""One effect of an edit. It imports nothing of the compiler, so that a run with no edits stays quick."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

# In the order in which they are reported.
BREAKING = ("removed", "abi", "narrowed", "output", "unproven")
KINDS = (*BREAKING, "widened", "tiling", "added", "text")
LAYERS = ("infershape", "tiling", "aclnn")


class Witness(NamedTuple):
    """A case, and what `opgen run` prints for it on each side. A built-in planner's arguments stand in for its plan."""

    case: Mapping[str, Any]
    before: Mapping[str, Any]
    after: Mapping[str, Any]


class Change(NamedTuple):
    op: str
    kind: str
    rule: str | None = None  # None: the whole operator or entry
    before: str | None = None
    after: str | None = None
    layers: tuple[str, ...] = ()
    api: str | None = None  # the entry, if the rule is an entry's
    witness: Witness | None = None

    @property
    def is_breaking(self) -> bool:
        return self.kind in BREAKING
