"""The hooks, under real pre-commit."""

import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.diff.edits import JOIN, commit, edited, git, write

ROOT = Path(__file__).parents[2]
HOOKS = ROOT / ".pre-commit-hooks.yaml"


def run_hook(name):
    return subprocess.run(["pre-commit", "run", name], capture_output=True, text=True).returncode


def exercise(project, repository, **overrides):
    git("init", "--quiet", cwd=repository)
    commit(repository)
    hooks = [{"id": each["id"], **overrides} for each in yaml.safe_load(HOOKS.read_text())]
    source = {"repo": str(repository), "rev": git("rev-parse", "HEAD", cwd=repository).strip(), "hooks": hooks}
    (project / ".pre-commit-config.yaml").write_text(yaml.safe_dump({"repos": [source]}))
    git("add", "--all")
    assert run_hook("opgen-check") == 1
    assert not (project / "generated").exists()
    assert run_hook("opgen-render") == 1, "new files are a change too"
    commit()
    assert run_hook("opgen-check") == 0

    write(project / "op_specs", join=edited(JOIN, "max: 32", "max: 31"))
    git("add", "--all")
    assert run_hook("opgen-render") == 1
    assert "31" in git("diff", "generated/join/op_host/join_infershape.cpp")
    git("add", "--all")
    assert run_hook("opgen-render") == 0


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    folder = write(tmp_path / "opgen")
    shutil.copy(HOOKS, folder)
    return folder


def test_the_hooks_with_an_installed_opgen(project, repository):
    exercise(project, repository, language="system")


@pytest.mark.slow
def test_the_hooks_in_the_environment_that_pre_commit_builds(project, repository):
    for name in ("opgen", "templates"):
        shutil.copytree(ROOT / name, repository / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, repository)
    exercise(project, repository)
