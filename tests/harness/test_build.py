"""The build cache. Most tests use a stand-in compiler that notes what it is asked to make."""

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from opgen import resources
from opgen.diagnostics import UsageError
from opgen.harness import build as build_module
from opgen.harness.build import BuildError, Unit, build
from opgen.harness.engine import CompiledEngine
from opgen.harness.program import Program
from opgen.harness.runner import run_program
from opgen.lower.library import Library
from opgen.reference.calls import Call, Tensor

FILES = {
    "a/a.cpp": '#include "../support/shared.h"\n#if __has_include("extra.h")\n#endif\n',
    "b/b.cpp": '#include "b.h"\n',
    "b/b.h": "",
    "support/shared.h": '#include "deep.h"\n',
    "support/deep.h": '#include "shared.h"\n',
    "unused.h": "",
}
UNITS = [Unit("a/a.cpp"), Unit("b/b.cpp")]


@pytest.fixture
def made(tmp_path, monkeypatch):
    """Builds, and gives the units that were compiled, with "link" if there was a link."""
    log, compiler = tmp_path / "log", tmp_path / "fake c++"
    compiler.write_text(
        f"""#!/bin/sh
        case "$*" in *--version) exit;; esac
        made=link
        for word; do case "$word" in *.cpp) made=${{word##*/}};; esac; done
        echo "$made" >> '{log}'
        echo 123456789 > "$word"
        """
    )
    compiler.chmod(0o755)
    monkeypatch.setenv("CXX", f"'{compiler}'")
    monkeypatch.setenv("OPGEN_CACHE_DIR", str(tmp_path / "cache"))

    def build_(files=FILES, units=UNITS, sanitize=False):
        log.write_text("")
        assert build(files, units, sanitize=sanitize).path.is_file()
        return sorted(log.read_text().split())

    assert {"a.cpp", "b.cpp", "link"} < set(build_())
    return build_


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ({}, []),
        ({"unused.h": "//"}, []),
        ({"b/b.cpp": "//"}, ["b.cpp", "link"]),
        ({"support/deep.h": "//"}, ["a.cpp", "link"]),
        ({"a/extra.h": ""}, ["a.cpp", "link"]),
    ],
)
def test_only_what_an_edit_reaches_is_compiled(made, edit, expected):
    assert made({**FILES, **edit}) == expected
    assert made() == []


def test_flags_and_standards_count(made):
    assert made(units=[Unit("a/a.cpp", "c++11"), Unit("b/b.cpp", flags=("-DX",))]) == ["a.cpp", "b.cpp", "link"]
    assert len(made(sanitize=True)) == 5


def test_the_shim_and_the_compiler_count(made, tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "SHIM", shutil.copytree(resources.SHIM, tmp_path / "shim"))
    made()
    (resources.SHIM / "include" / "graph" / "types.h").write_text("")
    assert len(made()) == 5
    monkeypatch.setenv("CXX", os.environ["CXX"] + " -m64")
    assert len(made()) == 5


def test_a_users_headers_are_followed_on_disk(made, tmp_path):
    for folder in ("first", "second"):
        (tmp_path / folder).mkdir()
    (tmp_path / "own.cpp").write_text("#include <own.h>\n")
    units = [Unit(str(tmp_path / "own.cpp"), flags=("-I", str(tmp_path / "first"), f"-I{tmp_path / 'second'}"))]
    for header, text in (("second", "1"), ("second", "2"), ("first", "2")):
        (tmp_path / header / "own.h").write_text(text)
        assert made({}, units) == ["link", "own.cpp"]
        assert made({}, units) == []


def test_a_unit_that_computes_an_include_is_never_reused(made):
    files = {**FILES, "b/b.h": "#include HEADER\n"}
    assert made(files) == made(files) == ["b.cpp", "link"]


def test_concurrent_builds_agree(made):
    with ThreadPoolExecutor(4) as pool:
        paths = set(pool.map(lambda _: build(FILES, UNITS, sanitize=True).path, range(4)))
    assert [path.read_text() for path in paths] == ["123456789\n"]


def test_the_least_recently_used_entries_make_room(made, monkeypatch):
    cache = resources.cache_dir() / "build"
    (cache / "left-by-a-killed-build").mkdir()
    for entry in cache.iterdir():
        os.utime(entry, (0, time.time() - 3600))
    monkeypatch.setattr(build_module, "CACHE_LIMIT_BYTES", 1)
    edited = {**FILES, "b/b.h": "//"}
    made(edited)
    assert len(list(cache.iterdir())) == 5
    assert made(edited) == []
    assert made() == ["b.cpp", "link"]


def test_an_unusable_cache_is_named(made, tmp_path, monkeypatch):
    monkeypatch.setenv("OPGEN_CACHE_DIR", str(tmp_path / "log"))
    with pytest.raises(UsageError, match="OPGEN_CACHE_DIR"):
        made()


def test_progress_counts_the_units_to_compile(made):
    calls = []
    build({**FILES, "a/a.cpp": "", "b/b.h": "//"}, UNITS, sanitize=False, progress=lambda *call: calls.append(call))
    assert calls == [(1, 2), (2, 2)]


def test_a_program_follows_its_header_and_failures_carry_the_output():
    files = {"src/main.cpp": '#include "../status.h"\nint main(int unused, char**) { return STATUS; }\n'}
    units = [Unit("src/main.cpp", "c++11")]
    for status in (3, 4):
        program = build({**files, "status.h": f"#define STATUS {status}"}, units, sanitize=True)
        assert run_program(program).returncode == status
    with pytest.raises(BuildError, match=r"(?s)compiling src/main.cpp failed.*unused-parameter"):
        build({**files, "status.h": "#define STATUS 0"}, units, sanitize=True, werror=True)
    with pytest.raises(BuildError, match=r"(?s)linking failed.*Missing"):
        build({**files, "status.h": "int Missing();\n#define STATUS Missing()"}, units, sanitize=True)


@pytest.mark.parametrize("step", ["b.cpp", "-o program"])
def test_a_build_starts_again_if_the_cache_is_deleted_under_it(made, tmp_path, step):
    compiler, mark = tmp_path / "fake c++", tmp_path / "deleted"
    delete = f"""case "$*" in *"{step}"*) mkdir '{mark}' && rm -r "$OPGEN_CACHE_DIR" && exit 1;; esac\nmade=link"""
    compiler.write_text(compiler.read_text().replace("made=link", delete))
    assert {"a.cpp", "b.cpp", "link"} < set(made({**FILES, "b/b.h": "//"}))
    assert mark.exists()


def test_a_program_runs_after_its_cache_is_deleted(tmp_path):
    built = build({"main.cpp": "int main() { return 3; }"}, [Unit("main.cpp")], sanitize=False)
    cache = tmp_path / "cache"
    (cache / "build").mkdir(parents=True)
    program = Program(Path(shutil.copy(built.path, cache / "build")))
    for _ in range(2):
        shutil.rmtree(cache)
        assert run_program(program).returncode == 3


def test_an_engine_goes_on_after_its_runner_is_pruned(tmp_path):
    (spec := tmp_path / "copy.yaml").write_text(
        "{op: Copy, socs: [ascend910b], inputs: {x: {dtype: int8}}, outputs: {y: {dtype: x, shape: x.shape}}}"
    )
    library = Library([spec])
    engine = CompiledEngine(library.operators(), library.launched)
    call = Call("Copy", "infershape", "ascend910b", {"x": Tensor((5,), "int8")}, {"y": Tensor((), "int8")})
    engine.build(["Copy"]).path.unlink()
    assert [outcome.shapes for outcome in engine.run([call])] == [{"y": (5,)}]
