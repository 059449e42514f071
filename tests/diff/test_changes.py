"""What `opgen diff OLD NEW` makes of each sort of edit."""

import pytest

from opgen.cli import main
from tests.diff.edits import CAT, JOIN, SCALE, assert_witnesses_replay, diff, edited, kinds, replay, write

ALIGNED = '  - {require: "D % 16 == 0"}\n'


@pytest.fixture
def compare(tmp_path, capsys):
    def compared(before, after):
        old, new = write(tmp_path / "old", **before), write(tmp_path / "new", **after)
        changes = diff(capsys, old, new)
        assert_witnesses_replay(capsys, changes, old, new)
        return changes

    return compared


@pytest.mark.parametrize(
    "edit",
    [
        ("op: Scale", "---\n# A comment.\nop: 'Scale'"),
        ("[float16, float32]", "[DT_FLOAT, half]"),
        ("[ascend910b, ascend950]", "[Ascend950PR, Ascend910B]"),
        ("  gamma: {dtype: x, shape: [D]}", "  gamma:\n    shape:\n      - D\n    dtype: x"),
        (ALIGNED, "", "outputs:", ALIGNED + "outputs:"),
        ("d != 77 for d in", "77 != dim for dim in"),
        ("  rows: ", "  n: ", "rows <=", "n <=", "{rows}", "{n}", "[rows,", "[n,", "(rows,", "(n,"),
        ("D]", "K]", "D %", "K %", "cols: D", "cols: K"),
        ("rows <= 5000", "5001 > prod(batch)"),
        ("{max: 8}", "{max: {ascend950: 8, default: 8}}"),
        ("let:\n", "let:\n  lanes: 16\n", "% 16", "% lanes"),
    ],
)
def test_an_edit_that_leaves_the_rules_alone_is_no_change(compare, edit):
    changes = compare({"scale": SCALE}, {"renamed": edited(SCALE, *edit)})
    assert changes == []


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (("{max: 8}", "{max: 7}"), [("narrowed", "x.rank.max")]),
        (("{max: 8}", "{max: 9}"), [("widened", "x.rank.max")]),
        (("5000", "4999"), [("narrowed", "rows_fit")]),
        (("% 16", "% 32"), [("narrowed", None)]),
        (("% 16", "% 24"), [("narrowed", None), ("widened", None)]),
        (("[float16, float32]", "[float16, bfloat16]"), [("narrowed", "x.dtype"), ("widened", "x.dtype")]),
        (("[ascend910b, ascend950]", "[ascend950]"), [("narrowed", "socs")]),
        (("[ascend910b, ascend950]", "[ascend910b, ascend950, ascend910]"), [("widened", "socs")]),
        (("[rows, D]", "[D, rows]"), [("output", "y.shape")]),
        (("default: true", "default: false"), [("abi", "keep.default")]),
        (
            ("ceil_div(rows, group)", "rows // group"),
            [("tiling", "tiling.block_dim"), ("tiling", "tiling.data.groups")],
        ),
        (
            ('{groups: "ceil_div(rows, group)", cols: D}', '{cols: D, groups: "ceil_div(rows, group)"}'),
            [("abi", "tiling.data")],
        ),
        (("tiling:", "config: {PrecisionReduce: false}\ntiling:"), [("abi", "config.PrecisionReduce")]),
        (
            ("  keep: {type: bool, default: true}\n", "", "attrs:\n", "attrs:\n  keep: {type: bool, default: true}\n"),
            [("abi", "attrs")],
        ),
        (("gamma:", "weight:"), [("abi", "inputs")]),
        (("gamma: {", "gamma: {optional: true, "), [("abi", "inputs"), ("widened", "gamma.present")]),
        (("too many rows", "rows do not fit"), [("text", "rows_fit")]),
        (("id: rows_fit", "id: few_rows"), [("text", "few_rows")]),
        (("Multiplies", "Scales"), [("text", "summary")]),
        (("tiling:", "generate: [def, infershape]\ntiling:"), [("removed", "generate")]),
        (("D % 16 == 0", "D % 16 < 1"), [("unproven", None)]),
    ],
)
def test_each_edit_gets_its_kind(compare, edit, expected):
    assert kinds(compare({"scale": SCALE}, {"scale": edited(SCALE, *edit)})) == expected


def test_a_change_gives_the_rule_on_both_sides_and_a_small_witness(compare):
    [change] = compare({"scale": SCALE}, {"scale": edited(SCALE, "{max: 8}", "{max: {default: 8, ascend950: 3}}")})
    assert change["before"] == "x.rank <= 8 (on ascend950)"
    assert change["after"] == "x.rank <= 3 (on ascend950)"
    assert (change["op"], change["layers"]) == ("Scale", ["infershape", "tiling"])
    assert change["witness"]["soc"] == "ascend950"
    shape = change["witness"]["inputs"]["x"]["shape"]
    assert len(shape) == 4
    assert max(shape) <= 16


def test_a_rule_that_leaves_one_layer_widens_only_that(compare):
    [change] = compare({"scale": SCALE}, {"scale": edited(SCALE, '0"}', '0", at: [tiling]}')})
    assert (change["kind"], change["layers"], change["witness"]["layer"]) == ("widened", ["infershape"], "infershape")


def test_an_edited_let_is_shown_with_the_rule_that_reads_it(compare):
    changes = compare({"scale": SCALE}, {"scale": edited(SCALE, '"prod(batch)"', '"prod(batch) * 2"')})
    [narrowed] = (each for each in changes if each["kind"] == "narrowed")
    assert narrowed["after"] == "rows <= 5000, where rows = prod(batch) * 2"


def test_a_shape_that_differs_only_on_unknown_dims_is_an_output_change(compare):
    before = edited(SCALE, "x.shape if keep else [rows, D]", "[D]")
    [change] = compare({"scale": before}, {"scale": edited(before, '"[D]"', '"[gamma.numel]"')})
    assert (change["kind"], change["rule"]) == ("output", "y.shape")
    assert change["witness"]["layer"] != "tiling"


def test_a_limit_that_only_an_unknown_rank_lets_a_call_reach(compare):
    before = edited(JOIN, "outputs:", "attrs:\n  axis: {type: int}\noutputs:", "concat(x, 0)", "stack(x, axis)")
    [change] = compare({"join": before}, {"join": edited(before, "type: int", "type: int, max: 4096")})
    assert (change["kind"], change["rule"]) == ("narrowed", "axis.max")
    assert change["witness"]["inputs"]["x"][0]["shape"] == [-2]


def test_a_limit_on_a_sum_that_only_a_longer_list_can_reach(compare):
    check = 'checks: [{id: dims, require: "sum(t.rank for t in x) <= 600"}]\noutputs:'
    before = edited(
        JOIN, ", max: 32", "", "min: 1, max: 4", "min: 3, max: 4", "concat(x, 0)", "[len(x)]", "outputs:", check
    )
    changes = compare({"join": before}, {"join": edited(before, "<= 600", "<= 700")})
    assert kinds(changes) == [("widened", "dims")]


def test_a_default_comes_with_a_case_that_leaves_the_attr_out(compare):
    [change] = compare({"scale": SCALE}, {"scale": edited(SCALE, "default: true", "default: false")})
    assert "keep" not in change["witness"].get("attrs", {})


def test_a_default_that_matters_in_one_branch_only(compare):
    before = edited(SCALE, "x.shape if keep else", "x.shape if rows != 1234 or keep else", "[rows, D]", "[D]")
    [change] = compare({"scale": before}, {"scale": edited(before, "default: true", "default: false")})
    assert (change["kind"], change["rule"]) == ("abi", "keep.default")
    assert change["witness"]


def test_a_new_field_comes_with_a_case_that_fills_it(compare):
    [change] = compare({"scale": SCALE}, {"scale": edited(SCALE, "cols: D}", "cols: D, last: D}")})
    assert (change["kind"], change["rule"], change["witness"]["layer"]) == ("abi", "tiling.data", "tiling")


def test_a_rule_on_the_members_of_a_list_that_may_be_empty(compare):
    before = edited(
        JOIN, "min: 1, max: 32", "min: 0, max: 32", "dtype: x,", "dtype: float16,", "concat(x, 0)", "[len(x)]"
    )
    before += "examples: [{inputs: {x: []}, expect: {ok: true}}]\n"
    changes = compare({"join": before}, {"join": edited(before, "max: 4", "max: 3")})
    assert kinds(changes) == [("narrowed", "x.rank.max")]


def test_a_callees_limit_changes_the_entry_that_batches_by_it(compare):
    changes = compare({"join": JOIN, "cat": CAT}, {"join": edited(JOIN, "max: 32", "max: 20"), "cat": CAT})
    assert kinds(changes) == [("narrowed", "x.list.max"), ("output", "run")]
    assert len(changes[0]["witness"]["args"]["tensors"]) == 21


def test_a_callees_rule_narrows_the_entry_that_launches_it(compare):
    changes = compare({"join": JOIN, "cat": CAT}, {"join": edited(JOIN, "max: 4", "max: 3"), "cat": CAT})
    assert [(each["api"], each["kind"], each["rule"]) for each in changes] == [
        ("aclnnCat", "narrowed", "Join.x.rank.max"),
        (None, "narrowed", "x.rank.max"),
    ]


def test_a_refusal_that_moves_to_the_launch_changes_the_return_code(compare, capsys, tmp_path):
    strict = edited(CAT, "list: {min: 1}", "list: {min: 2}, numel: {min: 1}")
    [change] = compare({"join": JOIN, "cat": strict}, {"join": JOIN, "cat": edited(strict, "max: 4", "max: 5")})
    assert (change["kind"], change["rule"]) == ("output", "tensors.rank.max")
    assert [replay(capsys, tmp_path / side, change["witness"])["status"] for side in ("old", "new")] == [161002, 561103]


def test_a_c_signature_is_abi_but_a_parameters_name_is_text(compare):
    renamed = edited(CAT, "tensors", "parts")
    assert kinds(compare({"join": JOIN, "cat": CAT}, {"join": JOIN, "cat": renamed})) == [("text", "params")]
    longer = edited(CAT, "      out:", "      mode: {type: int}\n      out:")
    assert kinds(compare({"join": JOIN, "cat": CAT}, {"join": JOIN, "cat": longer})) == [("abi", "params")]


def test_operators_and_entries_come_and_go(compare):
    changes = compare({"join": JOIN, "a": CAT, "b": SCALE}, {"join": JOIN, "a": edited(CAT, "  Cat:", "  Glue:")})
    assert [(each["op"], each["api"], each["kind"]) for each in changes] == [
        ("Cat", "aclnnCat", "removed"),
        ("Cat", "aclnnGlue", "added"),
        ("Scale", None, "removed"),
    ]


@pytest.mark.parametrize("broken", ["old", "new"])
def test_a_fault_in_a_named_file_is_an_error(tmp_path, capsys, broken):
    for side in ("old", "new"):
        write(tmp_path, **{side: edited(SCALE, "D % 16", "E % 16") if side == broken else SCALE})
    assert main(["diff", str(tmp_path / "old.yaml"), str(tmp_path / "new.yaml"), "--format", "github"]) == 2
    assert capsys.readouterr().out.startswith(f"::error file={tmp_path / broken}.yaml,line=13,")


@pytest.mark.parametrize(
    ("edit", "fact"),
    [(("[M, _, C]", "[_, M, C]"), "facts.M"), (("C * 2", "C", "bytes <=", "bytes * 2 <="), "facts.bytes")],
)
def test_a_hand_written_tiling_is_given_another_value(compare, edit, fact):
    spec = """
op: Own
socs: [ascend910b]
inputs: {x: {dtype: float16, shape: [M, _, C]}}
let: {bytes: C * 2}
checks: [{id: fits, require: "bytes <= 64"}]
outputs: {y: {dtype: x, shape: x}}
"""
    assert kinds(compare({"own": spec}, {"own": edited(spec, *edit)})) == [("tiling", fact)]
