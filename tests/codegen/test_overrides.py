"""Templates of the user's own."""

import pytest

from opgen.cli import main

SPEC = "op: A\nsocs: [ascend910b]\ninputs: {x: {dtype: float16}}\noutputs: {y: {dtype: x, shape: x}}\ngenerate: [def]\n"


@pytest.fixture
def render(tmp_path, monkeypatch, capsys):
    def with_templates(files):
        own = {f"own/{path}": text for path, text in files.items()}
        for path, text in {"op_specs/a.yaml": SPEC, "opgen.yaml": "templates: own\n", **own}.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(text)
        monkeypatch.chdir(tmp_path)
        return main(["render", "op_specs"]), capsys.readouterr().err

    return with_templates


def test_an_override_is_used_and_may_include_other_files(render, tmp_path):
    assert render({"op_host/def.cpp.j2": "{% include 'part.j2' %}", "part.j2": "int   {{ op }};\n"}) == (0, "")
    assert (tmp_path / "generated/a/op_host/a_def.cpp").read_text().endswith("\nint A;\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{{ 1 / 0 }}", "division by zero"), ("{{ nope }}", "'nope' is undefined"), ("{% if %}", "Expected")],
)
def test_a_faulty_override_is_named_with_its_line(render, tmp_path, text, cause):
    status, error = render({"op_host/def.cpp.j2": f"\n{text}\n"})
    assert status == 2
    assert "def.cpp.j2:2:1: error[template]" in error and cause in error
    assert not (tmp_path / "generated").exists()


@pytest.mark.parametrize("path", ["def.cpp.j2", "op_host/def.cpp"])
def test_an_override_in_the_wrong_place_is_refused(render, path):
    status, error = render({path: "int a;\n"})
    assert status == 2
    assert f"{path} replaces no template" in error and "move it to op_host/def.cpp.j2" in error


def test_compiled_templates_are_never_stale_and_may_be_damaged(render, tmp_path, monkeypatch):
    monkeypatch.setenv("OPGEN_CACHE_DIR", str(tmp_path / "cache"))
    for name, damaged in (("one", False), ("two", True), ("three", False)):
        assert render({"op_host/def.cpp.j2": f"int {name};\n"}) == (0, "")
        assert (tmp_path / "generated/a/op_host/a_def.cpp").read_text().endswith(f"int {name};\n")
        [_, *_] = compiled = list((tmp_path / "cache/templates").rglob("*.cache"))
        for path in compiled if damaged else ():
            path.write_bytes(path.read_bytes()[:30])
