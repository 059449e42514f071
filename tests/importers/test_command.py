import subprocess
import sys
from pathlib import Path

import pytest

from opgen.cli import main
from tests.importers.samples import SOURCES, operator, tensor, write_json


def test_an_existing_spec_is_never_overwritten(opgen_import):
    source, spec = write_json("op.json", operator()), Path("specs/twice.yaml")
    assert opgen_import(source)["imported"][0]["written"]
    again = opgen_import(source)
    assert (again["status"], again["imported"][0]["written"]) == (0, False)
    spec.write_text("mine")
    assert "exists already" in opgen_import(source)["errors"][0]["message"]
    assert spec.read_text() == "mine"


def test_two_sources_cannot_share_a_spec(opgen_import):
    report = opgen_import(write_json("a.json", operator()), write_json("b.json", operator(input_desc=[tensor("z")])))
    assert "as a.json did" in report["errors"][0]["message"]
    assert "x:" in Path("specs/twice.yaml").read_text()


def test_the_text_report_names_blanks_and_failures(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["import", write_json("op.json", operator(), operator("Odd", attr=1)), "-o", "specs"]) == 2
    out, err = capsys.readouterr()
    assert out == 'specs/twice.yaml: Twice\n  fill in the "?" of socs, outputs.y.shape\n1 imported, 1 failed\n'
    assert err == "op.json: error: [1].attr: expected a list, found 1\n"


def test_soc_must_name_a_chip_of_a_source_that_has_chips(opgen_import):
    (error,) = opgen_import(SOURCES / "sum_rows.yaml", "--soc", "ascend310p")["errors"]
    assert error["message"] == "SumRows: --soc names none of its chips, which are ascend950"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("gone.json", None, "no such file"),
        ("op.txt", b"", "the name must end in"),
        ("op.json", b"[{},?]", "line 1, column 5"),
        ("op.json", '{"op": "加"}'.encode("gbk"), "save the file as UTF-8"),
        ("op.json", b'{"op": "A", "op": "B"}', "'op' is given two values"),
        ("op.json", b"[" * 100_000, "nested too deeply"),
        ("op.json", b" " * (11 << 20), "larger than"),
        ("op_def.cpp", "int a;".encode("utf-16"), "save it as UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_files(opgen_import, name, content, message):
    if content is not None:
        Path(name).write_bytes(content)
    assert message in opgen_import(name)["errors"][0]["message"]


def test_render_does_not_load_the_importers():
    code = "import sys, opgen.cli.render, opgen.output.compiler; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "opgen.codegen.layout" in loaded and "opgen.importers" not in loaded
