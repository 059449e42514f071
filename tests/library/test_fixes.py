import pytest

from opgen.cases.expect import mismatches
from opgen.cases.read import read_call
from opgen.cases.write import result_of
from opgen.harness.engine import CompiledEngine
from tests.library.fix_cases import FIXES


@pytest.fixture(scope="module", params=["reference", pytest.param("compiled", marks=pytest.mark.slow)])
def engine(request, library, reference):
    if request.param == "reference":
        return reference
    compiled = CompiledEngine(library.operators(), library.launched)
    compiled.build(fix.case.get("op") or fix.case["api"] for fix in FIXES.values())
    return compiled


@pytest.mark.parametrize("fix", FIXES.values(), ids=FIXES)
def test_the_bug_cannot_recur(fix, engine, reference):
    outcomes = engine.run([read_call(fix.case, reference), read_call(fix.twin, reference)])
    for expect, result in zip((fix.expect, fix.twin_expect), map(result_of, outcomes), strict=True):
        assert mismatches(expect, result) == []
        # `mismatches` lets a known dim stand for -1, and a guessed dim is one of the bugs.
        assert expect.get("shapes", {}).items() <= result.get("shapes", {}).items()
