import pytest

from opgen.diagnostics import UsageError
from opgen.output.formatter import Formatter


def source(project):
    project.render()
    return (project.output / "abs/op_host/abs.cpp").read_text()


def style(indent):
    return f"BasedOnStyle: LLVM\nIndentWidth: {indent}\nAllowShortFunctionsOnASingleLine: None\n"


def test_the_setting_beats_the_nearest_style_and_a_change_of_either_counts(project):
    for path, indent in ((project.root.parent, 1), (project.root, 2), (project.root, 3)):
        (path / ".clang-format").write_text(style(indent))
        assert f"\n{' ' * indent}return" in source(project)
    project.settings = project.settings._replace(style=project.root / "mine.yaml")
    project.settings.style.write_text(style(5))
    assert "\n     return" in source(project)


def test_a_style_may_inherit(project):
    (project.root / ".clang-format").write_text("BasedOnStyle: InheritParentConfig\nIndentWidth: 3\n")
    assert "Limit()\n{\n   return" in source(project)
    (project.root.parent / ".clang-format").write_text(style(2))
    assert "Limit() {\n   return" in source(project)


def test_no_style_reorders_includes_or_changes_line_ends(project):
    (project.root / ".clang-format").write_text("SortIncludes: true\nIncludeBlocks: Regroup\nLineEnding: CRLF\n")
    project.render()
    assert project.contents()["abs/op_host/abs.cpp"].startswith(b'#include "z.h"\n#include "a.h"\n')


def test_a_bad_style_is_named(project):
    (project.root / ".clang-format").write_text("NoSuchKey: 1\n")
    with pytest.raises(UsageError, match=r"项目/\.clang-format:1:1: error: unknown key 'NoSuchKey'"):
        project.render()


def test_the_bundled_style_keeps_the_condition_of_a_long_guard_on_its_first_line(tmp_path):
    log = 'OP_LOGE(context, "ActULQClampMaxGrad: clamp_max_mask is null or absent")'
    long = f'const char* text = "{"some words " * 20}";\n'
    with Formatter(None, tmp_path).running(
        [f"void F() {{ OP_CHECK_IF(x == nullptr, {log}, return ge::GRAPH_FAILED); }}".encode(), long.encode()]
    ) as results:
        guard, literal = (text.decode().splitlines() for text in results())
    assert [line.strip() for line in guard[2:4]] == [f"OP_CHECK_IF(x == nullptr, {log},", "return ge::GRAPH_FAILED);"]
    assert max(map(len, literal)) <= 120
    assert [line.rstrip(";")[-2:] for line in literal if '"' in line] == [' "', ' "']
