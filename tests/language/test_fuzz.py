"""Any spec gives a diagnostic, or C++ that compiles without a warning."""

from random import Random

import pytest

from tests.language.fuzz import compiler_errors, generated, mutant, with_random_expressions


@pytest.mark.parametrize("make", [mutant, with_random_expressions])
@pytest.mark.parametrize(
    ("specs", "compiled"), [(100, 1), pytest.param(1000, 30, marks=pytest.mark.slow)], ids=["quick", "long"]
)
def test_a_diagnostic_or_code_that_compiles(make, specs, compiled):
    valid = 0
    for seed in range(specs):
        text = make(Random(seed))
        if project := generated(text):
            valid += 1
            assert valid > compiled or compiler_errors(project) == [], text
    assert specs / 10 < valid < specs / 2
