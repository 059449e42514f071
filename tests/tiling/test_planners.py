"""The planners' promises, by arithmetic, at any size."""

import struct

import pytest

from opgen.ir.kinds import KINDS, decode
from opgen.reference.variants import variant_of
from opgen.verify.plans import Platform
from tests.tiling.planner import judge, variant_name
from tests.tiling.samples import PLATFORMS, Sampler, any_size, barely_enough, request

INT64_MAX = 2**63 - 1


def copy_of(kind, shape, **options):
    """The simplest request of a kind: one input and one output, both of this shape."""
    return request(kind, [shape], [shape], [0] if kind in ("concat", "split") else [], **options)


@pytest.mark.parametrize("size", [any_size, barely_enough])
@pytest.mark.parametrize("kind", KINDS)
def test_random_plans_are_sound(planner, kind, size):
    samples = Sampler(2, size, odd_widths=True).draw(kind, 800)
    balanced = 0
    for sample, plan in zip(samples, planner.plan_all(samples), strict=True):
        if isinstance(plan, str):
            assert "UB is too small" in plan and sample.platform not in PLATFORMS.values(), sample
            continue
        verdict = judge(sample, plan)
        assert verdict.faults == [], sample
        balanced += verdict.balance is not None
    assert balanced >= 40


@pytest.mark.parametrize(
    ("inputs", "output", "variant", "scalar_mask"),
    [
        ([(), ()], (), "all_scalar", 0b11),
        ([(1, 1), (1,)], (1, 1), "all_scalar", 0b11),
        ([(), (4, 8)], (4, 8), "some_scalar", 0b01),
        ([(4, 8), (1, 1)], (4, 8), "some_scalar", 0b10),
        ([(4, 8), (4, 8)], (4, 8), "same_shape", 0),
        ([(8,), (1, 8)], (1, 8), "same_shape", 0),
        ([None, (4, 8)], (4, 8), "same_shape", 0),
        ([(4, 1), (1, 8)], (4, 8), "broadcast", 0),
        ([(4, 8), (), (4, 8), (1,)], (4, 8), "some_scalar", 0b1010),
        ([(4, 1), (1, 1), (8,)], (4, 8), "broadcast", 0b010),
        ([(), (0, 8)], (0, 8), "empty", 0),
    ],
)
def test_broadcast_variants(planner, inputs, output, variant, scalar_mask):
    sample = request("broadcast", inputs, [output])
    plan = planner.plan(sample)
    assert variant_name(sample, plan) == variant_of("broadcast", inputs, [output]) == variant
    assert plan.data["scalar_mask"] == scalar_mask


@pytest.mark.parametrize("kind", KINDS)
def test_sizes_at_and_past_the_limit(planner, kind):
    limit = KINDS[kind].limits.max_elements
    fitting = [(2**32 + 1,), (limit,), (2**28, limit // 2**28), (INT64_MAX, INT64_MAX, 0)]
    samples = [copy_of(kind, shape, bits=128) for shape in fitting]
    for sample, plan in zip(samples, planner.plan_all(samples), strict=True):
        assert judge(sample, plan).faults == []
    too_large = [copy_of(kind, shape) for shape in [(limit + 1,), (2**32, 2**32), (INT64_MAX,) * 8]]
    assert set(planner.plan_all(too_large)) == {"a tensor has more than 2^56 elements"}


def test_reduce_counts_its_input_and_its_output(planner):
    huge_input = request("reduce", [(2**40, 2**40)], [(2**40,)], [0])
    huge_output = request("reduce", [(0, 2**40, 2**40)], [(2**40, 2**40)], [0])
    assert set(planner.plan_all([huge_input, huge_output])) == {"a tensor has more than 2^56 elements"}


@pytest.mark.parametrize("kind", KINDS)
def test_bad_resources_are_refused_by_name(planner, kind):
    cases = [
        (Platform(0, 65536, 0), 0, "cores"),
        (Platform(INT64_MAX, 65536, 0), 0, "cores"),
        (Platform(8, 0, 0), 0, "UB of"),
        (Platform(8, INT64_MAX, 0), 0, "UB of"),
        (Platform(8, 63, 0), 0, "UB is too small"),
        (Platform(8, 65536, 0), 65535, "UB is too small"),
        (Platform(8, 65536, 0), -1, "buffers"),
        (Platform(8, 65536, 0), INT64_MAX, "buffers"),
    ]
    refusals = planner.plan_all([copy_of(kind, (100,), platform=chip, buffers=buffers) for chip, buffers, _ in cases])
    for (_, _, cause), refusal in zip(cases, refusals, strict=True):
        assert cause in refusal


@pytest.mark.parametrize(
    ("kind", "ub_bytes"), [("elementwise", 128), ("broadcast", 128), ("reduce", 192), ("concat", 64), ("split", 64)]
)
def test_the_smallest_ub_is_enough(planner, kind, ub_bytes):
    fits, short = planner.plan_all([copy_of(kind, (100,), platform=Platform(2, ub_bytes - n, 0)) for n in (0, 1)])
    assert fits.data["tile"] == 8
    assert "UB is too small" in short


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_planners_take_exactly_the_stated_limits(planner, kind):
    def too_many(inputs, rank):
        shape = (2,) * rank
        return isinstance(planner.plan(request(kind.name, [shape] * inputs, [shape])), str)

    inputs, rank = kind.limits.max_inputs, kind.limits.max_rank
    assert not too_many(inputs or 100, rank or 25)
    assert inputs is None or too_many(inputs + 1, 1)
    assert rank is None or too_many(1, rank + 1)


@pytest.mark.parametrize("kind", KINDS)
def test_an_empty_tensor_takes_one_core(planner, kind):
    sample = copy_of(kind, (3, 0))
    plan = planner.plan(sample)
    assert (variant_name(sample, plan), plan.block_dim, plan.workspace, plan.data["total"]) == ("empty", 1, 0, 0)


def test_reduce_uses_workspace_only_when_outputs_cannot_be_shared_evenly(planner):
    samples = [request("reduce", [(rows, 4096)], [(rows,)], [1]) for rows in (1, 3, 48 * 8, 48 * 8 + 1, 100000)]
    plans = planner.plan_all(samples)
    assert [plan.workspace > 0 for plan in plans] == [False, True, False, True, False]


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_tiling_data_is_small_and_decodes_only_at_its_own_size(kind):
    size = sum(8 * field.count for field in kind.fields)
    assert size <= 1024
    assert list(decode(kind.fields, bytes(size))) == [field.name for field in kind.fields]
    with pytest.raises(struct.error):
        decode(kind.fields, bytes(size + 8))
