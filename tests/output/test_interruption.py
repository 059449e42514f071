"""Kills, full disks and runs at the same time."""

import errno
import itertools
import multiprocessing
import os
import shutil
import signal

import pytest

from opgen.diagnostics import UsageError
from opgen.output import generate, write

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def start(action):
    process = multiprocessing.get_context("fork").Process(target=action)
    process.start()
    return process


def status(process):
    process.join(60)
    process.kill()
    return process.exitcode


def render_until_killed(project, step):
    """Dies just before its `step`th change to the output. False if it had fewer to make."""

    def action():
        steps = itertools.count()

        def fatal(function):
            def call(path, *arguments, **options):
                if str(path).startswith(str(project.output)) and next(steps) == step:
                    os.kill(os.getpid(), signal.SIGKILL)
                return function(path, *arguments, **options)

            return call

        os.replace, os.unlink, os.rmdir = map(fatal, (os.replace, os.unlink, os.rmdir))
        project.render()

    code = status(start(action))
    assert code in (0, -signal.SIGKILL)
    return code != 0


def test_the_next_run_repairs_a_kill_at_any_step_even_if_the_specs_changed_again(project, tmp_path):
    shutil.copytree(project.output, tmp_path / "start")
    (project.specs / "add.yaml").unlink()
    project.spec("abs", limit=3)
    project.render()
    expected = project.contents(), set(project.output.rglob("*"))
    for step in itertools.count():
        shutil.rmtree(project.output)
        shutil.copytree(tmp_path / "start", project.output)
        project.spec("abs", limit=2, extra="abs/new.txt")
        if not render_until_killed(project, step):
            break
        project.spec("abs", limit=3)
        project.render()
        assert (project.contents(), set(project.output.rglob("*"))) == expected, step
    assert step > 10


def test_a_killed_run_leaves_nothing_for_git_to_see(project):
    project.git("init")
    project.commit()
    project.spec("abs", limit=2)
    assert render_until_killed(project, 0)
    assert (project.output / write.STAGING).is_dir()
    assert project.git("status", "--porcelain").stdout == " M op_specs/abs.yaml\n"


@pytest.mark.parametrize("room", [0, 1, 4])
def test_a_full_disk_changes_nothing(project, monkeypatch, room):
    before = project.contents()
    project.spec("abs", limit=2)
    writes, real_write = itertools.count(), write._write

    def write_half(path, content):
        if next(writes) < room:
            return real_write(path, content)
        real_write(path, content[: len(content) // 2])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(UsageError, match="No space left"):
        patch.setattr(write, "_write", write_half)
        project.render()
    assert project.contents() == before
    project.render()
    assert project.render(check=True) == {}


@pytest.mark.parametrize("fresh", [False, True])
def test_runs_at_once_take_turns(project, fresh):
    for index in range(6):
        project.spec(f"op{index}")
    project.spec("abs", limit=2)
    if fresh:
        shutil.rmtree(project.output)
    runs = [start(lambda names=names: project.render(*names)) for names in ((), ("abs",), (), ("op1", "op2"))]
    assert [status(run) for run in runs] == [0, 0, 0, 0]
    assert project.render(check=True) == {}


@pytest.fixture
def large_project(project, monkeypatch):
    monkeypatch.setattr(generate, "cores", lambda: 2)
    for index in range(generate.MIN_JOBS_FOR_WORKERS):
        project.spec(f"op{index}")
    return project


def test_workers_of_a_killed_run_let_go_of_the_output(large_project):
    def action():
        parent = os.getpid()
        large_project.operator = lambda spec: (os.kill(parent, signal.SIGKILL), signal.pause())
        large_project.render()

    assert status(start(action)) == -signal.SIGKILL
    assert status(start(large_project.render)) == 0


def test_a_killed_worker_is_an_error(large_project):
    before = large_project.snapshot()
    large_project.operator = lambda spec: os.kill(os.getpid(), signal.SIGKILL)
    with pytest.raises(UsageError, match="worker process was killed"):
        large_project.render()
    assert large_project.snapshot() == before
