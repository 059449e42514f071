"""Builds driver.cpp around the real planners and puts requests through it."""

import subprocess
from pathlib import Path
from typing import NamedTuple

from opgen.harness.toolchain import WARNINGS, find_compiler
from opgen.ir.kinds import KINDS, decode
from opgen.resources import TEMPLATES
from opgen.verify.plans import Operands, Platform, judge_plan

DRIVER = Path(__file__).with_name("driver.cpp")
STRICT = ["-std=c++11", *WARNINGS, "-Wconversion", "-Wsign-conversion", "-pedantic", "-Werror"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


class Request(NamedTuple):
    kind: str
    operands: Operands
    axes: tuple
    platform: Platform


class Plan(NamedTuple):
    key: int
    block_dim: int
    workspace: int
    data: dict


def judge(request, plan):
    return judge_plan(*request, *plan)


def variant_name(request, plan):
    return KINDS[request.kind].variants[plan.key].name


class Planner:
    def __init__(self, folder):
        (folder / "tiling_data.h").write_text("".join(_struct(kind) for kind in KINDS.values()))
        self.program = folder / "driver"
        arguments = [*STRICT, *SANITIZERS, f"-I{TEMPLATES / 'support'}", "-I.", str(DRIVER), "-o", self.program.name]
        complaints = find_compiler().run(arguments, folder)
        assert complaints is None, complaints

    def plan_all(self, requests):
        """For each request a Plan, or the text of the planner's refusal."""
        text = "".join(_line(request) for request in requests)
        output = subprocess.run([self.program], input=text, stdout=subprocess.PIPE, text=True, check=True).stdout
        return [_parse(request, line) for request, line in zip(requests, output.splitlines(), strict=True)]

    def plan(self, request):
        return self.plan_all([request])[0]


def _struct(kind):
    members = "".join(f"{f.ctype} {f.member}{f'[{f.count}]' if f.count > 1 else ''};\n" for f in kind.fields)
    return f"struct {kind.name.capitalize()}Data {{\n{members}}};\n"


def _line(request):
    kind, operands, axes, platform = request
    axis = sum(1 << axis for axis in axes) if kind == "reduce" else sum(axes)
    words = [kind, platform.cores, platform.ub_bytes, platform.lib_workspace, operands.buffers, axis]
    for group in (operands.inputs, operands.outputs):
        words.append(len(group))
        for operand in group:
            words += [operand.bits, len(operand.shape), *operand.shape] if operand else [0, 0]
    return " ".join(map(str, words)) + "\n"


def _parse(request, line):
    if line.startswith("error "):
        return line.removeprefix("error ")
    *numbers, raw = line.split()
    return Plan(*map(int, numbers), decode(KINDS[request.kind].fields, bytes.fromhex(raw)))
