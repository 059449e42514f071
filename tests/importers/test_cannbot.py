from pathlib import Path

import pytest

from opgen.cases.read import read_call
from opgen.importers.confirm import lowered
from opgen.reference.engine import ReferenceEngine
from tests.importers.samples import SOURCES

SOURCE = (SOURCES / "sum_rows.yaml").read_text(encoding="utf-8")
RULE = "y.shape = kept + (2,)"


@pytest.fixture
def import_edited(opgen_import):
    def run(old="", new=""):
        assert old in SOURCE
        Path("spec.yaml").write_text(SOURCE.replace(old, new), encoding="utf-8")
        return opgen_import("spec.yaml")

    return run


def spec_text():
    return Path("specs/sum_rows.yaml").read_text(encoding="utf-8")


def outcome(x, **attrs):
    operator = lowered(spec_text())
    engine = ReferenceEngine([operator], lambda name: operator)
    case = {"op": "SumRows", "layer": "infershape", "inputs": {"x": {"shape": x, "dtype": "float16"}}, "attrs": attrs}
    return engine.run_one(read_call(case, engine))


def test_the_spec_enforces_what_the_source_says(import_edited):
    assert import_edited()["imported"][0]["unfinished"] == []
    assert outcome([7, 64, 5], dim=1, rate=0.0, mode="mean").shapes == {"y": (7, 5, 2)}
    refused = [
        outcome([5]),
        outcome([65, 5]),
        outcome([2, 5], dim=2),
        outcome([2, 5], dim=-3),
        outcome([2, 5], rate=1.0),
        outcome([2, 5], mode="max"),
    ]
    rules = ["x.rank.min", "x_M_range", "dim.max", "dim.min", "rate_upper_exclusive", "mode.one_of"]
    assert [each.rule for each in refused] == rules


def test_what_is_left_out_is_reported(import_edited):
    assert import_edited()["imported"][0]["notes"] == [
        "The chip Ascend310 is dropped: opgen does not know it.",
        "Dropped, as they give a dtype or not every input's shape: boundary_conditions[3].",
        "x and w both name a dim K, which does not tie them in CANNBot.",
        "Advice in words, which no rule was made from: K must agree",
        "The example 'other K' is not met: no imported rule refuses it.",
        "Not about host code, and dropped: op.version, determinism.",
    ]


def test_no_broadcast_does_not_make_shapes_equal(import_edited):
    import_edited()
    assert "broadcast" not in spec_text()


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("shape_rule_kind: numpy_expr", "shape_rule_kind: data_dependent", "it is data_dependent"),
        (RULE, "y.shape = open('made', 'w')", "nothing like this call of open"),
        (RULE, "y.shape = x.strides", "strides"),
        (RULE, "y.shape = the same as x", "it is not a formula"),
    ],
)
def test_a_shape_that_cannot_be_translated_is_left_blank(import_edited, old, new, why):
    (result,) = import_edited(old, new)["imported"]
    assert result["unfinished"] == ["outputs.y.shape"]
    assert any(why in note for note in result["notes"])
    assert not Path("made").exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("schema_version: 1", "schema_version: 2", "only version 1"),
        ("schema_version: 1", "", "it is not a CANNBot spec"),
        ("type: enum", 'type: "list[string]"', "attributes[2].type: an operator definition has no attr type"),
        ("rank_range: [2, 4]", "rank_range: 2", "inputs[0].rank_range: expected a list"),
        ("{x: float16}", "{}", "supported_combinations[0].inputs.x: expected text"),
        ("  name: sum_rows", "\tname: sum_rows", "line 3, column 1"),
    ],
)
def test_what_cannot_be_imported_is_named(import_edited, old, new, message):
    assert message in import_edited(old, new)["errors"][0]["message"]
