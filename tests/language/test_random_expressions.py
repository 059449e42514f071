"""Random expressions mean what Python says, in both engines, and keep the law of unknowns."""

import re
from contextlib import suppress
from random import Random

import pytest

from opgen.cases.expect import is_as_sharp
from tests.language import oracle
from tests.language.expressions import Writer, hidden, random_case, spec_of
from tests.language.probe import Probe


class Sample:
    def __init__(self, seed, count, cases_each=8, depths=(1, 2, 2, 3)):
        random = Random(seed)
        writer = Writer(random)
        self.shown = [writer.write(random.choice("IIIBBFTDLLLG"), random.choice(depths)) for _ in range(count)]
        self.required = [writer.write("B", 2) for _ in range(count // 6)]
        shapes = [writer.write("L", 2) if i % 3 == 0 else writer.shape(1) for i in range(count // 6)]
        self.texts = [*self.shown, *self.required, *shapes]
        self.probe = Probe(spec_of(self.shown, self.required, shapes))
        self.known = [random_case(random, which) for which in range(len(self.texts)) for _ in range(cases_each)]
        self.hidden = [hidden(random, case) for case in self.known]


def logged_value(result):
    return result["message"].removeprefix("Random: ").rpartition(" [rule ")[0]


def check_against_python(sample, case, result):
    which = case["attrs"]["which"]
    text = sample.texts[which]
    with suppress(oracle.Undecided):
        if which < len(sample.shown):
            value, got = oracle.value_of(text, case), logged_value(result)
            assert got[:1] == "<" if value is None else got == oracle.logged(value), (text, case, got, value)
        elif which < len(sample.shown) + len(sample.required):
            assert result["ok"] == bool(oracle.value_of(text, case)), (text, case, result)


def check_law(sample, case, full, partial):
    which = case["attrs"]["which"]
    context = (sample.texts[which], case, full, partial)
    if full["ok"]:
        assert partial["ok"], context
        assert is_as_sharp(full["shapes"]["y"], partial["shapes"]["y"]), context
    elif which < len(sample.shown) and not logged_value(full).startswith("<"):
        pattern = re.escape(logged_value(partial)).replace(r"\?", r"[^,\]]+").replace(r"\[\.\.\.\]", r"\[.*\]")
        assert re.fullmatch(pattern, logged_value(full)), context


@pytest.fixture(scope="module", params=range(3))
def sample(request):
    return Sample(request.param, count=120, cases_each=4)


def test_the_evaluator_agrees_with_python_and_keeps_the_law(sample):
    values = 0
    for known, partial in zip(sample.known, sample.hidden, strict=True):
        full = sample.probe.evaluate(**known)
        check_against_python(sample, known, full)
        check_law(sample, partial, full, sample.probe.evaluate(**partial))
        values += "<" not in full.get("message", "")
    assert values > len(sample.known) / 2


@pytest.mark.parametrize(
    ("seed", "count"), [(100, 24), *(pytest.param(seed, 96, marks=pytest.mark.slow) for seed in range(101, 104))]
)
def test_the_compiled_code_agrees_with_the_evaluator(seed, count):
    sample = Sample(seed, count)
    ranged = [{**case, "layer": "range"} for case in sample.hidden]
    results = sample.probe.both([*sample.known, *sample.hidden, *ranged])
    assert {result["ok"] for result in results} == {True, False}
