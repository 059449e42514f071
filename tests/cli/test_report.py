import json
import sys

from opgen.cli.report import format_diagnostics
from opgen.diagnostics import Diagnostic, Span


def text_report(line, column, length=2, message="bad", encoding="utf-8"):
    diagnostic = Diagnostic(Span("a.yaml", 2, column, length), "unknown-name", message, "did you mean 'x'?")
    return format_diagnostics([diagnostic], "text", lambda path: f"op: A\r\n{line}\r\n".encode(encoding))


def test_text():
    assert text_report("  gamma: {dtype: xx, shape: [D]}", 18, encoding="utf-16").split("\n") == [
        "a.yaml:2:18: error[unknown-name]: bad",
        "  gamma: {dtype: xx, shape: [D]}",
        "                 ^^ did you mean 'x'?",
    ]


def test_carets_line_up_under_wide_and_combining_characters():
    assert text_report("说明e\u0301: 中文", 7).split("\n")[2].startswith("       ^^^^ did")


def test_control_characters_never_reach_the_terminal():
    assert text_report("\x1b\u202e\txx", 4, message="a\x9b\nb").split("\n") == [
        r"a.yaml:2:4: error[unknown-name]: a\x9b\nb",
        r"\x1b\u202e    xx",
        "              ^^ did you mean 'x'?",
    ]


def test_a_long_line_is_cut_around_the_fault():
    _, line, carets = text_report("a" * 5000 + "xx" + "b" * 5000, 5001).split("\n")
    assert len(line) < 300
    assert line.index("xx") == carets.index("^^")


def test_a_file_that_is_gone_still_gives_the_message(tmp_path):
    path = str(tmp_path / "gone.yaml")
    assert format_diagnostics([Diagnostic(Span(path, 1, 1), "a", "b", "c")], "text") == f"{path}:1:1: error[a]: b\n  c"


def test_colour_needs_a_terminal_and_no_no_color(capsys, monkeypatch):
    for name in ("NO_COLOR", "TERM"):
        monkeypatch.delenv(name, raising=False)
    assert "\x1b[" not in text_report("xx", 1)
    for stream in (sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    assert "\x1b[" in text_report("xx", 1)
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in text_report("xx", 1)


def test_json_and_github():
    diagnostics = [Diagnostic(Span("a,b:c.yaml", 2, 3, 4), "id", "5%\n::error::x", "hint")]
    [found] = json.loads(format_diagnostics(diagnostics, "json"))["diagnostics"]
    assert found == {**diagnostics[0].span._asdict(), "id": "id", "message": "5%\n::error::x", "hint": "hint"}
    assert format_diagnostics(diagnostics, "github") == (
        "::error file=a%2Cb%3Ac.yaml,line=2,col=3,endColumn=6,title=id::5%25%0A::error::x%0Ahint"
    )
