import pytest

from tests.output.project import Project


@pytest.fixture
def empty_project(tmp_path, monkeypatch):
    monkeypatch.setenv("OPGEN_CACHE_DIR", str(tmp_path / "cache"))
    made = Project(tmp_path / "my 项目")
    monkeypatch.chdir(made.root)
    return made


@pytest.fixture
def project(empty_project):
    """With the specs abs and add, rendered."""
    empty_project.spec("abs")
    empty_project.spec("add")
    empty_project.render()
    return empty_project
