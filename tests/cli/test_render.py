"""The render command, with a toy compiler in place of the real one."""

import argparse
import json
import shutil
import subprocess
import sys

import pytest

from opgen.cli import render
from opgen.diagnostics import UsageError
from tests.output.conftest import empty_project, project  # noqa: F401


@pytest.fixture
def command(project, monkeypatch, capsys):  # noqa: F811
    monkeypatch.setattr(render, "_compiler", lambda specs, settings: project)

    def run(*arguments):
        parser = argparse.ArgumentParser()
        render.configure(parser)
        return render.run(parser.parse_args(arguments)), capsys.readouterr().out

    run.project = project
    return run


def test_a_check_shows_the_diff_and_a_render_mends_it(command):
    assert command("op_specs", "--check") == (0, "generated/ is up to date (2 specs)\n")
    command.project.spec("abs", limit=2)
    status, text = command("op_specs", "--check")
    assert status == 1
    assert "-    return 1;\n+    return 2;\n" in text
    assert "\nstale: generated/abs/op_host/abs.cpp\n" in text
    assert command("op_specs") == (0, "generated/: wrote 3 files for 2 specs\n")


def test_exit_code_says_whether_anything_was_written(command):
    command.project.spec("abs", limit=2)
    assert [command("op_specs", "--exit-code")[0] for _ in range(2)] == [1, 0]


def test_json_and_github_reports(command):
    (command.project.output / "abs/abs.h").write_text("mine\n")
    (command.project.output / "add/add.h").unlink()
    report = json.loads(command("op_specs", "--check", "--format", "json")[1])
    assert report["stale"] == report["needs_force"] == ["generated/abs/abs.h"]
    assert (report["missing"], report["orphaned"]) == (["generated/add/add.h"], [])
    assert "\n::error file=generated/add/add.h," in command("op_specs", "--check", "--format", "github")[1]
    report = json.loads(command("op_specs", "--force", "--format", "json")[1])
    assert report["written"] == ["generated/abs/abs.h", "generated/add/add.h"]


def test_only_a_folder_argument_prunes(command):
    (command.project.specs / "add.yaml").unlink()
    assert command("op_specs/abs.yaml", "--check")[0] == 0
    assert "orphaned: generated/add/add.h" in command("op_specs", "--check")[1]


def test_an_emptied_folder_is_pruned_once_and_is_then_an_error(command):
    shutil.rmtree(command.project.specs)
    command.project.specs.mkdir()
    assert command("op_specs")[0] == 0
    assert command.project.contents() == {}
    with pytest.raises(UsageError, match="no specs"):
        command("op_specs")


def test_the_option_beats_the_setting(command):
    root = command.project.root
    (root / "opgen.yaml").write_text("output: from_setting\n")
    command("op_specs", "-o", "from_option")
    assert (root / "from_option/abs/abs.h").is_file()
    assert not (root / "from_setting").exists()
    command("op_specs")
    assert (root / "from_setting/abs/abs.h").is_file()


def test_settings_that_cover_only_some_specs_are_not_ignored(command):
    command.project.spec("vendor/mul").with_name("opgen.yaml").write_text("output: out\n")
    with pytest.raises(UsageError, match=r"op_specs/vendor/opgen\.yaml covers only some"):
        command("op_specs")


def test_an_unchanged_project_is_rendered_without_the_heavy_imports(command):
    script = (
        "import argparse, sys; from opgen.cli import render; parser = argparse.ArgumentParser();"
        "render.configure(parser); render.run(parser.parse_args(['op_specs'])); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"yaml", "jinja2", "rich", "subprocess", "opgen.lower", "opgen.codegen"} & set(loaded)
