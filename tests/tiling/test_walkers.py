"""Following a plan on the CPU gives NumPy's result."""

from collections import Counter

import numpy as np
import pytest

from opgen.ir.kinds import KINDS
from opgen.verify.plans import Platform
from tests.tiling import walkers
from tests.tiling.planner import variant_name
from tests.tiling.samples import Sampler, request, small

DTYPES = {8: np.int8, 16: np.int16, 32: np.int32, 64: np.int64, 128: np.complex128}


def mix(count):
    """An operator with `count` outputs that tells its inputs apart."""

    def compute(*inputs):
        total = sum((2 * i + 1) * np.real(array).astype(np.int64) for i, array in enumerate(inputs))
        return [total + i for i in range(count)]

    return compute


def walk(sample, plan):
    """Walks the plan over random tensors and compares the outputs with NumPy's."""
    kind, operands, axes, platform = sample
    rng = np.random.default_rng(0)
    launch = walkers.Launch(*plan, platform.ub_bytes, platform.lib_workspace, operands.buffers)
    inputs = [x and rng.integers(-99, 99, x.shape).astype(DTYPES[x.bits]) for x in operands.inputs]
    outputs = [y and np.zeros(y.shape, DTYPES[y.bits]) for y in operands.outputs]
    xs, ys = ([array for array in group if array is not None] for group in (inputs, outputs))
    compute = mix(len(ys))
    if kind == "elementwise":
        walkers.walk_elementwise(launch, compute, inputs, outputs)
        expected = compute(*(x.reshape(() if x.size == 1 else ys[0].shape) for x in xs))
    elif kind == "broadcast":
        walkers.walk_broadcast(launch, compute, inputs, outputs)
        expected = compute(*xs)
    elif kind == "reduce":
        walkers.walk_reduce(launch, compute, inputs, outputs, accumulator=np.int64)
        expected = [np.sum(values, axis=axes) for values in compute(*xs)]
    elif kind == "concat":
        walkers.walk_concat(launch, xs, ys[0])
        expected = [(np.concatenate if xs[0].ndim == ys[0].ndim else np.stack)(xs, axes[0])]
    else:
        walkers.walk_split(launch, xs[0], ys)
        lengths = [y.shape[axes[0]] if y.ndim == xs[0].ndim else 1 for y in ys]
        parts = np.split(xs[0], np.cumsum(lengths)[:-1], axes[0])
        expected = [part.reshape(y.shape) for part, y in zip(parts, ys, strict=True)]
    for y, wanted in zip(ys, expected, strict=True):
        assert np.array_equal(y, np.broadcast_to(wanted, y.shape).astype(y.dtype)), sample


@pytest.mark.parametrize("kind", KINDS)
def test_random_plans_reproduce_numpy(planner, kind):
    samples = Sampler(1, small).draw(kind, 250)
    seen = Counter()
    for sample, plan in zip(samples, planner.plan_all(samples), strict=True):
        if isinstance(plan, str):
            assert "UB is too small" in plan and sample.platform.ub_bytes < 65536, sample
            continue
        walk(sample, plan)
        data = plan.data
        seen.update([variant_name(sample, plan)])
        seen["several tiles"] += 0 < data["tile"] < data["core_elements"]
        seen["uneven shares"] += data["extra_cores"] > 0
        seen["tail"] += data["total"] > 0 and data["total"] % data["unit"] > 0
    wanted = [variant.name for variant in KINDS[kind].variants] + ["several tiles", "uneven shares", "tail"]
    assert all(seen[name] >= 3 for name in wanted), seen


@pytest.mark.parametrize(
    "sample",
    [
        request("reduce", [(20000,)], [()], [0]),
        request("reduce", [(150, 150)], [(150,)], [0]),
        request("reduce", [(150, 150)], [(150,)], [1]),
        request("reduce", [(2, 4229)], [(4229,)], [0]),
        request("reduce", [(3, 2, 5, 2, 3, 4, 3, 7)], [(3, 5, 3, 3)], [1, 3, 5, 7]),
        request("reduce", [(0, 5000)], [(5000,)], [0], platform=Platform(4, 2048, 0)),
        request("concat", [(3, 1)] * 2000, [(3, 2000)], [1], bits=8),
        request("split", [(3, 2000)], [(3, 1)] * 2000, [1], bits=8),
    ],
    ids=lambda sample: f"{sample.kind}-{sample.operands.inputs[0].shape}-{sample.axes}",
)
def test_awkward_plans_reproduce_numpy(planner, sample):
    walk(sample, planner.plan(sample))


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"core_elements": 337}, "shares a block"),
        ({"core_elements": 320}, "not written once"),
        ({"tile": 136}, "exceed"),
        ({"tile": 100}, "not whole blocks"),
    ],
)
def test_walker_notices_a_bad_plan(planner, changes, complaint):
    sample = request("elementwise", [(1000,)], [(1000,)], platform=Platform(3, 2048, 0))
    plan = planner.plan(sample)
    with pytest.raises(AssertionError, match=complaint):
        walk(sample, plan._replace(data=plan.data | changes))
