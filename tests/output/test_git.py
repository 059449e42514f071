"""Output that is committed, merged and checked out."""

import shutil

import pytest

from opgen.output.render import render
from opgen.output.summary import summarise_check


@pytest.fixture
def repository(project):
    project.git("init", "--initial-branch=main")
    project.commit()
    return project


def merge(repository, ours, theirs):
    """Makes and renders each change on a branch of its own. True if they merge without a conflict."""
    for switch, change in ((["-c", "theirs"], theirs), (["main"], ours)):
        repository.git("switch", *switch)
        change()
        repository.render()
        repository.commit()
    return repository.git("merge", "--no-edit", "theirs", check=False).returncode == 0


def test_branches_that_change_different_operators_merge_cleanly(repository):
    def change(old, new):
        return lambda: (repository.spec(old, limit=2), repository.spec(new))

    assert merge(repository, change("abs", "mul"), change("add", "neg"))
    assert repository.render(check=True) == {}


def test_a_conflict_in_generated_files_names_the_way_out(repository):
    assert not merge(repository, lambda: repository.spec("abs", limit=2), lambda: repository.spec("abs", limit=3))
    repository.spec("abs", limit=4)
    assert repository.errors() == [("merge", "README.md"), ("merge", "abs.cpp")]
    repository.render(force=True)
    assert not any(b"<<<<" in content for content in repository.contents().values())
    assert repository.render(check=True) == {}


def test_a_conflict_in_the_manifest_alone_needs_no_force(repository):
    assert not merge(repository, lambda: repository.spec("abs", limit=2), lambda: repository.spec("abs", limit=3))
    repository.git("checkout", "--theirs", "generated/abs")
    repository.spec("abs", limit=4)
    repository.render()
    assert not any(b"<<<<" in content for content in repository.contents().values())


def test_a_crlf_checkout_is_neither_stale_nor_edited(repository):
    shutil.rmtree(repository.output)
    repository.git("-c", "core.autocrlf=true", "checkout", "--", "generated")
    assert all(content.endswith(b"\r\n") for content in repository.contents().values())
    assert repository.render() == {}
    repository.spec("abs", limit=2)
    (repository.specs / "add.yaml").unlink()
    assert repository.render()["add/add.h"] == "orphaned"


def test_the_report_of_a_check_applies_as_a_patch(repository, tmp_path):
    repository.spec("abs", limit=2, extra="abs/with space.txt")
    (repository.specs / "add.yaml").unlink()
    (repository.output / "abs/abs.h").write_text("no line end")
    specs = [repository.specs / "abs.yaml"]
    found = render(specs, repository.output, repository.settings, lambda: repository, check=True)
    (tmp_path / "patch").write_text(summarise_check(found, 1, "generated/", "text", "") + "\n")
    repository.git("apply", str(tmp_path / "patch"))
    assert repository.render(check=True) == {}
