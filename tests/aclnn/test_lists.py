"""Lists that are longer than one launch takes, against NumPy."""

import numpy as np
import pytest

from tests.aclnn.joins import ENTRIES, Joins, first_operator, limit
from tests.aclnn.library import CHIPS, api, engines, tensor

LONGEST = 5000


def around(size, multiples):
    return [count for k in multiples for count in (k * size - 1, k * size, k * size + 1) if count <= LONGEST]


def check(compiled, entry, soc, counts):
    joins, operator = Joins(seed=len(counts)), first_operator(entry)
    calls, answers = zip(*(joins.call(entry, soc, count) for count in counts), strict=True)
    for count, outcome, answer in zip(counts, compiled.run(calls), answers, strict=True):
        assert outcome.ok, (count, outcome.message or outcome.error)
        got = outcome.values["out"]
        assert [list(each) if entry.startswith("Split") else each for each in got] == answer, count
        for name in ("ConcatD", "Pack", "SplitV"):
            lists = [each.outputs if name == "SplitV" else each.inputs for each in outcome.launches if each.op == name]
            assert max(lists, default=0) <= limit(name, soc), count
            if name == operator and count > 1:
                assert max(lists) == min(count, limit(name, soc)), count


@pytest.mark.parametrize("soc", ["ascend910b", "ascend910", "ascend950"])
@pytest.mark.parametrize("entry", ENTRIES)
def test_lengths_around_the_limit_match_numpy(entry, soc):
    size = limit(first_operator(entry), soc)
    check(engines().compiled, entry, soc, [1, 2, *around(size, [1, 2] if size < 200 else [1])])


@pytest.mark.parametrize("entry", ENTRIES)
def test_a_list_that_takes_three_rounds_matches_numpy(entry):
    check(engines().compiled, entry, "ascend910b", [32 * 32 + 1, LONGEST])


@pytest.mark.slow
@pytest.mark.parametrize("soc", CHIPS)
@pytest.mark.parametrize("entry", ENTRIES)
def test_multiples_of_the_limit_match_numpy_under_the_sanitizers(entry, soc):
    size = limit(first_operator(entry), soc)
    multiples = sorted({1, 2, 3, 4, size, size + 1, LONGEST // size})
    check(engines(sanitize=True).compiled, entry, soc, [1, *around(size, multiples), LONGEST])


@pytest.mark.parametrize("dtype", ["float64", "complex64", "complex128"])
def test_a_dtype_without_a_split_kernel_is_sliced(dtype):
    whole, sizes = np.arange(10).reshape(2, 5), [2, 0, 3]
    out = [tensor(2, size, dtype=dtype) for size in sizes]
    self = tensor(2, 5, dtype=dtype, value=whole.ravel().tolist())
    outcome = engines().run(api("SplitWithSize", self=self, splitSize=sizes, dim=1, out=out))
    assert [list(each) for each in outcome.values["out"]] == [[0, 1, 5, 6], [], [2, 3, 4, 7, 8, 9]]
    assert {each.op for each in outcome.launches} == {"Slice", "ViewCopy"}


def test_a_whole_batch_of_empty_pieces():
    sizes = [1, *[0] * 70, 2]
    case = api("SplitWithSize", self=tensor(3, value=[1, 2, 3]), splitSize=sizes, dim=0, out=[*map(tensor, sizes)])
    assert [list(each) for each in engines().run(case).values["out"]] == [[1], *[[]] * 70, [2, 3]]


@pytest.mark.parametrize(
    "case",
    [
        api("Cat", tensors=[tensor(0), tensor(0)], dim=0, out=tensor(0)),
        api("Cat", tensors=[tensor(0, 2)] * 40, dim=1, out=tensor(0, 80)),
        api("Stack", tensors=[tensor(0, 2)] * 40, dim=0, out=tensor(40, 0, 2)),
        api("SplitTensor", self=tensor(0, 80), splitSections=2, dim=1, out=[tensor(0, 2)] * 40),
    ],
)
def test_nothing_is_launched_for_empty_outputs(case):
    outcome = engines().run(case)
    assert (outcome.status, outcome.launches) == (0, ())
