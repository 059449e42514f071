"""The cache saves work and never gives a stale result."""

import os
import shutil
import time

import pytest

from opgen.output import cache, formatter
from opgen.resources import cache_dir


def test_only_changed_specs_are_compiled(project):
    assert (project.render(), project.compiled) == ({}, [])
    project.spec("add", limit=2)
    project.render()
    assert project.compiled == ["add"]


def test_only_changed_text_is_formatted(project, monkeypatch):
    formatted, running = [], formatter.Formatter.running
    monkeypatch.setattr(
        formatter.Formatter, "running", lambda self, texts: (formatted.extend(texts), running(self, texts))[1]
    )
    project.spec("add", limit=2)
    project.render()
    assert len(formatted) == 1


@pytest.mark.parametrize("names", [(), ("add",)])
def test_a_change_of_a_called_spec_makes_the_caller_stale(project, names):
    project.spec("add", calls="abs")
    project.render(*names)
    project.render(*names)
    assert project.compiled == []
    project.spec("abs", limit=2)
    assert project.render(*names, check=True)["add/README.md"] == "stale"


def test_a_new_neighbour_may_change_which_spec_is_called(project):
    project.spec("add", calls="abs")
    project.render("add")
    project.spec("twin", op="Abs")
    project.render("add")
    assert project.compiled == ["add"]


def test_a_change_of_setting_makes_the_right_files_stale(project):
    project.settings = project.settings._replace(licence="Mine. ")
    stale = {path for path in project.render(check=True) if not path.startswith(".opgen")}
    assert stale == {"abs/README.md", "add/README.md"}


def test_a_change_of_template_override_makes_files_stale(project):
    (project.root / "overrides").mkdir()
    (project.root / "overrides/banner").write_text("one")
    project.settings = project.settings._replace(templates=project.root / "overrides")
    project.render()
    (project.root / "overrides/banner").write_text("two")
    assert project.render(check=True)["abs/README.md"] == "stale"


@pytest.mark.parametrize("part", ["PACKAGE", "TEMPLATES"])
def test_a_change_of_opgen_compiles_again(project, tmp_path, monkeypatch, part):
    (tmp_path / "part/deep").mkdir(parents=True)
    monkeypatch.setattr(cache, part, tmp_path / "part")
    for text in ("one", "two"):
        (tmp_path / "part/deep/file").write_text(text)
        assert (project.render(), project.compiled) == ({}, ["abs", "add"])


def test_a_change_of_formatter_formats_again(project, tmp_path, monkeypatch):
    other = tmp_path / "clang-format"
    other.write_text("#!/bin/sh\n")
    other.chmod(0o755)
    monkeypatch.setattr(formatter, "native_binary", lambda: str(other))
    assert project.render(check=True)["abs/abs.h"] == "stale"


def test_a_spec_saved_during_the_run_is_not_trusted(project):
    compile_spec = project.operator
    project.spec("abs", limit=2)
    project.operator = lambda spec: compile_spec(project.spec("abs", limit=3))
    project.render()
    project.operator = compile_spec
    project.spec("abs", limit=2)
    project.render()
    assert (project.output / "abs/README.md").read_text() == "At   most 2\n"


def test_an_edit_that_keeps_size_and_mtime_is_seen(project):
    time.sleep(0.1)  # until the files are old enough for their stamps to be kept
    project.render()
    path = project.output / "abs/README.md"
    before = path.stat()
    path.write_text("At   most 7\n")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert project.errors() == [("edited", "README.md")]


@pytest.mark.parametrize("harm", ["deleted", "cut short", "unwritable"])
def test_a_broken_cache_only_costs_time(project, harm):
    (stored,) = (cache_dir() / "render").iterdir()
    if harm == "cut short":
        stored.write_bytes(stored.read_bytes()[:-20])
    else:
        shutil.rmtree(cache_dir())
    if harm == "unwritable":
        cache_dir().write_text("a file in its place")
    assert (project.render(), project.compiled) == ({}, ["abs", "add"])
