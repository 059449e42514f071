"""Times whole opgen commands on projects of 1, 100 and 1,000 specs, and prints ratios from that one run."""

from __future__ import annotations

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks import corpus
from opgen import resources
from opgen.lower.library import load_library
from opgen.output.formatter import native_binary

OPGEN = [str(Path(sys.executable).with_name("opgen"))]
CORES = os.cpu_count() or 1
REPEATS = 3  # of a command that is quick; the best is reported


class Project:
    def __init__(self, root: Path, size: int, seed: int) -> None:
        self.root, self.size = root, size
        self.times: dict[str, float] = {}
        self.peak_megabytes = 0
        corpus.write_specs(root / "op_specs", size, seed)
        self.operators = load_library([str(root / "op_specs")]).operators()
        self._edits = 0
        self._environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
        self._environment["OPGEN_CACHE_DIR"] = str(root / ".cache")
        (root / ".gitignore").write_text("*\n!op_specs/\n!*.yaml\n")
        identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid"]
        for command in (["init", "-q"], ["add", "op_specs"], [*identity, "commit", "-qm", "Specs"]):
            self.run(["git", *command])

    def run(self, command: Sequence[str], statuses: Sequence[int] = (0,)) -> None:
        with tempfile.TemporaryFile() as log:
            process = subprocess.Popen(
                command, cwd=self.root, env=self._environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            self.peak_megabytes = usage.ru_maxrss // 1024
            if process.returncode not in statuses:
                log.seek(0)
                sys.exit(f"{shlex.join(command)[:200]} failed:\n{log.read().decode(errors='replace')[-2000:]}")

    def time(self, label: str, work: Callable[[], object], before: Callable[[], object] = lambda: None) -> None:
        for _ in range(REPEATS):
            before()
            start = time.perf_counter()
            work()
            taken = time.perf_counter() - start
            self.times[label] = min(taken, self.times.get(label, taken))
            if taken > 10:
                break
        print(f"{self.size} specs, {label}: {self.times[label]:.3f} s", file=sys.stderr)

    def opgen(
        self, label: str, *arguments: str, before: Callable[[], object] = lambda: None, findings: bool = False
    ) -> None:
        self.time(label, lambda: self.run([*OPGEN, *arguments], (0, 1) if findings else (0,)), before)

    def remove(self, *names: str) -> None:
        for name in names:
            shutil.rmtree(self.root / name, ignore_errors=True)

    def edit(self) -> None:
        """Moves one limit of one spec, to a value that it has not had."""
        self._edits += 1
        spec = self.root / "op_specs" / "random0.yaml"
        head, _, tail = spec.read_text().partition("step: {type: int, min: 1, max: ")
        spec.write_text(f"{head}step: {{type: int, min: 1, max: {100 + self._edits}}}{tail.partition('}')[2]}")


def time_rendering(project: Project) -> None:
    project.opgen("render, cold", "render", "op_specs", before=lambda: project.remove(".cache", "generated"))
    print(f"{project.size} specs, largest process of a cold render: {project.peak_megabytes} MB")
    project.opgen("render, none changed", "render", "op_specs")
    project.opgen("render --check, none changed", "render", "op_specs", "--check")
    project.opgen("diff --base, none changed", "diff", "--base", "HEAD", "op_specs")
    project.opgen("render --check, one changed", "render", "op_specs", "--check", before=project.edit, findings=True)
    project.opgen("render, one changed", "render", "op_specs", before=project.edit)
    project.opgen("diff --base, one changed", "diff", "--base", "HEAD", "op_specs", findings=True)
    project.opgen("check", "check", "op_specs")


def time_formatter(project: Project) -> None:
    """clang-format by itself on the generated files, on every core."""
    files = [str(path) for path in (project.root / "generated").rglob("*") if path.suffix in (".h", ".cpp")]
    command = [str(native_binary()), f"--style=file:{resources.TEMPLATES / 'clang-format.yaml'}"]
    batches = [files[start :: 4 * CORES] for start in range(min(len(files), 4 * CORES))]
    with ThreadPoolExecutor(CORES) as pool:
        project.time(
            "clang-format alone", lambda: list(pool.map(lambda batch: project.run([*command, *batch]), batches))
        )


def time_signatures(project: Project, peer: str | None) -> None:
    (project.root / "json").mkdir()
    paths = [project.root / "json" / f"{operator.folder}.json" for operator in project.operators]
    for path, operator in zip(paths, project.operators, strict=True):
        path.write_text(json.dumps(corpus.msopgen_json(operator)))
    project.opgen(
        "import",
        "import",
        *map(str, paths),
        "-o",
        "imported",
        "--soc",
        "ascend910b",
        before=lambda: project.remove("imported"),
        findings=True,
    )
    if peer and project.size <= corpus.BATCH:
        commands = [
            [word.format(json=path, out=project.root / "peer" / path.stem) for word in shlex.split(peer)]
            for path in paths
        ]
        project.time(
            "peer",
            lambda: list(map(project.run, commands)),
            lambda: (project.remove("peer"), (project.root / "peer").mkdir()),
        )


def time_compiling(project: Project) -> None:
    project.opgen("verify, cold", "verify", "op_specs", before=lambda: project.remove(".cache"))
    project.opgen("verify, one changed", "verify", "op_specs", before=project.edit)
    project.run(["sh", "-c", f"{shlex.join(OPGEN)} cases op_specs/random0.yaml > cases.jsonl"])
    project.opgen("run, reference", "run", "op_specs", "--cases", "cases.jsonl", "--engine", "reference")
    project.opgen("run, built", "run", "op_specs", "--cases", "cases.jsonl")
    project.run([*OPGEN, "render", "op_specs"])
    project.opgen(
        "audit, built",
        "audit",
        "op_specs/random0.yaml",
        "generated/random0/op_host/random0_infershape.cpp",
        findings=True,
    )


def report(projects: dict[int, Project]) -> None:
    print(f"\n| Seconds | {' | '.join(f'{size:,}' for size in projects)} |\n|---|{'--:|' * len(projects)}")
    for label in dict.fromkeys(label for project in projects.values() for label in project.times):
        cells = (f"{each.times[label]:.2f}" if label in each.times else "" for each in projects.values())
        print(f"| {label} | {' | '.join(cells)} |")
    times = {(size, label): seconds for size, each in projects.items() for label, seconds in each.times.items()}
    cold = "render, cold"
    ratios = [
        ((100, "peer"), (100, cold)),
        ((1, cold), (1, "peer")),
        ((1000, cold), (1000, "clang-format alone")),
        ((1000, cold), (100, cold)),
    ]
    ratios += [
        ((1000, label), (1000, cold))
        for size, label in times
        if size == 1000 and "changed" in label and "verify" not in label
    ]
    ratios += [((100, "verify, one changed"), (100, "verify, cold"))]
    print("\n| Ratio | |\n|---|--:|")
    for top, bottom in ratios:
        if top in times and bottom in times:
            print(f"| {top[1]} ({top[0]:,}) / {bottom[1]} ({bottom[0]:,}) | {times[top] / times[bottom]:.3f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 100, 1000])
    parser.add_argument(
        "--compile-up-to",
        type=int,
        default=100,
        metavar="SIZE",
        help="the largest project on which verify, run and audit are timed",
    )
    parser.add_argument("--peer", help="a command that generates one operator from {json} into {out}")
    parser.add_argument(
        "--seed", type=int, default=time.time_ns() % 10**6, help="of the random specs; by default a new one"
    )
    args = parser.parse_args()
    print(f"seed {args.seed}, {CORES} cores")
    projects = {}
    # Not under /tmp, whose permissions msopgen refuses.
    resources.cache_dir().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=resources.cache_dir()) as folder:
        for size in args.sizes:
            project = projects[size] = Project(Path(folder, str(size)), size, args.seed)
            time_rendering(project)
            time_formatter(project)
            time_signatures(project, args.peer)
            if size <= args.compile_up_to:
                time_compiling(project)
    report(projects)


if __name__ == "__main__":
    main()
