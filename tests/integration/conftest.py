import os
import sys
from pathlib import Path

import pytest

from tests.diff.edits import JOIN, git, write


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A user's repository with one spec, as the working folder, with this environment's programs on PATH."""
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    folder = write(tmp_path / "my [project]" / "op_specs", join=JOIN).parent
    monkeypatch.chdir(folder)
    git("init", "--quiet")
    return folder
