import json
import sys
from pathlib import Path

import pytest

from opgen.cli import main

SPEC = r"""
op: Scale
summary: "Scales [bold]x[/bold] in place.\e[31m"
socs: [ascend910b, ascend950]
inputs:
  x:
    dtype: {default: [float16], ascend950: [float16, bfloat16]}
    rank: {max: {ascend910b: 4, ascend950: 8}}
    shape: ["*_", C]
  gain: {optional: true, dtype: x, format: [ND, NZ], shape: [C]}
attrs:
  hint: {type: int, default: 0, min: 0, flags: [graph_only]}
let: {wide: C > 64}
checks: [{id: aligned, require: not wide or C % 16 == 0, at: [tiling]}]
outputs: {x: {}}
tiling: {data: {cols: C, half: cols // 2}}
aclnn: {Scale: {params: {selfRef: x, gain: gain}}}
"""


@pytest.fixture
def explain(tmp_path, capsys):
    def run(*flags, text=SPEC, status=0):
        (tmp_path / "scale.yaml").write_text(text)
        assert main(["explain", str(tmp_path / "scale.yaml"), *flags]) == status
        return capsys.readouterr().out

    return run


def rules(described, *ids):
    return [(" ".join(rule["layers"]), rule["condition"]) for rule in described["rules"] if rule["id"] in ids]


def test_each_rule_has_its_layers_and_its_condition(explain):
    [operator] = json.loads(explain("--format", "json"))["operators"]
    assert rules(operator, "hint.min", "x.dtype", "dim.C", "aligned", "x.shape.given") == [
        ("infershape", "hint >= 0"),
        ("tiling", "x.dtype == float16"),
        ("tiling", "x.dtype in [float16, bfloat16]"),
        ("tiling", "updated x.dtype == x.dtype"),
        ("infershape tiling", "x.shape[-1] and gain.shape[0] (if gain is not None) agree"),
        ("tiling", "not wide or C % 16 == 0"),
        ("tiling", "the given updated x.shape is x.shape"),
    ]
    assert operator["tiling"]["data"] == {"cols": "C", "half": "cols // 2"}
    assert operator["lets"]["wide"] == "C > 64"


def test_an_entry_has_the_rules_under_its_own_names(explain):
    [entry] = json.loads(explain("--format", "json"))["operators"][0]["entries"]
    assert entry["params"] == ["aclTensor* selfRef", "const aclTensor* gain"]
    assert rules(entry, "selfRef.shape.rank", "aligned") == [("aclnn", "selfRef.rank >= 1")]
    assert entry["outputs"][0]["run"] == "Scale(selfRef, gain, 0)"


def test_an_entry_infers_no_dtype(explain):
    text = SPEC.replace("{x: {}}", "{y: {dtype: x, shape: x}}").replace("gain: gain}", "out: y}")
    [operator] = json.loads(explain("--format", "json", text=text))["operators"]
    assert ["dtype" in each["outputs"][0] for each in (operator, *operator["entries"])] == [True, False]


def test_infershape_is_said_to_enforce_only_what_every_chip_refuses(explain):
    [limited] = json.loads(explain("--format", "json"))["operators"]
    assert rules(limited, "x.rank.max") == [
        ("tiling", "x.rank <= 4"),
        ("tiling", "x.rank <= 8"),
        ("infershape", "some chip takes the call, by the rules that depend on the chip"),
    ]
    [open_on_one] = json.loads(explain("--format", "json", text=SPEC.replace(", ascend950: 8", "")))["operators"]
    assert rules(open_on_one, "x.rank.max") == [("tiling", "x.rank <= 4")]


def test_the_text_has_chips_conditions_and_rows(explain):
    lines = [" ".join(line.split()) for line in explain().splitlines()]
    assert "x.rank.max tiling on ascend910b: x.rank <= 4" in lines
    assert "gain.shape.rank infershape tiling when gain is not None: gain.rank == 1" in lines
    start = lines.index("Dtype rows on ascend910b:") + 1
    assert lines[start : start + 4] == ["x gain x", "float16 float16 float16", "float16 float16/FRACTAL_NZ float16", ""]


@pytest.mark.parametrize("on_terminal", [False, True])
def test_a_summary_stays_text(explain, monkeypatch, on_terminal):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: on_terminal)
    shown = explain()
    assert r"Scale: Scales [bold]x[/bold] in place.\x1b[31m" in shown
    assert "gain.shape.rank" in shown


def test_a_bad_spec_gives_its_errors(explain):
    [error] = json.loads(explain("--format", "json", text=SPEC.replace("C > 64", "D > 64"), status=2))["diagnostics"]
    assert (error["id"], error["line"]) == ("unknown-name", 13)


def test_no_name_of_opgens_own_shows_in_the_library(capsys):
    assert main(["explain", str(Path(__file__).parents[2] / "op_specs")]) == 0
    shown = capsys.readouterr().out
    private = ["broadcast.shape", "is_shape(", "is_concrete(", "in_rows(", "passes(", "known(", "@ascend", "present("]
    assert [name for name in private if name in shown] == []
