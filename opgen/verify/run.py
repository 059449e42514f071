"""Verifies a library's operators, several at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from opgen.harness.cann import Failure, compile_against
from opgen.harness.engine import CompiledEngine
from opgen.harness.project import Project
from opgen.ir.operator import Operator
from opgen.lower.library import Library
from opgen.output.workers import map_in_workers
from opgen.reference.engine import ReferenceEngine
from opgen.resources import cores
from opgen.settings import Settings
from opgen.verify.examination import Examination
from opgen.verify.mutation import Mutants
from opgen.verify.passes import Passes
from opgen.verify.report import Report, has_failed

Progress = Callable[[str], AbstractContextManager[Callable[[int, int], None]]]
"""Given a label, a context with a function that takes the steps done and their total."""


class Options(NamedTuple):
    seed: int = 0
    cases: int = 1000
    mutate: bool = False


def verify(library: Library, settings: Settings, options: Options, progress: Progress) -> list[Report]:
    """A report for each operator, in order."""
    operators = library.operators()
    passes = Passes(settings, options, library.launched)
    reports = {each.name: report for each in operators if (report := passes.recall(each))}
    if waiting := [each for each in operators if each.name not in reports]:
        fresh = _examine(waiting, library, settings, options, progress)
        for report, operator in zip(fresh, waiting, strict=True):
            reports[operator.name] = report
            if not has_failed(report):
                passes.record(operator, report)
    return [reports[each.name] for each in operators]


def _examine(
    operators: Sequence[Operator], library: Library, settings: Settings, options: Options, progress: Progress
) -> Iterator[Report]:
    reference = ReferenceEngine(operators, library.launched)
    compiled = CompiledEngine(operators, library.launched, settings, sanitize=True)
    with progress("compiling") as advance:
        compiled.build([*reference.nodes, *reference.apis], advance)
    with progress("compiling without each guard") as advance:
        mutants = Mutants(operators, compiled, advance) if options.mutate else None

    def report_on(operator: Operator) -> Report:
        found = Examination(operator, reference, compiled, options.seed, options.cases)
        mutated = None if found.findings else mutants
        return Report(
            op=operator.name,
            cases=len(found.results),
            findings=found.findings,
            unreached=[] if found.findings else found.unreached(),
            guards=len(mutated.guards[operator.name]) if mutated else 0,
            survivors=mutated.survivors(operator, reference, found.results) if mutated else [],
        )

    with progress("verifying") as advance:
        for done, report in enumerate(map_in_workers(report_on, operators, min(cores(), len(operators))), 1):
            advance(done, len(operators))
            yield report


def compile_for_toolkit(
    library: Library, settings: Settings, home: Path, progress: Progress
) -> tuple[int, list[Failure]]:
    """How many generated files were compiled against a real toolkit's headers, and those that failed."""
    operators = {each.name: each for each in library.operators()}
    project = Project(settings, lambda name: operators.get(name) or library.launched(name))
    for operator in operators.values():
        project.add_as_generated(operator)
    with progress(f"compiling against {home}") as advance:
        return len(project.units), compile_against(home, project.files, list(project.units), advance)
