import subprocess
import sys
from pathlib import Path

import pytest

from opgen.diagnostics import UsageError
from opgen.spec.discover import find_specs


@pytest.fixture(autouse=True)
def tree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = "b.yaml", "A.YML", "算子 库/c.yaml", "opgen.yaml", ".git/d.yaml", ".#b.yaml", "~$b.yaml", "b.yaml~", "e.md"
    for name in names:
        Path("specs", name).parent.mkdir(parents=True, exist_ok=True)
        Path("specs", name).touch()
    Path("specs/loop").symlink_to(".")
    Path("specs/a_link.yaml").symlink_to("b.yaml")
    Path("empty").mkdir()


def test_specs_are_sorted_and_each_found_once(tmp_path):
    found = find_specs(["specs", "specs/b.yaml", tmp_path / "specs", "specs/opgen.yaml", "specs/b.yaml~", "empty"])
    assert found == [Path("specs/A.YML"), Path("specs/b.yaml"), Path("specs/算子 库/c.yaml")]


@pytest.mark.parametrize(
    ("argument", "message"),
    [("nowhere", "no such file or folder: nowhere"), ("empty", "no specs"), ("specs/e.md", "is not a spec")],
)
def test_bad_arguments(argument, message):
    with pytest.raises(UsageError, match=message):
        find_specs([argument])


def test_a_broken_link_is_not_taken_for_a_deleted_spec():
    Path("specs/gone.yaml").symlink_to("nowhere")
    with pytest.raises(UsageError, match=r"gone\.yaml"):
        find_specs(["specs"])


def test_finding_specs_and_absent_settings_does_not_import_yaml():
    Path(".git").mkdir()
    code = (
        "import sys, opgen.settings as settings, opgen.spec.discover as discover;"
        "discover.find_specs(['specs']); settings.find_settings('empty'); print('yaml' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
