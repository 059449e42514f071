"""The workflow's shell steps, and the script that does the same elsewhere."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from opgen.cli import main
from tests.diff.edits import JOIN, commit, edited, git, write

ROOT = Path(__file__).parents[2]
WORKFLOW = ROOT / ".github" / "workflows" / "opgen.yml"
DEFINITION = yaml.safe_load(WORKFLOW.read_text())
STEPS = {step["name"]: step["run"] for job in DEFINITION["jobs"].values() for step in job["steps"] if "run" in step}


@pytest.fixture
def stale(project):
    """The last commit narrows a spec without rendering it."""
    main(["render", "op_specs"])
    commit()
    write(project / "op_specs", join=edited(JOIN, "max: 4", "max: 3"))
    commit()


def step(name, temp, **variables):
    files = {"GITHUB_STEP_SUMMARY": temp / "summary", "GITHUB_OUTPUT": temp / "output", "RUNNER_TEMP": temp}
    environment = {**os.environ, **DEFINITION["env"], **files, **variables}
    return subprocess.run(["bash", "-eo", "pipefail", "-c", STEPS[name]], env=environment).returncode


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_the_workflow_passes_actionlint():
    subprocess.run(["actionlint", WORKFLOW], check=True)


def test_no_expression_is_pasted_into_a_shell_and_only_the_commit_job_writes():
    assert not [script for script in STEPS.values() if "${{" in script]
    assert DEFINITION["permissions"] == {"contents": "read"}
    assert [name for name, job in DEFINITION["jobs"].items() if "permissions" in job] == ["commit"]


def test_the_behaviour_diff_goes_to_the_summary(stale, tmp_path):
    name = "Show what the change does to callers"
    assert step(name, tmp_path, BASE="HEAD^1") == 0
    assert "- **narrowed** `x.rank.max`" in (tmp_path / "summary").read_text()
    assert step(name, tmp_path, BASE="HEAD^1", OPGEN_FAIL_ON_BREAKING="true") == 1
    assert step(name, tmp_path, BASE="0" * 40) == 0


def test_stale_output_fails_or_is_committed(stale, tmp_path):
    name = "Check the generated code"
    assert step(name, tmp_path, OWN_BRANCH="false", OPGEN_COMMIT="true") == 1
    assert (tmp_path / "output").read_text() == "stale=true\n"
    assert step(name, tmp_path, OWN_BRANCH="true", OPGEN_COMMIT="true") == 0
    assert "commit=true" in (tmp_path / "output").read_text()

    git("reset", "--quiet", "--hard")  # the job that commits has a checkout of its own
    remote = tmp_path / "remote.git"
    git("init", "--quiet", "--bare", str(remote))
    git("remote", "add", "origin", str(remote))
    assert step("Commit the regenerated code", tmp_path, BRANCH="feature") == 0
    assert git("log", "-1", "--format=%s", "feature", cwd=remote) == "Regenerate from the specs\n"
    assert step(name, tmp_path, OWN_BRANCH="false") == 0


def test_a_hand_edit_is_never_undone_by_a_commit(stale, project, tmp_path):
    with (project / "generated" / "join" / "op_host" / "join_infershape.cpp").open("a") as source:
        source.write("// mine\n")
    assert step("Check the generated code", tmp_path, OWN_BRANCH="true", OPGEN_COMMIT="true") == 2
    assert (tmp_path / "output").read_text() == "stale=true\n"


def test_the_script_leaves_a_report_and_a_patch_that_mends_the_output(stale, project):
    command = [ROOT / "docs" / "ci" / "opgen-ci.sh", "HEAD~1"]
    reports = project / "opgen-reports"
    assert subprocess.run(command).returncode == 1
    assert "**narrowed**" in (reports / "behaviour.md").read_text()
    git("apply", str(reports / "regenerated.patch"))
    assert subprocess.run(command).returncode == 0
    assert not (reports / "regenerated.patch").exists()
    assert subprocess.run(command, env={**os.environ, "OPGEN_FAIL_ON_BREAKING": "true"}).returncode == 1
