import pytest

from opgen.cli import main

SPEC = "op: {op}\nsocs: [ascend910b]\ninputs: {{x: {{dtype: float16}}}}\noutputs: {{y: {{dtype: x, shape: x}}}}\n"


@pytest.mark.parametrize(
    ("example", "message"),
    [
        ("{inputs: {z: {shape: [1], dtype: half}}}", "inputs has no 'z'"),
        ("{expect: {okk: true}}", "expect has no 'okk'"),
        ("{expect: {dtypes: {y: flaot}}}", "dtypes.y must be a dtype"),
        ("{expect: {launches: {A: {max_cout: 1}}}}", "launches.A has no 'max_cout'"),
    ],
)
def test_a_malformed_example_is_an_error(tmp_path, capsys, example, message):
    (tmp_path / "a.yaml").write_text(SPEC.format(op="A") + f"examples:\n  - {example}\n")
    assert main(["check", str(tmp_path)]) == 2
    assert f"a.yaml:6:5: error[example]: {message}" in capsys.readouterr().err


def test_many_specs_give_every_error(tmp_path, capsys):
    for number in range(20):
        (tmp_path / f"a{number}.yaml").write_text(SPEC.format(op=f"A{number}"))
    assert main(["check", str(tmp_path)]) == 0
    assert capsys.readouterr().out == "20 specs, no errors\n"
    (tmp_path / "a3.yaml").write_text(SPEC.format(op="A17"))
    (tmp_path / "a9.yaml").write_text(SPEC.format(op="A9").replace("shape: x", "shape: z"))
    assert main(["check", str(tmp_path)]) == 2
    errors = capsys.readouterr().err
    assert "operator A17 is claimed by both" in errors and "a9.yaml:4:32: error[unknown-name]" in errors
