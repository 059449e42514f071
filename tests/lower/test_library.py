"""Where an entry finds the operators that it launches."""

import os

import pytest

from opgen.diagnostics import SpecError
from opgen.lower.library import load_library

NEG = "op: Neg\nsocs: [ascend910b]\ninputs: {x: {dtype: float16}}\noutputs: {y: {dtype: x, shape: x}}\n"
TWICE = """
op: Twice
socs: [ascend910b]
aclnn:
  Twice:
    params: {self: {dtype: float16}, out: {out: true, dtype: float16, shape: self}}
    run: {out: "Neg(Neg(self))"}
"""


def write(root, callee):
    for path, text in {callee: NEG, "nn/twice.yaml": TWICE}.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)


@pytest.mark.parametrize("callee", ["nn/minus.yml", "math/unary/minus.yaml", "minus.yaml"])
@pytest.mark.parametrize(("working", "argument"), [(".", "op_specs/nn"), ("op_specs/nn", "twice.yaml")])
def test_anywhere_in_op_specs(tmp_path, monkeypatch, callee, working, argument):
    write(tmp_path / "op_specs", callee)
    monkeypatch.chdir(tmp_path / working)
    twice = next(each for each in load_library([argument]).operators() if each.name == "Twice")
    assert [path.resolve() for path in twice.depends_on] == [tmp_path / "op_specs" / callee]


def test_only_beside_a_spec_elsewhere(tmp_path):
    write(tmp_path, "math/neg.yaml")
    with pytest.raises(SpecError, match="found no spec that describes 'Neg'"):
        load_library([str(tmp_path / "nn")]).operators()


def test_a_file_name_that_is_not_utf8_is_refused(tmp_path):
    (tmp_path / os.fsdecode("取反.yaml".encode("gbk"))).write_text(NEG)
    with pytest.raises(SpecError, match="cannot be that of a generated folder"):
        load_library([str(tmp_path)]).operators()
