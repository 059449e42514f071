import json
from pathlib import Path

import pytest
import yaml

from tests.importers.samples import operator, tensor, write_json


@pytest.fixture
def spec_of(opgen_import):
    def run(**keys):
        report = opgen_import(write_json("op.json", operator(**keys)), "--soc", "ai_core-Ascend910B3")
        assert report["errors"] == []
        return yaml.safe_load(Path("specs/twice.yaml").read_text(encoding="utf-8"))

    return run


def test_lists_are_columns_and_one_entry_is_repeated(spec_of):
    columns = ["half", "float", "half", "float"]
    inputs = [tensor("x", columns), tensor("i", ["int32", "int32", "int64", "int64"], ["ND"], param_type="optional")]
    assert spec_of(input_desc=inputs, output_desc=[tensor("y", columns, param_type="dynamic")]) == {
        "op": "Twice",
        "socs": ["ascend910b"],
        "inputs": {"x": {"dtype": ["float16", "float32"]}, "i": {"optional": True, "dtype": ["int32", "int64"]}},
        "outputs": {"y": {"list": True, "dtype": "x", "shape": "?"}},
    }


def test_a_group_expands_in_place(spec_of):
    spec = spec_of(input_desc=[tensor("x", "IndexNumberType")], output_desc=[tensor("y", ["bool", "int8"])])
    assert spec["dtypes"] == [["int32", "bool"], ["int64", "int8"]]


def test_the_mindspore_form_joins_dtype_and_layout(spec_of):
    x, y = ({"name": name, "type": ["F16_Default", "F16_5HD"]} for name in "xy")
    assert spec_of(input_desc=[x], output_desc=[y])["inputs"] == {
        "x": {"dtype": "float16", "format": ["ND", "NC1HWC0"]}
    }


@pytest.mark.parametrize(
    ("kind", "written", "value"),
    [
        ("list_int", [1, 2], [1, 2]),
        ("list_int", "{1,2}", [1, 2]),
        ("list_list_int", "{{1},{}}", [[1], []]),
        ("float", "0.5f", 0.5),
        ("float", "1.f", 1.0),
        ("list_float", "{.5, 2.}", [0.5, 2.0]),
        ("bool", "True", True),
        ("bool", 0, False),
        ("string", "on", "on"),
        ("string", '值 "a": \\n #{x}', '值 "a": \\n #{x}'),
    ],
)
def test_defaults(spec_of, kind, written, value):
    attr = {"name": "a", "type": kind, "param_type": "optional", "default_value": written}
    assert spec_of(attr=[attr])["attrs"]["a"]["default"] == value


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows(opgen_import, encoding):
    Path("op.json").write_text(json.dumps(operator(), indent=2), encoding=encoding, newline="\r\n")
    assert opgen_import("op.json")["imported"][0]["unfinished"] == ["socs", "outputs.y.shape"]


def test_unknown_keys_are_reported(opgen_import):
    report = opgen_import(write_json("op.json", operator(input_desc=[tensor("x", shape=[1])], language="cpp")))
    assert report["imported"][0]["notes"] == ["Dropped: [0].input_desc[0].shape."]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"input_desc": [tensor("x", "fp17")]}, "[0].input_desc[0].type: 'fp17' is not a known dtype"),
        ({"input_desc": [tensor("x", "all")]}, "the group 'all' holds names that CANN lacks"),
        ({"input_desc": [tensor("x", ["half"] * 2, ["ND"] * 3)]}, "it has 2 types but 3 formats"),
        ({"input_desc": [tensor("x", ["half", "float"])]}, "[0].input_desc[0] has 2, [0].output_desc[0] has 1"),
        ({"input_desc": [tensor("x"), tensor("x")]}, "the name 'x' is used twice"),
        ({"input_desc": "x"}, "[0].input_desc: expected a list"),
        ({"attr": [{"name": "a", "type": "list_string"}]}, "no attr type 'list_string'"),
        ({"attr": [{"name": "a", "type": "int", "param_type": "optional"}]}, "an optional attr needs one"),
        ({"op": "../Up"}, "'../Up'"),
        ({"case_name": "a"}, "a test case for msopst"),
    ],
)
def test_what_cannot_be_imported_is_named(opgen_import, keys, message):
    report = opgen_import(write_json("op.json", operator(**keys)))
    assert report["status"] == 2
    assert message in report["errors"][0]["message"]
    assert not Path("specs").exists()
