import io
import json
import sys
from pathlib import Path

import pytest

from opgen.cli import main

PICK_DIMS = Path(__file__).parents[2] / "op_specs" / "pick_dims.yaml"
SPEC = """
op: Join
socs: [ascend910b, ascend950]
inputs:
  x: {list: true, dtype: {default: [float16], ascend950: [float16, bfloat16]}}
  extra: {optional: true, dtype: int32, numel: 1}
attrs:
  dim: {type: int, default: 0}
  mode: {type: string, default: 均值}
outputs:
  y: {dtype: x, shape: "concat(x, dim) + (extra.value if extra is not None else [])"}
"""
X = {"x": [{"shape": [2, 3], "dtype": "float16"}, {"shape": [-1, 4], "dtype": "float16"}]}
GOOD = {"id": "好", "op": "Join", "inputs": X, "attrs": {"dim": 1}}
JOINED = {"id": "好", "ok": True, "shapes": {"y": [2, 7]}, "dtypes": {"y": "float16"}}
LINE = json.dumps(GOOD, ensure_ascii=False)


@pytest.fixture
def run(tmp_path, capsys):
    """Gives the exit status, and the results or else what went to standard error."""
    spec = tmp_path / "我的 specs" / "join.yaml"
    spec.parent.mkdir()
    spec.write_text(SPEC, encoding="utf-8")

    def run(*flags, cases=None, spec=spec, engine="reference"):
        if cases is not None:
            file = tmp_path / "cases.jsonl"
            file.write_bytes(cases if isinstance(cases, bytes) else "\n".join(map(json.dumps, cases)).encode())
            flags = (*flags, "--cases", str(file))
        status = main(["run", str(spec), "--engine", engine, *flags])
        out, err = capsys.readouterr()
        return status, list(map(json.loads, out.splitlines())) or err.replace(f"{tmp_path}/", "")

    return run


@pytest.mark.parametrize("engine", ["reference", "compiled"])
def test_an_untaken_branch_is_not_computed_and_an_unknown_one_cannot_refuse(run, engine):
    def case(flags, layer="infershape"):
        values = {"flags": flags, "when_true": [1], "when_false": [3, 4]}
        inputs = {
            name: {"shape": [len(each or "ab")], "dtype": "int32", "value": each} for name, each in values.items()
        }
        inputs["flags"]["dtype"] = "bool"
        return {"op": "PickDims", "layer": layer, "inputs": inputs}

    cases = [case([True, False]), case(None), case([True, False], "tiling"), case([True, True])]
    status, (known, unknown, tiled, taken) = run(cases=cases, spec=PICK_DIMS, engine=engine)
    assert status == 0
    assert [each["shapes"]["y"] for each in (known, unknown, tiled)] == [[1, 4], [-1, -1], [1, 4]]
    assert (taken["id"], taken["ok"]) == (4, False)
    assert "when_true.value = [1]" in taken["message"]


def test_one_case_from_flags(run):
    members = ["--input", "x=fp16[2,3]", "--input", "x=float16[2, 1]/NCHW"]
    status, [result] = run(*members, "--input", "extra=int32[1]=[5]", "--attr", "dim=-1", "--attr", "mode=sum")
    assert (status, result["shapes"]) == (0, {"y": [2, 4, 5]})


@pytest.mark.parametrize(("soc", "rule"), [("Ascend910B3", "x.dtype"), ("ascend950", None)])
def test_a_refusal_is_a_result_and_no_failure(run, soc, rule):
    status, [result] = run("--layer", "tiling", "--soc", soc, "--input", "x=bf16[2]")
    assert (status, result.get("rule")) == (0, rule)


def test_an_expectation_decides_the_status(run):
    assert run(cases=[{**GOOD, "expect": {"ok": True, "shapes": {"y": [-1, 7]}}}]) == (0, [JOINED])
    missed = {**JOINED, "mismatches": ["shapes.y is [2, 7], not [2, 8]"]}
    assert run(cases=[{**GOOD, "expect": {"shapes": {"y": [2, 8]}}}]) == (1, [missed])


def with_x(**facts):
    return {**GOOD, "inputs": {"x": [{"shape": [2], "dtype": "float16", **facts}]}}


BAD_CASES = {
    "no spec describes JOIN; did you mean 'Join'?": {**GOOD, "op": "JOIN"},
    "the case has no 'input'; did you mean 'inputs'?": {"op": "Join", "input": X},
    "attrs has no 'dims'; did you mean 'dim'?": {**GOOD, "attrs": {"dims": 1}},
    "dim must be an integer, not '1'": {**GOOD, "attrs": {"dim": "1"}},
    "layer must be one of infershape, range, tiling, aclnn, not 'kernel'": {**GOOD, "layer": "kernel"},
    "x must be a list, not {}": {**GOOD, "inputs": {"x": {}}},
    "x[0].dtype must be a dtype, not 'float17'": with_x(dtype="float17"),
    "x[0].value has 1 items, but the shape [2] holds 2": with_x(value=[1]),
    "an item of x[0].value must be an integer from -128 to 127, not 128": with_x(dtype="int8", value=[0, 128]),
    "expect does not have the form of a result: shapes must be an object": {**GOOD, "expect": {"shapes": [2, 7]}},
    "the case must be an object, not 3": 3,
}


def test_a_bad_case_is_named_and_the_rest_still_run(run):
    status, results = run(cases=[*BAD_CASES.values(), GOOD])
    assert (status, [each.get("error") for each in results]) == (2, [*BAD_CASES, None])
    assert results[-1] == JOINED


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(f"{LINE}\r\n".encode(), id="crlf"),
        pytest.param(LINE.encode("utf-8-sig"), id="bom"),
        pytest.param(f"{LINE}\r\n".encode("utf-16"), id="utf-16"),
        pytest.param(f"\n  {LINE} \n\n".encode(), id="blank-lines"),
        pytest.param(LINE.replace("float16", "DT_FLOAT16").replace("[2, 3]", "[2.0, 3]").encode(), id="spellings"),
    ],
)
def test_a_file_as_people_save_it(run, data):
    assert run(cases=data) == (0, [JOINED])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (LINE.encode("gbk"), "is not UTF-8 (it may be GBK); save it as UTF-8"),
        (b"\n", "holds no cases"),
        (json.dumps([GOOD]).encode(), "is one JSON document; write each case on one line"),
        (json.dumps(GOOD, indent=2).encode(), "is one JSON document; write each case on one line"),
    ],
    ids=["gbk", "empty", "array", "indented"],
)
def test_a_file_that_cannot_be_read(run, data, cause):
    status, message = run(cases=data)
    assert status == 2
    assert message.startswith(f"opgen: error: cases.jsonl {cause}")


def test_a_bad_line_is_placed(run):
    status, [good, cut, repeated] = run(cases=f'{LINE}\n\n{{"op" 1}}\n{{"op": "A", "op": "B"}}'.encode())
    assert (status, good) == (2, JOINED)
    assert "cases.jsonl:3:7: not a line of JSON" in cut["error"]
    assert repeated["error"].endswith("cases.jsonl:4: the key 'op' is repeated")


def test_cases_from_standard_input(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LINE.encode())))
    assert run("--cases", "-") == (0, [JOINED])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "give either --cases FILE, or one case with flags"),
        (["--input", "x"], "--input takes NAME=VALUE, not 'x'"),
        (["--arg", "self=float16[2]"], "choose one with --api: there is none"),
        (["--cases", "missing.jsonl"], "missing.jsonl"),
    ],
)
def test_bad_usage(run, flags, cause):
    status, message = run(*flags)
    assert status == 2
    assert cause in message


def test_a_flag_that_gives_an_output_no_format_leaves_it_to_be_inferred(run, tmp_path):
    (spec := tmp_path / "keep.yaml").write_text(
        "op: Keep\nsocs: [ascend910b]\ninputs: {x: {dtype: int8, format: NZ}}\n"
        "outputs: {y: {dtype: x, format: x, shape: x.shape}}"
    )
    given = ("--layer", "tiling", "--input", "x=int8[2]/NZ", "--output")
    results = [run(*given, output, spec=spec)[1][0] for output in ("y=int8[2]", "y=int8[2]/ND")]
    assert [each["ok"] for each in results] == [True, False]


def test_an_expected_dtype_may_have_any_spelling(run):
    assert run(cases=[GOOD | {"expect": {"dtypes": {"y": "half"}}}]) == (0, [JOINED])


def test_only_a_list_may_be_given_twice(run):
    status, message = run("--input", "x=float16[1]", "--attr", "dim=0", "--attr", "dim=1")
    assert status == 2 and "'dim' twice" in message
