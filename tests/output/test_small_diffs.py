"""An edit of one limit in a spec of the library, as a reviewer sees it in the generated code."""

import re
import shutil
from pathlib import Path

import pytest

from opgen.cli import main

LIBRARY = Path(__file__).parents[2] / "op_specs"


def rendered(spec):
    output = spec.parents[1] / "generated"
    assert main(["render", str(spec), "-o", str(output)]) == 0
    return {path.name: path.read_text() for path in (output / spec.stem).rglob("*") if path.is_file()}


def without_guards(source, rule):
    return re.sub(rf"(?ms)^ *// {rule}\n *OP_CHECK_IF\(.*?return [\w:]+\);\n", "", source)


@pytest.mark.parametrize(
    ("name", "edit", "rule", "files"),
    [
        (
            "abs",
            ("max: 8", "max: 6"),
            r"(x|self)\.rank\.max",
            {"abs_infershape.cpp", "abs_tiling_guard.cpp", "aclnn_abs.cpp", "aclnnAbs.md"},
        ),
        (
            "foreach_add_list",
            ("max: 256", "max: 1000"),
            r"x1\.list\.max",
            {"foreach_add_list_infershape.cpp", "foreach_add_list_tiling_guard.cpp"},
        ),
    ],
)
def test_only_the_guard_and_the_lines_of_the_docs_that_state_it_change(tmp_path, name, edit, rule, files):
    (tmp_path / "op_specs").mkdir()
    spec = Path(shutil.copy(LIBRARY / f"{name}.yaml", tmp_path / "op_specs"))
    before = rendered(spec)
    spec.write_text(spec.read_text().replace(*edit, 1))
    after = rendered(spec)
    assert before.keys() == after.keys()
    assert {file for file in before if before[file] != after[file]} == files
    old, new = (each.removeprefix("max: ") for each in edit)
    for file in files:
        if file.endswith(".md"):
            lines = zip(before[file].splitlines(), after[file].splitlines(), strict=True)
            assert all(re.sub(rf"\b{old}\b", new, was) == now for was, now in lines if was != now)
        else:
            assert without_guards(before[file], rule) == without_guards(after[file], rule)
            assert len(before[file].splitlines()) - len(without_guards(before[file], rule).splitlines()) < 12
