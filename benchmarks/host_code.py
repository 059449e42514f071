"""Counts the instructions of generated host code, and of the same checks written by hand. Needs valgrind."""

from __future__ import annotations

import json
import os
import re
import shlex
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from opgen.cases.read import read_call
from opgen.harness import runner
from opgen.harness.build import Unit, build
from opgen.harness.codec import encode
from opgen.harness.engine import CompiledEngine
from opgen.harness.toolchain import find_compiler
from opgen.harness.wire import NodeRequest
from opgen.lower.library import load_library
from opgen.reference.engine import ReferenceEngine

FOLDER = Path(__file__).with_suffix("")
FUNCTIONS = {"infershape": "InferShape4", "tiling": "Tiling4"}


def instructions(executable: Path, requests: list[NodeRequest]) -> dict[str, int]:
    """The inclusive count of each function, over one run of all the requests."""
    with tempfile.TemporaryDirectory() as folder:
        profile = Path(folder, "profile")
        command = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={profile}", str(executable)]
        lines = "".join(f"{encode(request)}\n" for request in requests).encode()
        subprocess.run(command, input=lines, capture_output=True, check=True, env={**os.environ, "LD_BIND_NOW": "1"})
        annotate = ["callgrind_annotate", "--inclusive=yes", "--threshold=100", str(profile)]
        report = subprocess.run(annotate, capture_output=True, text=True, check=True).stdout
    counts: dict[str, int] = {}
    for count, name in re.findall(r"^\s*([\d,]+) .*?::((?:InferShape|Tiling)4\w+)[(<]", report, re.MULTILINE):
        counts[name] = max(counts.get(name, 0), int(count.replace(",", "")))
    return counts


def main() -> None:
    # -O2 goes last, where it wins, and on the shim too, whose own cost would otherwise flatter the ratios.
    os.environ["CXX"] = shlex.join(["sh", "-c", f'exec {shlex.join(find_compiler().command)} "$@" -O2', "sh"])
    library = load_library([str(FOLDER)])
    operators = library.operators()
    reference, engine = ReferenceEngine(operators, library.launched), CompiledEngine(operators, library.launched)
    files = [file for operator in operators for file in engine.project.generated(operator)]
    units = [Unit(file.path, "c++11") for file in files if re.search(r"(infershape|tiling\w*)\.cpp$", file.template)]
    tree = {**engine.project.files, "by_hand.cpp": (FOLDER / "by_hand.cpp").read_text()}
    executable = build(tree, [*units, Unit("by_hand.cpp", "c++11")], sanitize=False)

    cases = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text().splitlines()]
    calls = [read_call({**case, "layer": layer}, reference) for case in cases for layer in FUNCTIONS]
    generated = [replace(engine.request(call), count_allocations=True) for call in calls]
    by_hand = [replace(request, op=f"Hand{request.op}") for request in generated]
    replies = list(runner.run(executable, generated))
    for ours, theirs in zip(replies, runner.run(executable, by_hand), strict=True):
        assert ours.ok and (ours.shapes, ours.tiling) == (theirs.shapes, theirs.tiling), (ours, theirs)

    counts = instructions(executable, [*generated, *by_hand])
    print("| Operator | Layer | Generated | By hand | Ratio | Allocations |\n|---|---|--:|--:|--:|--:|")
    for call, reply in zip(calls, replies, strict=True):
        ours, theirs = (counts[f"{FUNCTIONS[call.layer]}{prefix}{call.target}"] for prefix in ("", "Hand"))
        print(f"| {call.target} | {call.layer} | {ours} | {theirs} | {ours / theirs:.2f} | {reply.allocations} |")


if __name__ == "__main__":
    main()
