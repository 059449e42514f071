"""The benchmark of random edits, on a small sample."""

import pytest

from benchmarks import diff_edits
from benchmarks.corpus import LIBRARY

SPECS = [LIBRARY / "abs.yaml", LIBRARY / "rms_norm.yaml"]


@pytest.mark.slow
def test_edits_that_change_compiled_code_get_witnesses_that_replay():
    trials = diff_edits.score(SPECS, 12, seed=5)
    assert sum(each.evidence is not None for each in trials) >= 5
    assert diff_edits.report(trials)


@pytest.mark.slow
def test_the_benchmark_catches_a_diff_that_sees_nothing(monkeypatch):
    monkeypatch.setattr("opgen.diff.compare.compare", lambda *_: [])
    assert not diff_edits.report(diff_edits.score(SPECS, 4, seed=5))
