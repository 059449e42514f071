import pytest

from opgen.diagnostics import SpecError, UsageError
from opgen.settings import Settings, find_settings


def test_settings_are_found_upward_with_paths_relative_to_their_file(tmp_path):
    (tmp_path / "specs/math").mkdir(parents=True)
    (tmp_path / "style").touch()
    text = "output: ../out\nlayout: ops-nn\nlicense: |\n  版权\n  Two\nstyle: style\ntemplates: specs\nlanguage: zh\n"
    (tmp_path / "opgen.yaml").write_text(text, encoding="utf-16")
    assert find_settings(tmp_path / "specs/math/add.yaml") == Settings(
        tmp_path / "opgen.yaml",
        tmp_path.parent / "out",
        "ops-nn",
        "版权\nTwo",
        tmp_path / "style",
        tmp_path / "specs",
        "zh",
        tmp_path / "op_specs",
    )


def test_the_search_stops_at_a_git_root(tmp_path):
    (tmp_path / "opgen.yaml").write_text("language: zh")
    (tmp_path / "repo/.git").mkdir(parents=True)
    assert find_settings(tmp_path / "repo") == Settings()
    (tmp_path / "repo/opgen.yaml").write_text("# all defaults\n")
    assert find_settings(tmp_path / "repo") == Settings(tmp_path / "repo/opgen.yaml")


def test_every_error_has_its_place(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "opgen.yaml").write_text("ouput: a\nlayout: ops_nn\nstyle: gone\nlicence: a\nlicense: b\n")
    with pytest.raises(SpecError) as raised:
        find_settings(tmp_path)
    assert [(*item.span[:3], item.message) for item in raised.value.diagnostics] == [
        ("opgen.yaml", 1, 1, "'ouput' is not a key of the settings"),
        ("opgen.yaml", 2, 9, "'ops_nn' is not a known layout"),
        ("opgen.yaml", 3, 8, "there is no file 'gone'"),
        ("opgen.yaml", 5, 1, "'license' and 'licence' are one key"),
    ]


def test_settings_under_the_other_suffix_are_not_passed_over(tmp_path):
    (tmp_path / "opgen.yml").write_text("layout: ops-math")
    with pytest.raises(UsageError, match=r"rename .*opgen\.yml"):
        find_settings(tmp_path)
