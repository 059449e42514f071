"""Example programs, built against the shim with ASan and leak checking."""

import re

import numpy as np
import pytest

from opgen.cases.read import read_call
from opgen.cases.sample import sample_case
from opgen.harness.build import build
from opgen.harness.project import Project
from opgen.harness.runner import run_program
from opgen.lower.library import load_library
from opgen.settings import Settings
from tests.aclnn.library import SPECS, Engines, engines, engines_of

WITH_ENTRIES = sorted(path.stem for path in SPECS.glob("*.yaml") if "\naclnn:" in path.read_text(encoding="utf-8"))


def run_example(built, name, edit=str):
    operator, entry = built.entries[name]
    project = Project(Settings(), built.library.launched)
    project.add_entries(operator)
    unit = project.example(operator, entry)
    files = project.files | {unit.source: edit(project.files[unit.source])}
    return run_program(build(files, [*project.units, unit], sanitize=True, werror=True), entry.contract.socs[0])


def test_the_example_of_cat_prints_what_numpy_computes():
    done = run_example(engines(), "aclnnCat")
    joined = np.concatenate(np.arange(1, 33).reshape(2, 4, 4), axis=1)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.split() == ["out:", *map(str, joined.ravel())]


@pytest.mark.parametrize(
    ("right", "wrong", "report"),
    [
        pytest.param(
            "member.release();", "(void)member;", "heap-use-after-free|double-free|runtime error", id="freed again"
        ),
        pytest.param(
            "aclDestroyTensorList(object);", "(void)object;", "memory leaks", id="leak", marks=pytest.mark.slow
        ),
    ],
)
def test_freeing_a_lists_members_again_or_never_is_caught(right, wrong, report):
    done = run_example(engines(), "aclnnCat", lambda text: text.replace(right, wrong))
    assert done.returncode != 0
    assert re.search(report, done.stderr)


@pytest.mark.slow
@pytest.mark.parametrize("stem", WITH_ENTRIES)
def test_every_example_of_the_library_runs_clean(stem):
    built = Engines(load_library([str(SPECS / f"{stem}.yaml")]))
    for name in built.entries:
        done = run_example(built, name)
        assert (done.returncode, done.stderr) == (0, ""), name
        assert re.match(r"\w+.*: \S", done.stdout), name


EVERY_KIND = r"""
op: Probe
socs: [ascend950]
aclnn:
  Probe:
    params:
      stream: {dtype: bfloat16}
      main: {dtype: complex64, list: {size: 3}, rank: 0}
      class: {dtype: float8_e5m2, format: NCHW, rank: 4}
      absent: {dtype: bool, optional: true}
      alpha: {type: scalar, dtype: [float16]}
      beta: {type: scalar, dtype: [complex128]}
      sizes: {type: int, list: {size: 2}, min: 3}
      scales: {type: float, list: true}
      flags: {type: bool, list: true}
      mode: {type: string, one_of: ["a\"b\\ ??/ %n é"]}
      kind: {type: dtype, one_of: [int8]}
      count: {type: uint, ctype: uint32_t}
      eps: {type: float, ctype: double}
      keep: {type: bool}
      out: {out: true, dtype: float16, shape: stream.shape}
    run: {out: stream}
"""


@pytest.mark.slow
def test_an_example_with_every_kind_of_param_runs_clean(tmp_path):
    done = run_example(engines_of(tmp_path, EVERY_KIND), "aclnnProbe")
    assert (done.returncode, done.stderr) == (0, "")
    bits = np.arange(1, 17, dtype="float16").view("uint16")
    assert done.stdout.split(": ")[1].split() == [*map(str, bits)]


TIED = """
op: Probe
socs: [ascend910b]
inputs: {x: {shape: ["*batch", D]}, gamma: {shape: [D]}, table: {shape: [D, 2]}}
dtypes: [[float16, float32, float32, float16], [float32, float16, float16, float32]]
checks: [{require: "%s"}]
outputs: {y: {shape: x.shape}}
aclnn: {Probe: {params: {self: x, gamma: gamma, table: table, out: y}}}
"""


def sampled(probe):
    return sample_case(*probe.entries["aclnnProbe"], probe.library.launched)


def test_the_search_keeps_tied_dims_equal_and_takes_a_row_of_the_table(tmp_path):
    probe = engines_of(tmp_path, TIED % "D % 16 == 0")
    case = sampled(probe)
    assert probe.reference.run_one(read_call(case, probe.reference)).ok
    assert case["args"]["table"]["shape"] == [16, 2]


def test_the_search_leaves_out_optional_inputs_that_it_cannot_fit(tmp_path):
    spec = """
op: Probe
socs: [ascend910b]
inputs: {x: {dtype: float32}, extra: {optional: true, dtype: x}}
checks: [{when: "extra is not None", require: "extra.numel * extra.numel * extra.numel == 50653"}]
outputs: {y: {dtype: x, shape: x.shape}}
aclnn: {Probe: {params: {self: x, extra: extra, out: y}}}
"""
    assert sampled(engines_of(tmp_path, spec))["args"]["extra"] is None


def test_the_specs_own_example_is_used_where_the_search_finds_nothing(tmp_path):
    spec = TIED % "D * D * D == 50653"
    assert sampled(engines_of(tmp_path, spec)) is None
    example = """examples:
  - api: aclnnProbe
    layer: aclnn
    args:
      self: {shape: [37], dtype: float16}
      gamma: {shape: [37], dtype: float32}
      table: {shape: [37, 2], dtype: float32}
      out: {shape: [37], dtype: float16}
    expect: {status: 0}
"""
    assert sampled(engines_of(tmp_path, spec + example))["args"]["self"]["shape"] == [37]


def test_a_spec_with_only_entries_gives_a_toolkit_only_those_to_compile(tmp_path):
    probe = engines_of(tmp_path, EVERY_KIND)
    project = Project(Settings(), probe.library.launched)
    project.add_as_generated(*probe.operators)
    sources = [unit.source for unit in project.units]
    assert sources == ["probe/op_api/aclnn_probe.cpp", "probe/examples/test_aclnn_probe.cpp"]
