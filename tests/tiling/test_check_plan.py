"""judge_plan notices a plan that is wrong."""

import pytest

from opgen.ir.kinds import KINDS
from opgen.verify.plans import Platform, judge_plan
from tests.tiling.planner import variant_name
from tests.tiling.samples import request

SAMPLES = [
    request("elementwise", [(0,)], [(0,)]),
    request("elementwise", [(2**33 + 5,), ()], [(2**33 + 5,)], bits=4, buffers=1),
    request("broadcast", [(0,), ()], [(0,)]),
    request("broadcast", [(), (1,)], [(1,)]),
    request("broadcast", [(999, 4001), ()], [(999, 4001)]),
    request("broadcast", [(999, 4001), (999, 4001)], [(999, 4001)]),
    request("broadcast", [(7, 1, 40001), (33, 1), ()], [(7, 33, 40001)]),
    request("reduce", [(0, 77)], [(77,)], [0]),
    request("reduce", [(77, 0)], [(0,)], [0]),
    request("reduce", [(301, 5, 301, 9)], [(301, 301)], [1, 3]),
    request("reduce", [(70001, 50)], [(50,)], [0], bits=16),
    request("concat", [(0,)], [(0,)], [0]),
    request("concat", [(2**34,), (3,)], [(2**34 + 3,)], [0]),
    request("concat", [(9001, 300), (9001, 3)], [(9001, 303)], [1]),
    request("split", [(0,)], [(0,)], [0]),
    request("split", [(2**34 + 3,)], [(3,), (2**34,)], [0]),
    request("split", [(9001, 303)], [(9001, 3), (9001, 300)], [1]),
]


@pytest.fixture(scope="module")
def plans(planner):
    return planner.plan_all(SAMPLES)


def check_plan(*request):
    return judge_plan(*request).faults


def corruptions(plan):
    """The plan with one number changed, for every number in it."""
    for change in (1, -1, 2**40):
        for name in ("key", "block_dim", "workspace"):
            yield name, plan._replace(**{name: getattr(plan, name) + change})
        for name, value in plan.data.items():
            if isinstance(value, list):
                values = [[*value[:i], item + change, *value[i + 1 :]] for i, item in enumerate(value)]
            else:
                values = [value + change]
            yield from ((name, plan._replace(data=plan.data | {name: changed})) for changed in values)


def test_the_samples_cover_every_variant(plans):
    covered = {(sample.kind, variant_name(sample, plan)) for sample, plan in zip(SAMPLES, plans, strict=True)}
    assert covered == {(kind.name, variant.name) for kind in KINDS.values() for variant in kind.variants}


@pytest.mark.parametrize("index", range(len(SAMPLES)))
def test_every_corrupted_field_is_noticed(plans, index):
    sample, plan = SAMPLES[index], plans[index]
    assert check_plan(*sample, *plan) == []
    assert [name for name, corrupted in corruptions(plan) if not check_plan(*sample, *corrupted)] == []


@pytest.mark.parametrize("index", [1, 6, 9, 10, 13, 16])
def test_a_plan_for_another_chip_is_noticed(plans, index):
    sample, plan = SAMPLES[index], plans[index]
    chip = sample.platform

    def faults_on(cores, ub_bytes):
        return check_plan(*sample._replace(platform=Platform(cores, ub_bytes, chip.lib_workspace)), *plan)

    (idle_cores,) = faults_on(chip.cores + 3, chip.ub_bytes)
    (missing_cores,) = faults_on(chip.cores - 1, chip.ub_bytes)
    (overflow,) = faults_on(chip.cores, chip.ub_bytes * 9 // 10)
    assert "times its fair share" in idle_cores
    assert "block dim is 48" in missing_cores
    assert "but the UB has" in overflow


def test_shares_that_cover_the_tensor_but_cut_a_block_are_noticed(planner):
    sample = request("elementwise", [(1000,)], [(1000,)], platform=Platform(2, 65536, 0))
    plan = planner.plan(sample)
    halves = plan._replace(data=plan.data | {"core_elements": 500, "extra_cores": 0})
    assert check_plan(*sample, *halves) == ["core_elements (500) is no positive multiple of 8"]
