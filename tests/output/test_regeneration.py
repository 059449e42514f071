"""Which files a render writes, deletes and leaves alone."""

import shutil

import pytest

from opgen.diagnostics import UsageError
from tests.output.project import Project

ABS = "abs/op_host/abs.cpp"


def test_cpp_is_formatted_and_other_files_are_not(project):
    files = project.contents()
    assert files[ABS] == b'#include "z.h"\n#include "a.h"\nint Limit()\n{\n    return 1;\n}\n'
    assert files["abs/abs.h"] == b"int Limit();\n"
    assert files["abs/README.md"] == b"At   most 1\n"
    assert files["opgen_support/check.h"] == b"int Check();\n"


def test_output_is_the_same_in_another_place(project, tmp_path):
    other = Project(tmp_path / "elsewhere")
    shutil.copytree(project.specs, other.specs, dirs_exist_ok=True)
    other.render()
    assert other.contents() == project.contents()
    assert project.contents()[".opgen/abs.manifest"].startswith(b"opgen manifest 1\nspec ../op_specs/abs.yaml\n")


def test_unchanged_files_keep_their_timestamps(project):
    before = project.snapshot()[1]
    project.spec("abs", limit=2)
    changed = project.render()
    assert changed == {ABS: "stale", "abs/README.md": "stale", ".opgen/abs.manifest": "stale"}
    after = project.snapshot()[1]
    touched = {path for path in after if path.is_file() and after[path] != before[path]}
    assert touched == {project.output / path for path in changed}


def test_check_reports_every_state_and_writes_nothing(project):
    project.spec("abs", limit=2)
    (project.output / "abs/abs.h").unlink()
    (project.specs / "add.yaml").unlink()
    before = project.snapshot()
    found = project.render(check=True)
    assert (found[ABS], found["abs/abs.h"], found["add/add.h"]) == ("stale", "missing", "orphaned")
    assert project.snapshot() == before
    assert project.render() == found
    assert project.render(check=True) == {}


def test_neither_a_check_nor_an_error_makes_the_output_folder(empty_project):
    empty_project.spec("abs")
    assert set(empty_project.render(check=True).values()) == {"missing"}
    empty_project.spec("bad", error="x")
    empty_project.errors()
    assert not empty_project.output.exists()


@pytest.mark.parametrize("good", [1, 30])
def test_every_error_is_reported(project, good):
    for index in range(good):
        project.spec(f"op{index}")
    project.spec("a_bad", error="x")
    project.spec("twin", op="Abs")
    project.spec("z_bad", error="y")
    assert project.errors() == [("toy", "a_bad.yaml"), ("duplicate", "twin.yaml"), ("toy", "z_bad.yaml")]
    for name in ("a_bad", "twin", "z_bad"):
        (project.specs / f"{name}.yaml").unlink()
    project.render()
    assert project.contents()["op0/op0.h"] == b"int Limit();\n"


def test_workers_give_the_same_bytes_as_one_process(empty_project):
    names = [f"op{index}" for index in range(16)]
    for index, name in enumerate(names):
        empty_project.spec(name, limit=index)
    empty_project.render()
    together = empty_project.contents()
    shutil.rmtree(empty_project.output)
    empty_project.render(*names[:8])
    empty_project.render(*names[8:])
    assert empty_project.contents() == together


@pytest.mark.parametrize(
    ("name", "fields"),
    [("twin", {"op": "Abs"}), ("sub/abs", {"op": "B"}), ("ABS", {"op": "B"}), ("twin", {"extra": "abs/README.md"})],
)
def test_two_specs_cannot_share_a_name_or_a_file(project, name, fields):
    project.spec(name, **fields)
    assert [id for id, _ in project.errors()] == ["duplicate"]
    assert [id for id, _ in project.errors(name, force=True)] == ["duplicate"]


def test_no_spec_takes_the_support_folder(project):
    project.spec("opgen_support")
    assert project.errors() == [("duplicate", "opgen_support.yaml")]


def test_a_removed_spec_is_pruned_but_the_users_files_stay(project):
    (project.output / "add/kernel.cpp").write_text("mine")
    (project.specs / "add.yaml").unlink()
    project.render()
    assert [path.name for path in (project.output / "add").iterdir()] == ["kernel.cpp"]
    assert ".opgen/add.manifest" not in project.contents()


def test_support_files_go_with_the_last_spec(project):
    shutil.rmtree(project.specs)
    project.render()
    assert list(project.output.iterdir()) == []


def test_a_file_that_is_no_longer_generated_is_pruned(project):
    project.spec("abs", extra="shared/abs.txt")
    project.spec("add", extra="shared/add.txt")
    project.render()
    project.spec("abs")
    project.render("abs")
    assert [path.name for path in (project.output / "shared").iterdir()] == ["add.txt"]


def test_rendering_one_spec_never_prunes_another(project):
    (project.specs / "add.yaml").unlink()
    assert project.render("abs") == {}


@pytest.mark.parametrize("names", [(), ("absolute",)])
def test_a_renamed_spec_leaves_nothing_behind(project, names):
    (project.specs / "abs.yaml").rename(project.specs / "absolute.yaml")
    project.render(*names)
    assert sorted(path.name for path in project.output.iterdir()) == [".opgen", "absolute", "add", "opgen_support"]


def test_a_moved_spec_changes_only_its_manifest(project):
    (project.specs / "abs.yaml").unlink()
    project.spec("math/abs")
    assert project.render() == {".opgen/abs.manifest": "stale"}


@pytest.mark.parametrize("limit", [1, 2])
def test_an_edited_file_is_replaced_only_by_force(project, limit):
    (project.output / ABS).write_text("my fix")
    project.spec("abs", limit=limit)
    project.spec("add", limit=3)
    assert project.errors() == [("edited", "abs.cpp")]
    assert project.render(check=True)[ABS] == "stale"
    project.render(force=True)
    assert f"return {limit};" in (project.output / ABS).read_text()


def test_an_edited_file_is_deleted_only_by_force(project):
    (project.output / ABS).write_text("my fix")
    (project.specs / "abs.yaml").unlink()
    assert project.errors() == [("edited", "abs.cpp")]
    project.render(force=True)
    assert not (project.output / "abs").exists()


def test_a_file_that_opgen_did_not_write_is_kept(project):
    (project.output / "mul").mkdir()
    (project.output / "mul/mul.h").write_text("mine")
    project.spec("mul")
    assert project.errors() == [("not-generated", "mul.h")]


@pytest.mark.parametrize("damage", [b"", b"\xff\0 junk\nfile\nfile x"])
def test_a_damaged_manifest_is_rebuilt_from_files_that_match(project, damage):
    before = project.contents()
    (project.output / ".opgen/abs.manifest").write_bytes(damage)
    project.render()
    assert project.contents() == before


def test_a_manifest_of_a_later_format_is_refused(project):
    (project.output / ".opgen/abs.manifest").write_text("opgen manifest 2\n")
    with pytest.raises(UsageError, match="upgrade opgen"):
        project.render(force=True)


def test_neither_a_manifest_nor_a_compiler_reaches_outside(project):
    outside = project.root / "notes.txt"
    outside.write_text("mine")
    (project.output / ".opgen/old.manifest").write_text(f"file 0 ../notes.txt\nfile 0 {outside}\n")
    project.render(force=True)
    project.spec("abs", extra="../notes.txt")
    with pytest.raises(UsageError, match="no file of the output folder"):
        project.render(force=True)
    assert outside.read_text() == "mine"


@pytest.mark.parametrize("linked", ["abs", "abs/op_host", ".opgen"])
@pytest.mark.parametrize("removed", [False, True])
def test_a_linked_folder_is_never_written_through(project, linked, removed):
    outside = project.root / "outside"
    (project.output / linked).rename(outside)
    (project.output / linked).symlink_to(outside)
    before = {path: path.stat().st_mtime_ns for path in outside.rglob("*")}
    spec = project.spec("abs", limit=2)
    if removed:
        spec.unlink()
    with pytest.raises(UsageError, match="symbolic link"):
        project.render(force=True)
    assert {path: path.stat().st_mtime_ns for path in outside.rglob("*")} == before


def test_force_replaces_a_linked_file_and_not_its_target(project):
    outside = project.root / "mine.cpp"
    outside.write_text("mine")
    (project.output / ABS).unlink()
    (project.output / ABS).symlink_to(outside)
    assert project.errors() == [("edited", "abs.cpp")]
    project.render(force=True)
    assert outside.read_text() == "mine"
    assert not (project.output / ABS).is_symlink()


def test_the_output_folder_may_itself_be_a_link(project, tmp_path):
    project.output.rename(tmp_path / "target")
    project.output.symlink_to(tmp_path / "target")
    assert project.render() == {}


def test_a_file_or_folder_in_the_way_is_named(project):
    project.spec("mul")
    (project.output / "mul").write_text("mine")
    with pytest.raises(UsageError, match="generated/mul is a file"):
        project.render(force=True)
    (project.output / "mul").unlink()
    (project.output / "mul/mul.h").mkdir(parents=True)
    with pytest.raises(UsageError, match=r"mul\.h is not a file"):
        project.render(force=True)
