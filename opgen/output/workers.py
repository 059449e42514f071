"""Worker processes that never outlive the run."""

from __future__ import annotations

import gc
import mmap
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import Any, TypeVar

from opgen.diagnostics import UsageError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_work: Callable[[int], Any]


class SharedFlag:
    """Set by any worker and seen by all, if it was made before they started."""

    def __init__(self) -> None:
        self._memory = mmap.mmap(-1, 1)

    def set(self) -> None:
        self._memory[0] = 1

    def is_set(self) -> bool:
        return self._memory[0] == 1


def map_in_workers(function: Callable[[Item], Outcome], items: Sequence[Item], workers: int) -> Iterator[Outcome]:
    """Workers are forked, so they start with the compiler imported and only outcomes are pickled."""
    pool = ProcessPoolExecutor(
        workers, multiprocessing.get_context("fork"), _start_worker, (lambda index: function(items[index]),)
    )
    try:
        yield from pool.map(_do_work, range(len(items)))
    except BrokenProcessPool:
        raise UsageError("a worker process was killed, perhaps for lack of memory; nothing was written") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[int], Any]) -> None:
    global _work
    _work = work
    gc.freeze()  # collections would otherwise walk, and so copy, all that was inherited
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _do_work(index: int) -> Any:
    return _work(index)


def _exit_with_parent() -> None:
    """An orphan would wait for work for ever, and keep the output folder locked."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
