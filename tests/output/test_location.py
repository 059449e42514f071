import os
from pathlib import Path

import pytest

from opgen.diagnostics import UsageError
from opgen.output.location import default_output


@pytest.fixture
def chosen(empty_project, monkeypatch):
    for folder in ("op_specs/math", "specs/nn", "one", "other/specs"):
        (empty_project.root / folder).mkdir(parents=True)

    def choose(working, arguments):
        monkeypatch.chdir(empty_project.root / working)
        return os.path.relpath(default_output([Path(each) for each in arguments.split()]), empty_project.root)

    return choose


@pytest.mark.parametrize(
    ("working", "arguments", "expected"),
    [
        (".", "op_specs", "generated"),
        (".", "op_specs/abs.yaml", "generated"),
        (".", "op_specs/math", "generated"),
        (".", "op_specs/math/abs.yaml op_specs/add.yaml", "generated"),
        (".", ".", "generated"),
        (".", "specs", "generated"),
        (".", "specs/abs.yaml specs/nn/relu.yaml", "generated"),
        (".", "other/specs", "other/generated"),
        ("one", "abs.yaml", "one/generated"),
        ("one", ".", "one/generated"),
        ("one", "../op_specs/math/abs.yaml", "generated"),
        ("one", "../specs", "generated"),
        ("one", "../other/abs.yaml", "other/generated"),
        ("op_specs", ".", "op_specs/generated"),
    ],
)
def test_default_output(chosen, working, arguments, expected):
    assert chosen(working, arguments) == expected


def test_a_parent_folder_is_used_only_if_it_holds_output_of_these_specs(project, chosen):
    assert chosen("op_specs", "abs.yaml") == chosen("op_specs/math", ".") == "generated"
    assert chosen("one", ".") == "one/generated"


def test_specs_of_two_projects_need_an_explicit_folder(chosen):
    with pytest.raises(UsageError, match="-o"):
        chosen(".", "specs/nn other/specs")
