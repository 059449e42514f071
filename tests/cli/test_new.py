import argparse

import pytest

from opgen.cli import new
from opgen.diagnostics import UsageError
from opgen.spec.load import load_spec


def run(*arguments):
    parser = argparse.ArgumentParser()
    new.configure(parser)
    return new.run(parser.parse_args(map(str, arguments)))


@pytest.mark.parametrize(
    ("name", "stem"),
    [("AddCustom", "add_custom"), ("ABCDef", "abc_def"), ("Conv2D", "conv2_d"), ("My_Op", "my_op"), ("True", "true")],
)
def test_the_starter_loads_and_is_named_as_cann_names_files(tmp_path, name, stem):
    assert run(name, "-o", tmp_path / "specs") == 0
    spec = load_spec("a.yaml", (tmp_path / "specs" / f"{stem}.yaml").read_bytes())
    assert spec.op.text == spec.entries[0].name == name


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "add.yaml").write_text("mine")
    with pytest.raises(UsageError, match="already exists"):
        run("Add", "-o", tmp_path)
    assert (tmp_path / "add.yaml").read_text() == "mine"


@pytest.mark.parametrize("name", ["../Add", "My-Op", "算子", "Opgen", "aclnnAdd", "add_custom", "OpDef"])
def test_unusable_names_are_refused(tmp_path, name):
    with pytest.raises(UsageError):
        run(name, "-o", tmp_path)
    assert not list(tmp_path.iterdir())
