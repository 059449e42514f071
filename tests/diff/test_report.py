"""The terminal and Markdown reports."""

import sys

import pytest

from opgen.cli import main
from tests.diff.edits import SCALE, edited, write


@pytest.fixture
def report(tmp_path, capsys):
    def reported(new, *options):
        write(tmp_path, old=SCALE, new=new)
        main(["diff", str(tmp_path / "old.yaml"), str(tmp_path / "new.yaml"), *options])
        return capsys.readouterr().out

    return reported


def test_the_terminal_report(report):
    lines = report(edited(SCALE, "{max: 8}", "{max: 2}")).splitlines()
    assert lines[:3] == ["narrowed: Scale x.rank.max (infershape, tiling)", "  - x.rank <= 8", "  + x.rank <= 2"]
    assert lines[3].startswith('  witness: {"op": "Scale"')
    assert lines[4] == "  was:     accepted"
    assert lines[5].startswith("  now:     refused: Scale: x has rank 3")
    assert lines[6:] == ["", "1 change: 1 narrowed. 1 may break callers."]
    assert report(SCALE) == "No change in behaviour.\n"


def test_colour_is_for_a_terminal_without_no_color(report, monkeypatch):
    new = edited(SCALE, "Multiplies", "Scales")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" not in report(new)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b[32m  + Scales" in report(new)
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in report(new)


def test_a_users_text_stays_text(report):
    new = edited(SCALE, "too many rows", r"`` @all <b> [a](b)\n# 行\e[2J")
    assert r"  - after: ``` `` @all <b> [a](b)\n# 行\x1b[2J: {rows} [rule rows_fit] ```" in report(
        new, "--format", "markdown"
    ).split("\n")
    assert r"  + `` @all <b> [a](b)\n# 行\x1b[2J: {rows} [rule rows_fit]" in report(new).split("\n")
