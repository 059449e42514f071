import pytest

from opgen.diagnostics import UsageError
from opgen.harness.toolchain import find_compiler, write_tree


def install(folder, *names, status=0):
    for name in names:
        (folder / name).write_text(f"#!/bin/sh\nexit {status}\n")
        (folder / name).chmod(0o755)


@pytest.fixture(autouse=True)
def empty_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CXX", raising=False)


@pytest.mark.parametrize(
    ("installed", "cxx", "chosen"),
    [(["g++", "clang++"], "", ["g++"]), (["clang++"], "", ["clang++"]), (["g++", "wrap"], "wrap g++", ["wrap", "g++"])],
)
def test_cxx_then_gcc_then_clang(tmp_path, monkeypatch, installed, cxx, chosen):
    install(tmp_path, *installed)
    monkeypatch.setenv("CXX", cxx)
    assert find_compiler().command == (str(tmp_path / chosen[0]), *chosen[1:])


@pytest.mark.parametrize(
    ("cxx", "message"),
    [
        ("", r"no C\+\+ compiler"),
        ("absent", "'absent', which was not found"),
        ("broken", "does not run"),
        ("'", "not a valid"),
    ],
)
def test_no_usable_compiler(tmp_path, monkeypatch, cxx, message):
    install(tmp_path, "broken", status=1)
    monkeypatch.setenv("CXX", cxx)
    with pytest.raises(UsageError, match=message):
        find_compiler()


def test_a_tree_stays_in_its_folder(tmp_path):
    with pytest.raises(ValueError, match="inside the tree"):
        write_tree({"../outside.h": ""}, tmp_path / "tree")
