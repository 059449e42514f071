"""One render, from spec paths to the disk."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from opgen.diagnostics import SpecError
from opgen.output.build import Builder, Progress
from opgen.output.cache import Cache
from opgen.output.formatter import Formatter
from opgen.output.plan import make_plan
from opgen.output.tree import Tree
from opgen.output.write import apply

if TYPE_CHECKING:
    from opgen.output.generate import Compiler
    from opgen.settings import Settings


class Difference(NamedTuple):
    """A file that was not as the specs say."""

    path: str
    """From the working folder."""
    state: str
    """stale, missing or orphaned."""
    needs_force: bool
    before: bytes
    """Read only when checking."""
    after: bytes


def render(
    specs: Sequence[Path],
    output: Path,
    settings: Settings,
    compiler: Callable[[], Compiler],
    *,
    prune: bool = True,
    check: bool = False,
    force: bool = False,
    progress: Progress = lambda total: nullcontext(lambda: None),
) -> list[Difference]:
    """Brings `output` in step with `specs`, or with `check` only compares. `compiler` is not called if none changed."""
    output = Path(os.path.abspath(output))
    formatter = Formatter(settings.style, output)
    with Tree(output) as tree:
        cache = Cache(output, formatter.fingerprint())
        tree.stamps = cache.stamps
        builder = Builder(settings, tree, formatter, cache)
        units = builder.build(specs, compiler, progress)
        if not check:
            tree.create()
        plan = make_plan(tree, units, prune)
        changes = [change for change in (*plan.files, *plan.manifests) if change.exists or change.content is not None]
        differences = [
            Difference(
                tree.shown(change.path),
                "orphaned" if change.content is None else "stale" if change.exists else "missing",
                change.objection is not None,
                tree.read(change.path) if check else b"",
                change.content or b"",
            )
            for change in changes
        ]
        if not check:
            if not force and (objections := [change.objection for change in changes if change.objection]):
                raise SpecError(objections)
            apply(tree, plan)
            for change in plan.files:
                tree.current_digest(change.path)  # leaves stamps, so that the next run need not read them
        if builder.compiled_any or tree.stamps_changed:
            cache.save()
    return differences
