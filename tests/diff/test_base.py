"""`opgen diff --base`, in temporary repositories."""

import subprocess
import sys
from pathlib import Path

import pytest

from opgen.cli import main
from tests.diff.edits import CAT, JOIN, SCALE, commit, diff, edited, git, kinds, write

NARROWER = edited(SCALE, "{max: 8}", "{max: 2}")
NARROWED = [("narrowed", "x.rank.max")]


@pytest.fixture
def specs(tmp_path, monkeypatch):
    folder = write(tmp_path / "repo" / "my [规格]", scale=SCALE, join=JOIN, cat=CAT)
    monkeypatch.chdir(folder.parent)
    git("init", "--quiet")
    commit()
    return Path(folder.name)


def error(capsys, *arguments):
    assert main(["diff", *map(str, arguments)]) == 2
    return capsys.readouterr().err


def test_unchanged_specs_do_not_load_the_compiler_even_with_crlf(specs):
    (specs / "scale.yaml").write_bytes(SCALE.replace("\n", "\r\n").encode())
    program = "import sys; from opgen.cli import main; main(sys.argv[1:]); print({'yaml', 'opgen.ir'} & {*sys.modules})"
    command = [sys.executable, "-c", program, "diff", "--base", "HEAD", specs]
    assert subprocess.check_output(command, text=True) == "No change in behaviour.\nset()\n"


def test_only_what_an_edit_can_reach_is_loaded(specs, capsys):
    write(specs, other="op: Other\nnonsense: 1\n")
    commit()
    write(specs, scale=NARROWER)
    assert kinds(diff(capsys, "--base", "HEAD", specs)) == NARROWED


def test_added_untracked_removed_and_renamed_specs(specs, capsys):
    write(specs / "sub", moved=SCALE, fresh=edited(JOIN, "op: Join", "op: Fresh"))
    write(specs / ".hidden", ignored="op: Ignored")
    (specs / "scale.yaml").unlink()
    (specs / "cat.yaml").unlink()
    expected = [("Cat", "removed"), ("Fresh", "added")]
    assert [(each["op"], each["kind"]) for each in diff(capsys, "--base", "HEAD", specs)] == expected
    assert kinds(diff(capsys, "--base", "HEAD", specs / "cat.yaml")) == [("removed", None)]
    commit()
    assert [(each["op"], each["kind"]) for each in diff(capsys, "--base", "HEAD~1", specs)] == expected


def test_a_file_is_compared_with_its_former_name(specs, capsys):
    (specs / "scale.yaml").unlink()
    write(specs, rescale=NARROWER)
    assert kinds(diff(capsys, "--base", "HEAD", specs / "rescale.yaml")) == NARROWED


def test_a_folder_that_is_gone_or_new(specs, capsys):
    specs.rename("elsewhere")
    assert kinds(diff(capsys, "--base", "HEAD", specs)) == [("removed", None)] * 3
    assert kinds(diff(capsys, "--base", "HEAD", "elsewhere")) == [("added", None)] * 3
    assert diff(capsys, "--base", "HEAD", specs, "elsewhere") == []


def test_any_working_folder(specs, capsys, monkeypatch, tmp_path):
    absolute = write(specs, scale=NARROWER).resolve()
    for cwd, argument in ((absolute, "."), (absolute, "scale.yaml"), (absolute, ".."), (tmp_path, absolute)):
        monkeypatch.chdir(cwd)
        assert kinds(diff(capsys, "--base", "HEAD", argument)) == NARROWED


def test_an_unchanged_caller_of_a_changed_spec(specs, capsys):
    write(specs, join=edited(JOIN, "max: 32", "max: 3"))
    assert kinds(diff(capsys, "--base", "HEAD", specs)) == [("narrowed", "x.list.max"), ("output", "run")]
    changes = diff(capsys, "--base", "HEAD", specs / "cat.yaml")
    assert {each["op"] for each in changes} == {"Cat"}
    assert ("output", "run") in kinds(changes)


@pytest.mark.parametrize("argument", ["op_specs/nn", "op_specs/nn/cat.yaml"])
def test_a_callee_in_another_category(specs, capsys, argument):
    write(Path("op_specs/nn"), cat=CAT)
    write(Path("op_specs/math"), join=JOIN)
    commit()
    write(Path("op_specs/math"), join=edited(JOIN, "max: 32", "max: 3"))
    changes = diff(capsys, "--base", "HEAD", argument)
    assert {each["op"] for each in changes} == {"Cat"}
    assert ("output", "run") in kinds(changes)


def test_a_callee_is_not_taken_from_a_hidden_copy_or_named_by_a_comment(specs, capsys, tmp_path):
    narrower = "# Unlike Cat, op: Scale is no use here.\n" + edited(JOIN, "max: 32", "max: 3")
    new = write(tmp_path / "new", cat=CAT, join=narrower, **{".join": JOIN})
    assert ("output", "run") in kinds(diff(capsys, specs / "cat.yaml", new / "cat.yaml"))


def test_a_spec_that_is_a_link(specs, capsys):
    (specs / "scale.yaml").rename("target.txt")
    (specs / "scale.yaml").symlink_to("../target.txt")
    commit()
    assert diff(capsys, "--base", "HEAD", specs) == []
    Path("target.txt").write_text(NARROWER)
    assert kinds(diff(capsys, "--base", "HEAD", specs)) == NARROWED


def test_an_old_side_that_does_not_load_is_unproven(specs, capsys):
    write(specs, scale=edited(SCALE, "D % 16", "E % 16"))
    assert "scale.yaml:13:" in error(capsys, "--base", "HEAD", specs)
    commit()
    write(specs, scale=SCALE)
    [change] = diff(capsys, "--base", "HEAD", specs)
    assert (change["op"], change["kind"]) == ("Scale", "unproven")
    assert "scale.yaml:13: " in change["before"]


def test_a_copied_spec_that_keeps_its_name_is_an_error(specs, capsys):
    write(specs, copy=SCALE)
    assert "operator Scale is claimed by both" in error(capsys, "--base", "HEAD", specs)


def test_bad_arguments_are_explained(specs, capsys, tmp_path, monkeypatch):
    assert "git knows no commit 'nope'; check the name" in error(capsys, "--base", "nope", specs)
    assert "takes a git revision" in error(capsys, "--base=--help", specs)
    assert "no such file or folder, now or before: typo" in error(capsys, "--base", "HEAD", "typo")
    assert "give OLD and NEW" in error(capsys, specs)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    assert "in a git repository" in error(capsys, "--base", "HEAD", write(tmp_path / "loose", scale=SCALE))


def test_a_shallow_clone_is_named_as_the_cause(specs, capsys, tmp_path):
    write(specs, scale=NARROWER)
    commit()
    git("clone", "--quiet", "--depth=1", Path.cwd().as_uri(), str(tmp_path / "shallow"))
    assert "git fetch --unshallow" in error(capsys, "--base", "HEAD~1", tmp_path / "shallow" / specs)
