"""`*_def.cpp` files, through the compiler."""

from pathlib import Path

import pytest

from opgen.cli import main
from opgen.importers.dump import dump_definitions
from opgen.importers.files import import_files
from tests.importers.samples import SOURCES, finished

DEFINITIONS = sorted(SOURCES.glob("*_def.cpp"))


@pytest.fixture(scope="module")
def imported():
    return {path.name.removesuffix("_def.cpp"): result for path, (result,) in import_files(DEFINITIONS, [], [])}


def test_columns_become_lists_and_ties_for_each_chip(imported):
    assert imported["blend"].text.splitlines() == [
        "op: Blend",
        "socs: [ascend310p, ascend910b, ascend910_93]",
        "inputs:",
        "  x: {list: true, dtype: {default: [float16, float32], ascend310p: float16}}",
        "  axis: {dtype: {default: [int32, int64], ascend310p: int32}, flags: [value]}",
        "  bias: {optional: true, dtype: x, flags: [strided]}",
        "attrs:",
        "  count: {type: int}",
        "  epsilon: {type: float, default: 1e-6}",
        '  mode: {type: string, default: "no"}',
        "  exact: {type: bool, default: true}",
        "  pads: {type: int, list: true, default: [0, -1]}",
        "  grid: {type: list_list_int, default: [[1], [2, 3]]}",
        "outputs:",
        '  y: {dtype: x, shape: "?"}',
        "config: {default: {}, ascend310p: {DynamicFormat: false, opFile.value: blend_small}}",
    ]
    assert imported["blend"].notes == []


def test_irregular_rows_are_listed_and_what_is_dropped_is_said(imported):
    convert = imported["convert"]
    assert "  - [float32, float16]\n  - [float32, bfloat16]\n  - [int8/FRACTAL_NZ_C0_2, int32]\n" in convert.text
    assert convert.unfinished == ["outputs.y.dtype", "outputs.y.shape"]
    assert convert.notes == [
        "The config of the chip 'ascend031' is dropped.",
        "InitValue is dropped from y.",
        "AICPU is dropped.",
        "SetCheckSupport is dropped.",
        "AutoContiguous is added to x.",
    ]
    assert convert.text.startswith("".join(f"# {note}\n" for note in convert.notes[:-1]) + "op: Convert\n")


def test_only_what_the_definition_says_of_an_output_is_filled_in(imported):
    assert imported["step"].text.splitlines()[-3:] == [
        "  var: {}",
        "  before: {dtype: var, format: var, shape: var.shape}",
        '  trace: {when: "?", dtype: int32, shape: "?"}',
    ]


def test_a_scalar_is_nd_whatever_its_format_says(imported):
    assert "  rate: {dtype: float32, flags: [scalar]}\n" in imported["step"].text
    assert "UnknownShapeFormat becomes the same as Format for rate." in imported["step"].notes


def test_check_reports_each_blank(imported, tmp_path, capsys):
    for name, result in imported.items():
        (tmp_path / f"{name}.yaml").write_text(result.text)
    assert main(["check", str(tmp_path)]) == 2
    assert capsys.readouterr().err.count("error[unfinished]") == sum(len(each.unfinished) for each in imported.values())


def test_the_rendered_definition_is_the_same_as_the_original(imported, tmp_path):
    (tmp_path / "op_specs").mkdir()
    for name, result in imported.items():
        (tmp_path / f"op_specs/{name}.yaml").write_text(finished(result.text) + "generate: [def]\n")
    assert main(["render", str(tmp_path / "op_specs")]) == 0

    def facts(paths):
        return {
            (dump["op"], soc): (
                [(each["name"], each["kind"], each.get("value_depend")) for each in chip["inputs"] + chip["outputs"]],
                dump["attrs"],
                chip["config"],
                set(chip["rows"]),
            )
            for _, (dump,) in dump_definitions(paths, [])
            for soc, chip in dump["chips"].items()
            if soc != "ascend031"
        }

    original = facts(DEFINITIONS)
    assert len(original) == 5
    assert facts(sorted(tmp_path.glob("generated/*/op_host/*_def.cpp"))) == original


def test_a_file_may_hold_tiling_macros_and_several_operators(opgen_import):
    report = opgen_import(SOURCES / "project.cpp", "-D", "ELEMENT=ge::DT_INT8")
    assert [(each["spec"], each["notes"]) for each in report["imported"]] == [
        ("specs/first_copy.yaml", ["SetTiling is dropped."]),
        ("specs/second_copy.yaml", ["SetTiling is dropped."]),
    ]
    assert "x: {dtype: int8}" in Path("specs/second_copy.yaml").read_text()


def write(name, body, head=""):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f'#include "register/op_def_registry.h"\n{head}\nnamespace ops {{\n'
        f"struct Own : OpDef {{ explicit Own(const char* name) : OpDef(name) {{ {body} }} }};\nOP_ADD(Own);\n}}\n"
    )
    return path


X, Y = 'Input("x").DataType({ge::DT_FLOAT});', 'Output("y").DataType({ge::DT_FLOAT});'
CHIP = 'AICore().AddConfig("ascend910b");'


def test_a_bad_file_costs_only_itself(opgen_import):
    bodies = {
        "good": X + Y + CHIP,
        "typo": X + Y + CHIP + "Inptu();",
        "uneven": X + 'Output("y").DataType({ge::DT_FLOAT, ge::DT_BOOL});' + CHIP,
        "cpu": X + Y + "AICPU().UserDefined(true);",
        "virtual": X + Y + CHIP + 'Input("x").ParamType(VIRTUAL);',
    }
    report = opgen_import(*(write(f"{name}_def.cpp", body) for name, body in bodies.items()))
    assert (report["status"], [each["spec"] for each in report["imported"]]) == (2, ["specs/good.yaml"])
    typo, uneven, cpu, virtual = (each["message"] for each in report["errors"])
    assert "typo_def.cpp:4:" in typo and "Inptu" in typo
    assert "y's dtypes number 2, but earlier columns have 1" in uneven
    assert "no AI Core config" in cpu
    assert "ParamType of x: 'virtual'" in virtual


def test_a_crash_is_reported(opgen_import):
    (error,) = opgen_import(write("own_def.cpp", "__builtin_trap();"))["errors"]
    assert "its code crashed" in error["message"]


def test_a_missing_header_is_named_and_an_ops_tree_gives_the_category(opgen_import):
    Path("opgen.yaml").write_text("layout: ops-nn")
    source = write("norm/own/op_host/own_def.cpp", "BODY", '#include "body.h"')
    (error,) = opgen_import(source, output="op_specs")["errors"]
    assert "body.h" in error["message"] and "-I" in error["message"]
    Path("common").mkdir()
    Path("common/body.h").write_text(f"#define BODY {X}{Y}{CHIP}\n")
    assert opgen_import(source, "-I", "common", output="op_specs")["imported"][0]["spec"] == "op_specs/norm/own.yaml"
