import io
import sys

import pytest

from opgen.cli import progress


@pytest.mark.parametrize(("terminal", "quiet", "shown"), [(True, 0, True), (True, 3600, False), (False, 0, False)])
def test_only_a_long_run_on_a_terminal_shows_progress(monkeypatch, terminal, quiet, shown):
    stderr = io.StringIO()
    stderr.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stderr)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "QUIET_SECONDS", quiet)
    with progress.progress("Rendering", 3) as advance:
        advance()
    assert "1/3" in stderr.getvalue() if shown else stderr.getvalue() == ""
