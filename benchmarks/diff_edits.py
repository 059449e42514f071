"""Scores `opgen diff` on seeded random edits of op_specs/. The compiled code of both sides is the judge.

Whether an edit changes behaviour is decided without `diff`: both sides run the cases of the unedited spec, and blind
mutations of them. Each edited operator takes a name of its own, so that dozens share one compilation.
"""

from __future__ import annotations

import argparse
import io
import json
import re
import shutil
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain, islice
from math import prod
from pathlib import Path
from random import Random
from typing import Any

import yaml

from benchmarks import spec_edits
from benchmarks.blind_cases import Case, mutations, tensors
from benchmarks.corpus import LIBRARY
from opgen import cli
from opgen.cases.generate import generate_calls
from opgen.cases.read import contract_of, read_call
from opgen.cases.values import CaseError
from opgen.cases.write import case_of, result_of
from opgen.diagnostics import SpecError
from opgen.harness import runner
from opgen.harness.build import Unit, build
from opgen.harness.engine import CompiledEngine
from opgen.harness.project import Project
from opgen.lower.library import Library
from opgen.output.workers import map_in_workers
from opgen.reference.calls import Call
from opgen.reference.engine import ReferenceEngine
from opgen.resources import cores
from opgen.settings import Settings

WITNESSED_SHARE = 0.95
_SPEC_CASES = 600
_MUTATIONS = 3000
_CASES_AT_ONCE = 300
_EDITS_PER_BUILD = 25
_SLOW_SIZES = range(2**16, 2**30 + 1)  # of an entry's tensors, for which the shim may move every element
_TAG = re.compile(r"Edit\d+x")
_VERDICTS = {"narrowed": (True, False), "widened": (False, True), "tiling": (True, True)}

Result = dict[str, Any]


@dataclass
class Trial:
    spec: Path
    sort: str
    description: str
    text: str
    tag: str  # ends the names of the edited operator and its entries in a build
    same_code: bool  # the generated C++ is the same bytes, so there is nothing to run
    changes: list[dict[str, Any]] = field(default_factory=list)
    seconds: float = 0  # of CPU time that diff took, with opgen already imported
    evidence: Case | None = None  # on which the sides differ, found without diff
    replays: list[bool] = field(default_factory=list)  # for each witness

    @property
    def kinds(self) -> set[str]:
        return {each["kind"] for each in self.changes} - {"text"}

    @property
    def verdict(self) -> str:
        if any(self.replays):
            return "witness"
        return "no change" if not self.kinds else "unproven" if "unproven" in self.kinds else "no witness"


@contextmanager
def _library_copy() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        yield Path(shutil.copytree(LIBRARY, name, dirs_exist_ok=True))


@contextmanager
def _edited(spec: Path, text: str, library_copy: Path) -> Iterator[Path]:
    (edited := library_copy / spec.name).write_text(text, encoding="utf-8")
    yield edited
    shutil.copy(spec, edited)


def draw(specs: Sequence[Path], count: int, seed: int) -> list[Trial]:
    """Distinct edits that leave a valid spec."""
    rng = Random(seed)
    trials: dict[str, Trial] = {}
    original_code = cache(_code)
    with _library_copy() as folder:
        while len(trials) < count:
            spec = rng.choice(specs)
            tree = yaml.load(spec.read_bytes(), yaml.CSafeLoader)
            unedited = _dump(tree)
            if not (made := spec_edits.edit(tree, rng)) or (text := _dump(tree)) in trials or text == unedited:
                continue
            with _edited(spec, text, folder) as edited:
                if (code := _code(edited)) is not None:
                    trials[text] = Trial(spec, *made, text, f"Edit{len(trials)}x", code == original_code(spec))
    return list(trials.values())


def _diff(trial: Trial, folder: Path) -> list[dict[str, Any]]:
    with _edited(trial.spec, trial.text, folder) as edited, redirect_stdout(io.StringIO()) as printed:
        cli.main(["diff", str(trial.spec), str(edited), "--format", "json"])
    return json.loads(printed.getvalue())["changes"]


def _dump(tree: Any) -> str:
    return yaml.dump(tree, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)


def _code(spec: Path) -> list[str] | None:
    """None if the spec has an error."""
    library = Library([spec])
    try:
        [operator] = library.operators()
    except SpecError:
        return None
    return [file.text for file in Project(Settings(), library.launched).generated(operator)]


def _tagged(trial: Trial) -> str:
    tree = yaml.safe_load(trial.text)
    tree.pop("examples", None)
    entries = {name + trial.tag: entry for name, entry in tree.pop("aclnn", {}).items()}
    launching = re.sub(rf"\b{tree['op']}\b", tree["op"] + trial.tag, json.dumps(entries))
    return _dump({**tree, "op": tree["op"] + trial.tag, **({"aclnn": json.loads(launching)} if entries else {})})


class Build:
    """One program with both sides of every trial."""

    def __init__(self, trials: Sequence[Trial], scratch: Path) -> None:
        edited = [scratch / f"{each.spec.stem}_{each.tag.lower()}.yaml" for each in trials]
        for path, trial in zip(edited, trials, strict=True):
            path.write_text(_tagged(trial), encoding="utf-8")
        self.library = Library([*dict.fromkeys(each.spec for each in trials), *edited])
        operators = self.library.operators()
        self.reference = ReferenceEngine(operators, self.library.launched)
        self._engine = CompiledEngine(operators, self.library.launched)
        project = self._engine.project
        for operator in operators:
            project.add_host(operator)
            if operator.entries:
                project.add_entries(operator)
        # Most of a unit's cost is the headers, so those with the same options are compiled as one.
        batches: dict[Unit, str] = {}
        for unit in project.units:
            batch = Unit(unit.source if unit.flags else f"{unit.standard}.cpp", unit.standard, unit.flags)
            batches[batch] = batches.get(batch, "") + f'#include "{unit.source}"\n'
        files = {unit.source: text for unit, text in batches.items()} | project.files
        self._program = build(files, list(batches), sanitize=False)

    def run(self, cases: Sequence[Case], tag: str = "") -> list[Result | None]:
        """What a caller sees, less the wording of a refusal. None for a case that this side cannot take."""
        calls = [self._call(case, tag) for case in cases]
        requests = (self._engine.request(call) for call in calls if call)
        replies = runner.run(self._program, requests)
        results = [call and result_of(self._engine.outcome(call, next(replies))) for call in calls]
        return [_observed(each) if each and "error" not in each else None for each in results]

    def _call(self, case: Case, tag: str) -> Call | None:
        key = "api" if "api" in case else "op"
        try:
            return read_call({**case, key: case[key] + tag}, self.reference)
        except CaseError:
            return None

    def cases_of(self, spec: Path, seed: int) -> list[Case]:
        operator = self.library.operator(spec)
        calls = generate_calls(operator, self.reference, seed=seed, count=_SPEC_CASES)
        return [case_of(call, contract_of(call, self.reference)) for call in calls]


def _observed(result: Result) -> Result:
    launches = [{**each, "op": _TAG.sub("", each["op"])} for each in result.get("launches", ())]
    return {**result, "rule": None, "message": None, "launches": launches}


def _differ(before: Result | None, after: Result | None) -> bool:
    # Not `!=` alone, by which a NaN differs from itself.
    return bool(before and after) and before != after and _canonical(before) != _canonical(after)


def _canonical(result: Result | None) -> str:
    return json.dumps(result, sort_keys=True)


def judge(trials: Sequence[Trial], seed: int, scratch: Path) -> None:
    program = Build(trials, scratch)
    for spec in dict.fromkeys(each.spec for each in trials):
        cases = sorted(filter(_is_quick, program.cases_of(spec, seed)), key=lambda case: len(json.dumps(case)))
        known = list(zip(cases, program.run(cases), strict=True))
        small = [case for case, result in known if result and result["ok"] and len(json.dumps(case)) < 2000]
        for trial in (each for each in trials if each.spec == spec):
            numbers = sorted({int(each) for each in re.findall(r"\b\d{1,18}\b", trial.description)})
            blind = islice(filter(_is_quick, mutations(small, numbers, Random(seed))), _MUTATIONS)
            trial.evidence = _first_difference(program, chain(known, _with_results(program, blind)), trial.tag)
            trial.replays = [_replays(program, each, trial.tag) for each in trial.changes if each["witness"]]


def _is_quick(case: Case) -> bool:
    return not any(prod(each["shape"]) in _SLOW_SIZES for arg in case.get("args", {}).values() for each in tensors(arg))


def _with_results(program: Build, cases: Iterator[Case]) -> Iterator[tuple[Case, Result | None]]:
    while some := list(islice(cases, _CASES_AT_ONCE)):
        yield from zip(some, program.run(some), strict=True)


def _first_difference(program: Build, known: Iterator[tuple[Case, Result | None]], tag: str) -> Case | None:
    while some := list(islice(known, _CASES_AT_ONCE)):
        for (case, before), after in zip(some, program.run([case for case, _ in some], tag), strict=True):
            if _differ(before, after):
                return case
    return None


def _replays(program: Build, change: dict[str, Any], tag: str) -> bool:
    """With different outcomes, and in the direction that the change's kind says."""
    [before], [after] = program.run([change["witness"]]), program.run([change["witness"]], tag)
    if not (before and after and _differ(before, after)):
        return False
    verdicts = (before["ok"], after["ok"])
    return verdicts == _VERDICTS.get(change["kind"], verdicts)


def _scored(trials: list[Trial], seed: int) -> list[Trial]:
    with _library_copy() as folder:
        for trial in trials:
            start = time.process_time()
            trial.changes = _diff(trial, folder)
            trial.seconds = time.process_time() - start
    with tempfile.TemporaryDirectory() as scratch:
        judge([each for each in trials if each.changes or not each.same_code], seed, Path(scratch))
    return trials


def score(specs: Sequence[Path], count: int, seed: int) -> list[Trial]:
    drawn = sorted(draw(specs, count, seed), key=lambda trial: trial.spec)
    batches = [drawn[start : start + _EDITS_PER_BUILD] for start in range(0, count, _EDITS_PER_BUILD)]
    trials: list[Trial] = []
    for batch in map_in_workers(partial(_scored, seed=seed), batches, min(len(batches), cores())):
        trials += batch
        print(f"{len(trials)} of {count} edits", file=sys.stderr)
    return trials


def report(trials: Sequence[Trial]) -> bool:
    """Prints the figures, and says whether they meet the targets."""
    for trial in trials:
        if not all(trial.replays) or trial.verdict == "unproven" or (trial.evidence and trial.verdict != "witness"):
            said = ", ".join(f"{each['kind']} {each['rule']}" for each in trial.changes)
            print(f"{trial.spec.name} {trial.description}\n  diff: {said}; replays: {trial.replays}")
            print(f"  differs on: {json.dumps(trial.evidence)[:600]}")
    print(f"\n{len(trials)} edits:", dict(Counter(each.sort for each in trials)))
    counts = Counter((each.verdict, each.evidence is not None) for each in trials)
    same = Counter(each.verdict for each in trials if each.same_code)
    print(f"{'diff gives':12}{'sides differ':>14}{'none seen':>11}{'of which same C++':>19}")
    for verdict in ("witness", "unproven", "no witness", "no change"):
        print(f"{verdict:12}{counts[verdict, True]:14}{counts[verdict, False]:11}{same[verdict]:19}")
    changing = sum(each.evidence is not None for each in trials)
    replays = [each for trial in trials for each in trial.replays]
    print(f"a witness that replays: {counts['witness', True]} of {changing} edits that change behaviour")
    print(f"witnesses that replay: {sum(replays)} of {len(replays)}")
    seconds = sorted(each.seconds for each in trials)
    slowest = max(trials, key=lambda each: each.seconds)
    median, high = seconds[len(seconds) // 2], seconds[len(seconds) * 95 // 100]
    print(f"CPU seconds of a diff: median {median:.2f}, 95th percentile {high:.1f}, most {slowest.seconds:.1f}")
    print(f"  the slowest: {slowest.spec.name} {slowest.description}")
    return not counts["no change", True] and counts["witness", True] >= WITNESSED_SHARE * changing


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    return int(not report(score(sorted(LIBRARY.glob("*.yaml")), args.edits, args.seed)))


if __name__ == "__main__":
    sys.exit(main())
