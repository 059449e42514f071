"""Tiling as opgen generates it: by formula, by a kind, and a hand-written one that calls the guard function."""

import struct
from dataclasses import replace

import pytest

from opgen.cases.read import read_call
from opgen.harness import runner
from opgen.harness.build import Unit, build
from opgen.harness.engine import CompiledEngine
from opgen.lower.library import Library
from opgen.reference.engine import ReferenceEngine

SPECS = {
    "project": """
op: Project
socs: [ascend910b, ascend910_93]
inputs:
  x: {dtype: float16, shape: ["*batch", K]}
  w: {dtype: x, shape: [K, N]}
attrs:
  scale: {type: float, default: 0.5}
let:
  rows: "prod(batch)"
  step: {ascend910b: 16, ascend910_93: 32}
outputs:
  y: {dtype: x, shape: ["*batch", N]}
""",
    "rows": """
op: Rows
socs: [ascend910b]
max_kernel_args: 2
inputs:
  x: {dtype: float32, shape: ["*batch", D]}
attrs:
  eps: {type: float, default: 0.25}
  spill: {type: int, default: 0}
outputs:
  y: {dtype: x, shape: x.shape}
tiling:
  data: {eps: eps, rows: "prod(batch)", per_core: "ceil_div(rows, cores)", outer: batch, wide: "D > 8"}
  block_dim: "ceil_div(rows, per_core)"
  variants: {whole: "D * 4 <= ub_bytes", halves: "D * 2 <= ub_bytes"}
  workspace: spill
""",
    "nibbles": """
op: Nibbles
socs: [ascend910b]
inputs:
  x: {dtype: [int8, int4], rank: {max: 8}}
  other: {dtype: x, rank: {max: 8}}
broadcast: {kind: numpy}
outputs:
  y: {dtype: x}
tiling: {kind: broadcast}
""",
}
OWN_TILING = """
#include "project/op_host/project_tiling_guard.cpp"

struct Data {
    int64_t rows, k, n, step, lastBatchDim;
    double scale;
};

static ge::graphStatus Tiling(gert::TilingContext* context)
{
    opgen::ProjectFacts facts;
    if (opgen::CheckProjectTiling(context, facts) != ge::GRAPH_SUCCESS) {
        return ge::GRAPH_FAILED;
    }
    *context->GetTilingData<Data>() = {
        facts.rows, facts.k, facts.n, facts.step, facts.batch[facts.batch.size() - 1], facts.scale};
    return context->SetBlockDim(facts.rows < 8 ? 1 : 8);
}

IMPL_OP_OPTILING(Project).Tiling(Tiling).TilingParse<opgen::CompileInfo>(opgen::ParseCompileInfo);
"""


class Bench:
    def __init__(self, folder):
        for name, text in SPECS.items():
            (folder / f"{name}.yaml").write_text(text)
        library = Library(sorted(folder.iterdir()))
        operators = {each.name: each for each in library.operators()}
        self.reference = ReferenceEngine(list(operators.values()), library.launched)
        self.compiled = CompiledEngine(list(operators.values()), library.launched)
        project = self.compiled.project
        project.generated(operators["Project"])
        project.add_host(operators["Rows"])
        project.add_host(operators["Nibbles"])
        units = [*project.units, Unit("own.cpp", "c++11")]
        self.executable = build({**project.files, "own.cpp": OWN_TILING}, units, sanitize=True, werror=True)

    def call(self, op, inputs, **rest):
        return read_call({"op": op, "layer": "tiling", "inputs": inputs, **rest}, self.reference)

    def reply(self, call, **platform):
        return next(runner.run(self.executable, [replace(self.compiled.request(call), **platform)]))

    def outcome(self, call, **platform):
        return self.compiled.outcome(call, self.reply(call, **platform))


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return Bench(tmp_path_factory.mktemp("specs"))


def tensor(dtype, *shape):
    return {"shape": list(shape), "dtype": dtype}


@pytest.mark.parametrize(("soc", "spelling", "step"), [("ascend910b", None, 16), ("ascend910_93", "ASCEND910_93", 32)])
def test_a_hand_written_tiling_is_given_the_facts(bench, soc, spelling, step):
    call = bench.call("Project", {"x": tensor("float16", 3, 5, 7), "w": tensor("float16", 7, 11)}, soc=soc)
    tiling = bench.reply(call, short_version=spelling).tiling
    assert struct.unpack("5qd", tiling.data) == (15, 7, 11, step, 5, 0.5)
    assert tiling.block_dim == 8


def test_a_hand_written_tiling_stops_at_the_guard(bench):
    outcome = bench.outcome(bench.call("Project", {"x": tensor("float16", 3, 7), "w": tensor("float16", 8, 11)}))
    assert outcome.message == "Project: K must be the same throughout x [3, 7] and w [8, 11] [rule dim.K]"


def test_formulas_fill_the_tiling_data(bench):
    call = bench.call("Rows", {"x": tensor("float32", 10, 10, 60_000)})
    outcome = bench.outcome(call)
    data = {"eps": 0.25, "rows": 100, "per_core": 3, "outer_count": 2, "outer": [10, 10] + [0] * 23, "wide": 1}
    assert outcome.tiling == (1, "halves", 34, 0, data)
    assert outcome == bench.reference.run_one(call)


@pytest.mark.parametrize(
    ("shape", "attrs", "rule"),
    [
        ((2, 100_000), {}, "tiling.variants"),
        ((0, 4), {}, "tiling.block_dim"),
        ((2**40, 2**40, 1), {}, "tiling.data.rows"),
        ((2, 4), {"spill": -1}, "tiling.workspace"),
        ((2, 4), {"spill": 64}, "max_kernel_args.workspace"),
    ],
)
def test_a_formula_that_gives_no_plan_refuses_the_call(bench, shape, attrs, rule):
    call = bench.call("Rows", {"x": tensor("float32", *shape)}, attrs=attrs)
    assert bench.outcome(call).rule == rule
    assert bench.outcome(call) == bench.reference.run_one(call)


@pytest.mark.parametrize(
    ("dtype", "dims", "platform", "words"),
    [
        ("int4", (4, 4), {}, "whole number of bytes"),
        ("int8", (2**30, 2**30), {}, "at most 2^56 elements"),
        ("int8", (4, 4), {"cores": 0}, "no cores or no UB"),
        ("int8", (4, 4), {"ub_bytes": 0}, "no cores or no UB"),
        ("int8", (4, 4), {"ub_bytes": 32}, "UB is too small"),
    ],
)
def test_a_kind_says_why_it_has_no_plan(bench, dtype, dims, platform, words):
    call = bench.call("Nibbles", {"x": tensor(dtype, dims[0], 1), "other": tensor(dtype, dims[1])})
    assert words in bench.outcome(call, **platform).message


def test_a_kind_plans_more_than_2_to_the_32_elements_without_the_heap(bench):
    call = bench.call("Nibbles", {"x": tensor("int8", 2**20, 1), "other": tensor("int8", 2**20)})
    reply = bench.reply(call, count_allocations=True)
    tiling = bench.compiled.outcome(call, reply).tiling
    assert (tiling.variant, tiling.block_dim, tiling.data["total"], reply.allocations) == ("broadcast", 48, 2**40, 0)
