"""The CMake function, under real CMake."""

import subprocess
from pathlib import Path

from tests.diff.edits import JOIN, edited, write

MODULE = Path(__file__).parents[2] / "docs" / "ci" / "Opgen.cmake"
LISTS = f"""\
cmake_minimum_required(VERSION 3.12...3.25)
project(user NONE)
include("{MODULE}")
opgen_render(render_ops SPECS op_specs OUTPUT "made here")
if(EXISTS "${{CMAKE_SOURCE_DIR}}/made here/other")
    message(STATUS "saw the other operator")
endif()
"""


def cmake(*arguments):
    return subprocess.run(["cmake", *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def test_a_build_renders_changed_added_and_removed_specs(project):
    build = str(project.parent / "build")
    (project / "CMakeLists.txt").write_text(LISTS)
    source = project / "made here" / "join" / "op_host" / "join_infershape.cpp"
    assert cmake("-S", ".", "-B", build).returncode == 0
    written = source.stat().st_mtime_ns
    assert "Configuring done" not in cmake("--build", build).stdout
    assert source.stat().st_mtime_ns == written

    write(project / "op_specs", join=edited(JOIN, "max: 32", "max: 31"))
    assert "Configuring done" in cmake("--build", build).stdout
    assert "31" in source.read_text()

    write(project / "op_specs" / "more", other=edited(JOIN, "Join", "Other"))
    assert "saw the other operator" in cmake("--build", build).stdout

    (project / "op_specs" / "more" / "other.yaml").unlink()
    assert cmake("--build", build).returncode == 0
    assert not (project / "made here" / "other").exists()

    write(project / "op_specs", join=edited(JOIN, "concat(x", "concat(z"))
    failed = cmake("--build", build)
    assert failed.returncode != 0
    assert "join.yaml:6:" in failed.stdout
