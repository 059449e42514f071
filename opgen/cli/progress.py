"""A progress bar for long runs, on a terminal only."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

QUIET_SECONDS = 0.5
REDRAW_SECONDS = 0.1


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each of `total` steps. A short run shows nothing and does not import rich."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    with ExitStack() as stack:
        done = 0
        next_draw = time.monotonic() + QUIET_SECONDS
        draw: Callable[[int], None] | None = None

        def advance() -> None:
            nonlocal done, next_draw, draw
            done += 1
            if done < total and time.monotonic() >= next_draw:
                draw = draw or stack.enter_context(_bar(label, total))
                draw(done)
                next_draw = time.monotonic() + REDRAW_SECONDS

        yield advance


@contextmanager
def counted(label: str) -> Iterator[Callable[[int, int], None]]:
    """The same, for work that learns its total as it goes. The function takes the steps done, and the total."""
    with ExitStack() as stack:
        advance: Callable[[], None] | None = None

        def report(done: int, total: int) -> None:
            nonlocal advance
            advance = advance or stack.enter_context(progress(label, total))
            if done:
                advance()

        yield report


@contextmanager
def _bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (TextColumn(label, markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    # No thread redraws it, because callers fork; and standard output stays theirs.
    with Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done, refresh=True)
