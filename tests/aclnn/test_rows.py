"""Every call that an entry accepts has a row in the definition, and the launch makes the output of that row."""

import pytest

from tests.aclnn.library import api, engines_of, tensor

NZ = "FRACTAL_NZ"
TABLE = """
inputs: {x: {}, s: {optional: true}}
outputs: {y: {shape: x.shape}}
dtypes: [[int8, float16, float16], [int32, float16, float32], [int32, float32, float16]]
"""


def probe_of(folder, operator, params="self: x, s: s, out: y", socs="ascend910b"):
    return engines_of(folder, f"op: Probe\nsocs: [{socs}]\n{operator}\naclnn: {{Probe: {{params: {{{params}}}}}}}")


def launches(probe, soc=None, **args):
    """Of an accepted call, or else its status."""
    outcome = probe.run(api("Probe", soc, **args))
    return [each.op for each in outcome.launches] if outcome.ok else outcome.status


def of(dtype, **facts):
    return tensor(16, 32, dtype=dtype, **facts)


ONCE = ["Probe", "ViewCopy"]


def test_a_dtype_that_is_legal_only_without_an_optional_input(tmp_path):
    operator = """
inputs: {x: {dtype: [float16, int8]}, s: {dtype: [float16, float32], optional: true}}
checks: [{require: "s is None or s.dtype == x.dtype"}]
outputs: {y: {dtype: "s.dtype if s is not None else int32", shape: x.shape}}
"""
    probe = probe_of(tmp_path, operator)
    rows = [[dtype for dtype, _ in row] for row in probe.operators[0].rows["ascend910b"]]
    assert rows == [["float16"] * 3, ["float16", "float16", "int32"], ["int8", "float16", "int32"]]
    assert launches(probe, self=of("int8"), out=of("int32")) == ONCE
    assert launches(probe, self=of("int8"), s=of("float16"), out=of("float16")) == 161002


@pytest.mark.parametrize("params", ["self: x, s: s, out: y", "self: x, out: y", "self: {like: x, format: ND}, out: y"])
def test_an_absent_input_takes_the_first_row_that_matches(tmp_path, params):
    probe = probe_of(tmp_path, TABLE, params)
    assert probe.evaluate({"op": "Probe", "inputs": {"x": of("int32")}}).dtypes == {"y": "float32"}
    assert launches(probe, self=of("int32"), out=of("float32")) == ONCE
    assert launches(probe, self=of("int32"), out=of("float16")) == 161002
    assert launches(probe, self=of("int8"), out=of("float32")) == 161002


@pytest.mark.parametrize(
    "rows", [f"[float16/ND, float16/ND], [int8/{NZ}, int8/{NZ}]", f"[float16, float16], [int8, int8/{NZ}]"]
)
def test_an_output_has_the_format_of_its_row(tmp_path, rows):
    probe = probe_of(
        tmp_path, f"inputs: {{x: {{}}}}\noutputs: {{y: {{shape: x}}}}\ndtypes: [{rows}]", "self: x, out: y"
    )
    given = of("int8", format=NZ if rows.count(NZ) == 2 else "ND")
    assert launches(probe, self=given, out=of("int8", format=NZ)) == ONCE
    assert launches(probe, self=of("float16"), out=of("float16")) == ONCE
    assert launches(probe, self=given, out=of("int8")) == 161002


def test_numbers_are_passed_in_a_dtype_of_this_chip(tmp_path):
    operator = """
inputs: {x: {dtype: float16}, k: {dtype: {ascend910b: [int32, int64], ascend310p: int32}, flags: [value]}}
outputs: {y: {dtype: x, shape: x}}
"""
    probe = probe_of(tmp_path, operator, "self: x, k: {like: k, type: int}, out: y", "ascend910b, ascend310p")
    for soc, k, expected in (("ascend310p", 1, ONCE), ("ascend310p", 2**31, 161002), ("ascend910b", 2**31, ONCE)):
        assert launches(probe, soc, self=of("float16"), k=k, out=of("float16")) == expected


def test_optional_outputs_may_be_null(tmp_path):
    operator = """
inputs: {x: {dtype: float16}, m: {dtype: x, optional: true}}
attrs: {k: {type: bool}}
outputs: {y: {dtype: x, shape: x}, m: {}, z: {when: k, dtype: x, shape: x}}
"""
    probe = probe_of(tmp_path, operator, "self: x, m: m, k: k, out: y, z: {like: z, optional: true}")
    x = of("float16")
    assert launches(probe, self=x, k=True, out=x) == ONCE
    assert launches(probe, self=x, m=x, k=True, out=x, z=x) == [*ONCE, "ViewCopy"]


def test_a_dtype_that_needs_some_optional_inputs_and_forbids_others(tmp_path):
    optional = "".join(f", {name}: {{dtype: float32, optional: true}}" for name in "sabcdefgh")
    operator = f"""
inputs: {{x: {{dtype: [float16, int8]}}{optional}}}
checks:
  - {{when: x.dtype == int8, require: s is not None and a is None and b is None}}
  - {{when: x.dtype == float16, require: {" and ".join(f"{name} is None" for name in "scdefgh")}}}
outputs: {{y: {{dtype: float16, shape: x}}}}
"""
    probe = probe_of(tmp_path, operator)
    assert sorted(row[0][0] for row in probe.operators[0].rows["ascend910b"]) == ["float16", "int8"]
    assert launches(probe, self=of("int8"), s=of("float32"), out=of("float16")) == ONCE


def test_a_list_in_a_table_may_be_empty_but_not_mixed(tmp_path):
    operator = f"""
inputs: {{x: {{}}, s: {{list: {{min: 0}}}}}}
outputs: {{y: {{shape: x}}}}
dtypes: [[float16, int32, int32], [int8, int8/{NZ}, int8]]
"""
    probe = probe_of(tmp_path, operator)
    assert launches(probe, self=of("int8"), s=[], out=of("int8")) == ONCE
    assert launches(probe, self=of("int8"), s=[], out=of("int32")) == 161002
    assert launches(probe, self=of("float16"), s=[of("int32"), of("int32", format="NCHW")], out=of("int32")) == ONCE
    assert launches(probe, self=of("float16"), s=[of("int32"), of("int32", format=NZ)], out=of("int32")) == 161002
    mixed = {"x": of("float16"), "s": [of("int32"), of("int8")]}
    assert launches(probe, self=mixed["x"], s=mixed["s"], out=of("int32")) == 161002
    assert probe.evaluate({"op": "Probe", "layer": "tiling", "inputs": mixed}).rule == "s.dtype.same"


def test_a_dtype_attr_chooses_the_format_with_the_row(tmp_path):
    operator = f"""
inputs: {{x: {{}}}}
attrs: {{dst: {{type: dtype, one_of: [float16, int8]}}}}
outputs: {{y: {{shape: x, dtype: dst}}}}
dtypes: [[float16, float16], [float16, int8/{NZ}]]
"""
    probe = probe_of(tmp_path, operator, "self: x, dst: dst, out: y")
    assert launches(probe, self=of("float16"), dst="int8", out=of("int8", format=NZ)) == ONCE
    assert launches(probe, self=of("float16"), dst="float16", out=of("float16")) == ONCE
