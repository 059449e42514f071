"""Planning a call takes steps and memory in proportion to its list. Steps are counted, not timed."""

import platform
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from opgen.harness.build import Unit, build
from opgen.harness.project import Project
from opgen.harness.runner import run_program
from opgen.settings import Settings
from tests.aclnn.joins import ENTRIES
from tests.aclnn.library import engines

pytestmark = [pytest.mark.slow, pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="reads mallinfo2")]


@pytest.fixture(scope="module")
def program():
    project = Project(Settings(), engines().library.launched)
    for entry in ENTRIES:
        project.add_entries(engines().entries[f"aclnn{entry}"][0])
    files = project.files | {"growth.cpp": (Path(__file__).parent / "growth.cpp").read_text()}
    counted = [replace(unit, flags=(*unit.flags, "-finstrument-functions")) for unit in project.units]
    return build(files, [*counted, Unit("growth.cpp")], sanitize=False)


@pytest.mark.parametrize("soc", ["ascend910b", "ascend950"])
def test_twice_the_list_takes_about_twice_the_steps_heap_and_workspace(program, soc):
    done = run_program(program, soc, timeout=300)
    assert done.returncode == 0, done.stderr
    rows = [line.split() for line in done.stdout.splitlines()]
    for entry in ENTRIES:
        measured = [[int(word) for word in row[2:]] for row in rows if row[0] == entry]
        assert [status for status, *_ in measured] == [0, 0, 0]
        for shorter, longer in pairwise(measured):
            steps, heap, workspace = (after / before for before, after in zip(shorter[1:], longer[1:], strict=True))
            assert 1.9 < steps < 2.1, entry
            assert 1 < heap < 2.5, entry  # buffers grow by doubling, and one launch's cost does not grow
            assert workspace == 2, entry
