"""`opgen verify` passes sound code, and fails on each kind of fault that it is for."""

import json
from math import prod

import pytest

from opgen import resources
from opgen.cli import main
from opgen.codegen import expressions
from opgen.verify import run

PAIR = """
op: Pair
socs: [ascend910b]
inputs:
  a: {dtype: float16, rank: {max: 3}}
  b: {dtype: a}
broadcast: {kind: numpy}
outputs:
  y: {dtype: a}
"""
COPY = """
op: Copy
socs: [ascend910b]
inputs:
  x: {dtype: float16, rank: {max: 4}}
outputs:
  y: {dtype: x, shape: x.shape}
"""


@pytest.fixture
def verify(tmp_path, capsys):
    (tmp_path / ".git").mkdir()

    def call(spec, *options):
        (tmp_path / "spec.yaml").write_text(spec)
        status = main(["verify", str(tmp_path / "spec.yaml"), "--count", "300", "--format", "json", *options])
        return status, json.loads(capsys.readouterr().out)["operators"][0]

    return call


@pytest.fixture
def plant(tmp_path):
    def edit(header, right, wrong):
        text = (resources.TEMPLATES / "support" / header).read_text()
        assert text.count(right) == 1
        (tmp_path / "own" / "support").mkdir(parents=True)
        (tmp_path / "own" / "support" / header).write_text(text.replace(right, wrong))
        (tmp_path / "opgen.yaml").write_text("templates: own")

    return edit


def findings(report):
    return {finding["kind"]: finding for finding in report["findings"]}


def test_sound_code_passes_and_each_guard_is_noticed_or_implied(verify):
    status, report = verify(PAIR + "checks: [{id: looser, require: a.rank <= 5}]", "--mutate")
    assert (status, report["findings"], report["unreached"]) == (0, [], ["looser"])
    assert report["cases"] >= 300
    assert report["guards"] > 15
    assert [(each["guard"], each["implied_by"][0]) for each in report["survivors"]] == [
        ("Pair's looser in infershape", "a.rank.max"),
        ("Pair's looser in tiling", "a.rank.max"),
    ]


def test_a_guard_that_no_input_can_break_fails_mutation(verify):
    status, report = verify(COPY + "checks: [{id: idle, require: level > 0 or level < 9}]\n"
                            "attrs: {level: {type: int}}", "--mutate")  # fmt: skip
    assert status == 1
    assert [each["implied_by"] for each in report["survivors"]] == [[], []]


def test_a_bug_in_a_primitive_is_found_and_shrunk(verify, plant):
    plant("gather.h", "a.Value() == b.Value() || b.Value() == 1 ? a", "a.Value() == b.Value() || b.Value() <= 1 ? a")
    status, report = verify(PAIR)
    inputs = findings(report)["mismatch"]["case"]["inputs"]
    assert status == 1
    assert (inputs["a"]["shape"], inputs["b"]["shape"]) in (([2], [0]), ([2], [-3]))


def test_a_bug_in_the_emitter_is_found(verify, monkeypatch):
    monkeypatch.setitem(expressions._OPERATORS, "<=", ("<", 4))
    status, report = verify(COPY)
    finding = findings(report)["mismatch"]
    assert status == 1
    assert "x has rank 4 (shape [1, 1, 1, 1]), but must have at most 4" in finding["message"]


def test_a_plan_that_misses_an_element_is_found(verify, plant):
    plant("plan_elementwise.h", "operands, total, KEY_FLAT", "operands, total > 99 ? total - 1 : total, KEY_FLAT")
    status, report = verify(COPY + "tiling: {kind: elementwise}")
    assert status == 1
    total = prod(findings(report)["plan"]["case"]["inputs"]["x"]["shape"])
    assert findings(report)["plan"]["message"] == f"total is {total - 1}, but the operands call for {total}"
    assert 100 <= total < 200


def test_a_sanitizer_report_is_a_finding(verify, plant):
    plant(
        "gather.h", "return a.Value() == 1 ? b :", "return a.Value() * a.Value() == a.Value() + (a.Value() < 1) ? b :"
    )
    status, report = verify(PAIR)
    assert status == 1
    assert "signed integer overflow" in findings(report)["crash"]["message"]


def test_an_entry_that_accepts_more_than_its_kernel_is_found(verify):
    status, report = verify(COPY + "aclnn: {Copy: {params: {self: {like: x, dtype: [float16, int8]}, out: y}}}")
    finding = findings(report)["launch_refused"]
    assert status == 1
    assert finding["case"]["args"]["self"]["dtype"] == "int8"
    assert "[rule x.dtype]" in finding["message"]


def test_refusing_an_int_that_is_too_wide_is_no_drift(verify):
    spec = COPY.replace("outputs:", "  k: {dtype: int32, flags: [value]}\noutputs:")
    assert verify(spec + "aclnn: {Copy: {params: {self: x, k: {like: k, type: int}, out: y}}}")[0] == 0


def test_a_spec_that_accepts_nothing_and_a_wrong_example_are_found(verify):
    example = "examples:\n- {inputs: {x: {shape: [2], dtype: float16}}, expect: {ok: true}}"
    status, report = verify(COPY + "checks: [{id: deep, require: x.rank > 4}]\n" + example)
    assert status == 1
    assert "[rule deep]" in findings(report)["accepts_nothing"]["message"]
    assert "spec.yaml:10:3: ok is False, not True" in findings(report)["example"]["message"]


def test_a_pass_is_remembered_until_something_changes(verify, monkeypatch):
    first = verify(PAIR)
    monkeypatch.setattr(run, "_examine", lambda *_: pytest.fail("examined again"))
    assert verify(PAIR) == first
    for changed in ((PAIR.replace("max: 3", "max: 2"),), (PAIR, "--seed", "77")):
        with pytest.raises(pytest.fail.Exception):
            verify(*changed)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--compile-only"], "goes with --cann"),
        (["--count", "-1"], "must be from 0 to"),
        (["--cann", "nowhere"], "is not a CANN toolkit"),
    ],
)
def test_bad_options_are_refused(tmp_path, capsys, options, words):
    (tmp_path / "copy.yaml").write_text(COPY)
    assert main(["verify", str(tmp_path), *options]) == 2
    assert words in capsys.readouterr().err
