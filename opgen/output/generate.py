"""Turns specs into formatted files, on every core when there are enough of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, Protocol

from opgen.diagnostics import Diagnostic, Span, SpecError, UsageError
from opgen.output.digest import digest, with_lf
from opgen.output.formatter import Formatter, needs_formatting
from opgen.output.manifest import is_output_path
from opgen.resources import cores

# Below this many jobs, starting workers costs more than it saves.
MIN_JOBS_FOR_WORKERS = 12
MAX_JOBS_PER_BATCH = 8
# Each worker holds a compiler and a clang-format, so this bounds memory on large machines.
MAX_WORKERS = 8


class Generated(NamedTuple):
    files: Mapping[str, str]
    """Unformatted text by path in the output folder."""
    exports: Sequence[tuple[str, Span]] = ()
    depends_on: Sequence[Path] = ()


class Compiler(Protocol):
    def operator(self, spec: Path) -> Generated: ...

    def support(self) -> Generated: ...


class Job(NamedTuple):
    spec: Path | None
    """None for the support files."""
    on_disk: Mapping[str, tuple[str, str]]
    """Files that are intact, as (digest before formatting, digest after). The same text needs no formatting again."""


class Result(NamedTuple):
    spec: Path | None
    exports: Sequence[tuple[str, Span]]
    depends_on: Sequence[Path]
    files: dict[str, tuple[str, str]]
    """Digests before and after formatting."""
    texts: dict[str, bytes]
    """The final contents, except of files that the disk holds already."""
    errors: Sequence[Diagnostic] = ()


def workers_for(jobs: int) -> int:
    return min(cores(), MAX_WORKERS) if jobs >= MIN_JOBS_FOR_WORKERS else 1


def generate(jobs: Sequence[Job], compiler: Compiler, formatter: Formatter) -> Iterator[Result]:
    """A result for each job. Once one has errors, the others may lack their files."""
    if (workers := workers_for(len(jobs))) > 1:
        from opgen.output.workers import SharedFlag, map_in_workers

        size = max(1, min(MAX_JOBS_PER_BATCH, len(jobs) // (4 * workers)))
        shared = _Pipeline(compiler, formatter, SharedFlag())
        for results in map_in_workers(lambda batch: list(shared.run([batch])), _batches(jobs, size), workers):
            yield from results
    else:
        from threading import Event

        size = 1 if len(jobs) < MIN_JOBS_FOR_WORKERS else MAX_JOBS_PER_BATCH
        yield from _Pipeline(compiler, formatter, Event()).run(_batches(jobs, size))


class _Flag(Protocol):
    def set(self) -> None: ...

    def is_set(self) -> bool: ...


class _Pipeline:
    def __init__(self, compiler: Compiler, formatter: Formatter, failed: _Flag) -> None:
        self._compiler = compiler
        self._formatter = formatter
        self._failed = failed

    def run(self, batches: Iterable[Sequence[Job]]) -> Iterator[Result]:
        """Compiles each batch while clang-format works on the one before."""
        with ExitStack() as stack:
            finish_previous: Callable[[], list[Result]] = list
            for batch in batches:
                finish = self._start(batch, stack.enter_context(ExitStack()))
                yield from finish_previous()
                finish_previous = finish
            yield from finish_previous()

    def _start(self, batch: Sequence[Job], cleanup: ExitStack) -> Callable[[], list[Result]]:
        results = [self._compile(job) for job in batch]
        if self._failed.is_set():  # nothing will be written, so the errors need not wait for formatting
            return lambda: [result._replace(files={}, texts={}) for result in results]
        unformatted = [(result, path) for result in results for path in result.texts if needs_formatting(path)]
        formatted = cleanup.enter_context(self._formatter.running([result.texts[path] for result, path in unformatted]))

        def finish() -> list[Result]:
            with cleanup:
                for (result, path), text in zip(unformatted, formatted(), strict=True):
                    result.texts[path] = text
                    result.files[path] = (result.files[path][0], digest(text))
            return results

        return finish

    def _compile(self, job: Job) -> Result:
        try:
            generated = self._compiler.operator(job.spec) if job.spec else self._compiler.support()
        except SpecError as error:
            self._failed.set()
            return Result(job.spec, (), (), {}, {}, error.diagnostics)
        result = Result(job.spec, generated.exports, generated.depends_on, {}, {})
        for path, text in generated.files.items():
            if not is_output_path(path):
                raise UsageError(
                    f"{job.spec} would generate {path!r}, which is no file of the output folder; rename it"
                )
            data = with_lf(text.encode())
            before = digest(data)
            if path in job.on_disk and job.on_disk[path][0] == before:
                result.files[path] = job.on_disk[path]
            else:
                result.files[path] = (before, before)
                result.texts[path] = data
        return result


def _batches(jobs: Sequence[Job], size: int) -> list[Sequence[Job]]:
    return [jobs[start : start + size] for start in range(0, len(jobs), size)]
