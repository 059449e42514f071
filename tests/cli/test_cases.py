import json
import re
from pathlib import Path

import pytest

from opgen.cli import main
from opgen.harness.build import SHIM_INCLUDES
from opgen.harness.toolchain import find_compiler

SPEC = """
op: Gather2
socs: [ascend910b, ascend950]
inputs:
  x: {dtype: {ascend910b: float16, ascend950: [float16, bfloat16]}, list: {max: 40}, rank: {min: 1, max: 4}}
  axis: {dtype: int32, numel: 1}
  bias: {dtype: x, optional: true}
attrs:
  N: {type: int, default: 1, length_of: x}
  mode: {type: string, default: "a\\"b", one_of: ["a\\"b", plain]}
  scales: {type: float, list: true, default: [0.5]}
outputs:
  y: {dtype: x, shape: "concat(x, axis.value[0])"}
aclnn:
  Gather2: {params: {tensors: x, dim: {like: axis, type: int}, out: y}}
"""
HARNESS = Path(__file__).parent / "harness"


@pytest.fixture
def spec(tmp_path):
    (tmp_path / "gather2.yaml").write_text(SPEC)
    return str(tmp_path / "gather2.yaml")


def cases(capsys, *arguments):
    assert main(["cases", *arguments]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_limit_has_a_case_on_each_side_in_each_layer(spec, capsys):
    by_id = {case["id"]: case for case in cases(capsys, spec)}
    for layer in ("infershape", "tiling"):
        accepted, refused = (by_id[f"Gather2/{layer}/x.list.max/{side}"] for side in ("accepted", "refused"))
        assert len(refused["inputs"]["x"]) == 41 > len(accepted["inputs"]["x"]) >= 39
        assert refused["expect"] == {"ok": False, "rule": "x.list.max"}
        assert refused["attrs"]["N"] == 41
    assert by_id["aclnnGather2/aclnn/out.present/refused"]["expect"]["status"] == 161001


@pytest.mark.parametrize("engine", ["reference", "compiled"])
def test_the_cases_replay(spec, capsys, tmp_path, engine):
    path = tmp_path / "new" / "cases.jsonl"
    assert main(["cases", spec, "-o", str(path)]) == 0
    assert main(["run", spec, "--cases", str(path), "--engine", engine]) == 0
    results = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(results) == len(path.read_text().splitlines())
    assert {each["ok"] for each in results} == {True, False}


def test_the_seed_fixes_the_cases_and_soc_narrows_them(spec, capsys):
    first = cases(capsys, spec, "--seed", "1")
    assert first != cases(capsys, spec)
    narrowed = cases(capsys, spec, "--seed", "1", "--soc", "Ascend950")
    assert narrowed == [case for case in first if case["layer"] == "infershape" or case["soc"] == "ascend950"]
    assert 0 < len(narrowed) < len(first)
    assert main(["cases", spec, "--soc", "tpu"]) == 2


@pytest.mark.parametrize(
    ("style", "target", "mine"),
    [("jsonl", "mine", "mine"), ("gtest", "out", "out/gather2/tests/ut/op_api/test_aclnn_gather2_opgen.cpp")],
)
def test_it_replaces_its_own_files_and_no_others(spec, capsys, tmp_path, style, target, mine):
    command = ["cases", spec, "--format", style, "-o", str(tmp_path / target)]
    assert main(command) == main(command) == 0
    text = '{"id": "mine", "expect": {"ok": true}}\n'
    (tmp_path / mine).write_text(text)
    assert main(command) == 2
    assert "was not written by `opgen cases`" in capsys.readouterr().err
    assert (tmp_path / mine).read_text() == text


def test_gtest_files_compile_and_say_what_is_left_out(spec, capsys, tmp_path):
    assert main(["render", spec, "-o", str(tmp_path / "out")]) == 0
    capsys.readouterr()
    assert main(["cases", spec, "--format", "gtest", "-o", str(tmp_path / "out")]) == 0
    printed = capsys.readouterr()
    assert "tiling cases that depend on the chip" in printed.err
    assert "cases that the harness cannot describe" in printed.err
    infershape, tiling, api = (Path(line).read_text() for line in printed.out.splitlines())
    assert re.search(r"xListMaxRefused\)[^#]*?Operand\(41, [^#]*?ge::GRAPH_FAILED", infershape)
    assert "ge::DT_BF16" not in "".join(test for test in tiling.split("TEST(") if "EXPECT_TRUE" in test)
    assert "ACLNN_ERR_PARAM_NULLPTR" in api
    for path in printed.out.splitlines():
        flags = ["-std=c++17", "-fsyntax-only", "-Wall", "-Werror", f"-I{HARNESS}", *SHIM_INCLUDES]
        assert find_compiler().run([*flags, path], tmp_path) is None
