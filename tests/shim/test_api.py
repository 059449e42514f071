"""The executor and the stock l0 functions, seen through sources/api.cpp and sources/example.cpp."""

import itertools
import re
import struct
from array import array

import numpy as np
import pytest

from opgen.cann.dtypes import BY_CODE, DTYPES
from opgen.cann.formats import FORMATS
from opgen.harness.runner import run, run_program
from opgen.harness.wire import ApiRequest, WireDType, WireScalar, WireTensor

SOC = "ascend910b"
INNER_NULLPTR = 561103


def tensor(*shape, dtype="float32", **fields):
    return WireTensor(shape, dtype, **fields)


def holding(values, **fields):
    return WireTensor(values.shape, values.dtype.name, value=values.ravel().tolist(), **fields)


def step(how, x, out, a=None, b=None):
    return ApiRequest("aclnnStep", SOC, [how, x, a, b, out], [4])


def join(members, out, bias=None, how="", soc=SOC):
    return ApiRequest("aclnnJoin", soc, [members, bias, how, out], [3])


def facts(runner, pairs, soc=SOC):
    return [reply.log[0].split() for reply in run(runner, [ApiRequest("aclnnFacts", soc, pair) for pair in pairs])]


def names(reply):
    return [launch.op for launch in reply.launches]


def test_a_registered_kernel_gets_its_tensors_and_tiling(ask):
    reply = ask(join([tensor(2, value=[1, 2]), None, tensor(0, value=[]), tensor(1, value=[3])], tensor(3)))
    assert (reply.status, reply.values, reply.workspace_size, reply.dfx_args) == (0, ([1, 2, 3],), 1012, 3)
    launch = reply.launches[0]
    assert [member.shape for member in launch.inputs] == [(2,), (0,), (1,)]
    assert launch.tiling[:4] == (3, 3, (1000,), struct.pack("f", 1.5))


def test_long_lists_run_and_tiling_refuses_in_phase_one(ask):
    members = [tensor(1, dtype="int32", value=[i]) for i in range(5001)]
    assert ask(join(members[:5000], tensor(5000, dtype="int32"))).values == (list(range(5000)),)
    reply = ask(join(members, tensor(5001, dtype="int32")))
    assert reply.log[:2] == ("Join cannot be launched on ascend910b: its tiling failed", "status 561000")
    assert (reply.launches[0].refused, reply.workspace_size) == (True, None)


def test_huge_shapes_need_no_memory(ask):
    reply = ask(step("cast", tensor(2**40, 2**40, strides=(0, 0)), tensor(2**40, 2**40, dtype="int8")))
    assert (reply.ok, reply.values, names(reply)) == (True, None, ["Contiguous", "Cast", "ViewCopy"])


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (
            join([tensor(1)], tensor(1), tensor(1, dtype="int32")),
            "no row of the definition matches DT_FLOAT ND, DT_INT32",
        ),
        (join([tensor(1), tensor(1, dtype="int32")], tensor(2)), "no row"),
        (join([tensor(1, format="FRACTAL_NZ")], tensor(1)), "no row"),
        (join([tensor(1)], tensor(1), soc="ascend310p"), "bias was given 0 tensors"),
        (join([tensor(1)], tensor(1), soc="ascend950"), "no config for this chip"),
    ],
)
def test_trap_11_a_launch_must_match_one_row(ask, request_, reason):
    reply = ask(request_)
    assert (reply.status, reply.launches[0].refused) == (INNER_NULLPTR, True)
    assert reason in reply.log[0]


def test_trap_6_a_double_attribute_is_not_converted(ask):
    reply = ask(join([tensor(1, format="NCHW")], tensor(1), how="double"))
    assert reply.launches[0].tiling.data == struct.pack("d", 1.5)[:4]


def test_trap_7_tiling_reads_declared_host_tensors_and_never_device_ones(runner):
    x = tensor(1, dtype="int64", value=[1])
    host, device = run(runner, [step("host values", x, x, [4]), step("device values", x, x)])
    assert list(array("q", host.launches[0].tiling.data)) == [4, 4, -9]
    assert "SEGV" in device.crash


def test_trap_9_a_launch_does_not_infer_shapes(ask):
    assert ask(join([tensor(2)], tensor(2), how="uninferred")).launches[0].outputs[0].shape == ()


def test_trap_10_tiling_sees_the_callers_storage_unless_contiguous_was_called(ask):
    x = tensor(2, 3, storage_shape=(6,))
    for how, first_dim in (("raw layout", 6), ("layout", 2)):
        assert array("q", ask(step(how, x, x)).launches[0].tiling.data)[1] == first_dim


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (step("", tensor(2), tensor(2, dtype="float16")), "cannot cast"),
        (step("", tensor(1), tensor(2)), "cannot reshape"),
        (step("", tensor(2, format="NCHW"), tensor(2)), "cannot change format"),
        (step("own output", tensor(2), tensor(2)), "the executor allocated"),
        (step("", tensor(2, strides=(2,), storage_shape=(2,)), tensor(2)), "outside its storage"),
        (step("slice", tensor(2), tensor(2), [1], [2]), "outside dim 0"),
        (step("transpose", tensor(2, 2), tensor(2, 2), [0, 0]), "permutation"),
        (step("reshape", tensor(5), tensor(2, 2), [2, -1]), "cannot turn"),
    ],
)
def test_trap_12_stock_functions_refuse(ask, request_, reason):
    reply = ask(request_)
    assert reply.status == INNER_NULLPTR
    assert reason in reply.log[0]


def test_trap_12_nothing_is_launched_that_is_not_needed(ask):
    reply = ask(step("cast", tensor(value=[4]), tensor(1, 1)))
    assert (names(reply), reply.values, reply.workspace_size) == (["ViewCopy"], ([4],), 0)


def test_trap_12_promotion_is_not_numpys_and_casts_may_narrow(runner):
    table = [
        ("int64", "float16", "float16", True),
        ("uint8", "int8", "int16", True),
        ("float16", "bfloat16", "float32", True),
        ("int64", "int8", "int64", True),
        ("float32", "int64", "float32", False),
        ("int8", "bool", "int8", False),
        ("complex32", "float64", "complex128", False),
        ("uint32", "int64", "undefined", True),
        ("uint16", "complex64", "complex64", True),
        ("uint64", "complex64", "complex128", True),
        ("complex64", "uint16", "undefined", False),
        ("hifloat8", "int8", "float32", True),
    ]
    answers = facts(runner, [(tensor(dtype=a), tensor(dtype=b)) for a, b, _, _ in table])
    assert [(BY_CODE[int(answer[0])].name, answer[1] == "1") for answer in answers] == [row[2:] for row in table]


def test_sizes_formats_and_chips_agree_with_the_python_tables(runner):
    sizes = [int(answer[2]) for answer in facts(runner, [(tensor(dtype=name),) * 2 for name in DTYPES])]
    assert sizes == [1000 + dtype.bits if dtype.bits % 8 else dtype.bits // 8 or -1 for dtype in DTYPES.values()]
    assert [answer[3] for answer in facts(runner, [(tensor(format=name),) * 2 for name in FORMATS])] == list(FORMATS)
    assert [facts(runner, [(tensor(),) * 2], soc)[0][4] for soc in ("ascend910_93", "ascend950")] == ["2", "3"]


def test_casts_match_numpy(runner):
    dtypes = ["bool", "complex64", *(f"float{bits}" for bits in (16, 32, 64))]
    dtypes += [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
    small = np.array([0, 1, 2.75, 99, 127])
    cases = [(small.astype(a), b) for a, b in itertools.product(dtypes, repeat=2) if a != "complex64"]
    halves = np.arange(0, 0x7C00, 37, dtype=np.uint16).view(np.float16).astype(np.float64)
    ties = halves + np.spacing(halves.astype(np.float16)).astype(np.float64) / 2
    cases += [(np.concatenate([halves, -ties, ties * 1.0001, [65519.9, 65520, 1e-9, -np.inf, np.nan]]), "float16")]
    cases += [(np.array([-1, 300, 2**63 - 1, 2**60 + 2**36 + 1]), b) for b in ("int8", "uint64", "float32")]
    cases += [(np.array([1 - 2j]), "complex64"), (np.array([-2.9]), "int32")]
    replies = run(runner, [step("cast", holding(x), tensor(len(x), dtype=b)) for x, b in cases])
    for (x, b), reply in zip(cases, replies, strict=True):
        with np.errstate(over="ignore"):
            np.testing.assert_equal(reply.values[0], x.astype(b).tolist(), f"{x.dtype} to {b}")


def test_bfloat16_rounds_to_even(ask):
    x = np.array([257, 259, 1.00390625, -3e38, 3.4e38], dtype=np.float32)
    (values,) = ask(step("cast", holding(x), tensor(5, dtype="bfloat16"))).values
    assert values == [256, 260, 1, -226 * 2.0**120, float("inf")]


def test_movement_matches_numpy_through_strided_views(ask):
    x = np.arange(24, dtype=np.int16).reshape(2, 3, 4)
    for how, a, b, expected in [
        ("slice", [1, 0, 1], [1, -1, 2], x[1:, :, 1:3]),
        ("transpose", [2, 0, -2], None, x.transpose(2, 0, 1)),
        ("reshape", [4, -1, 2], None, x.reshape(4, -1, 2)),
    ]:
        out = tensor(*expected.shape, dtype="int16", strides=(1, 5, 20), offset=3)
        reply = ask(step(how, holding(x, strides=(1, -2, 7), offset=9), out, a, b))
        assert reply.values == (expected.ravel().tolist(),)


def test_a_foreign_launch_passes_through_but_gives_no_values(ask):
    reply = ask(step("foreign", tensor(1, value=[1]), tensor(7, dtype="int8")))
    assert (reply.ok, names(reply), len(reply.launches[0].inputs), reply.values) == (
        True,
        ["Other", "ViewCopy"],
        2,
        None,
    )


def test_every_kind_of_argument_arrives(ask):
    outs = [tensor(2, dtype="float16"), tensor(2, dtype="bool"), tensor(dtype="float64")]
    args = [-3, 2**64 - 1, True, 0.5, 1e300, WireDType("int8"), WireScalar(300, "int32"), [0.5, 2], [True, False], outs]
    reply = ask(ApiRequest("aclnnEcho", SOC, args, [9]))
    assert reply.log == (f"-3 {2**64 - 1} 1 0.5 1e+300 DT_INT8 300 1",)
    assert reply.values == ([[0.5, 2], [True, False], [300]],)


def test_refusals_and_an_unwritten_workspace_size_are_reported(ask):
    assert ask(join(None, tensor(1)))[:2] == (
        161001,
        ("x is null.", "aclnnJoinGetWorkspaceSize returned without ReleaseTo(executor)."),
    )
    assert ask(join([], tensor(1, 1))).status == 161002
    reply = ask(step("silent", tensor(1), tensor(1)))
    assert (reply.ok, reply.workspace_size) == (True, None)


def test_trap_14_the_executor_owns_what_it_allocates(runner):
    (reply,) = run(runner, [step("destroy", tensor(1), tensor(1))])
    assert "heap-use-after-free" in reply.crash


@pytest.mark.parametrize(
    ("mistake", "text"),
    [
        ("none", "0: 1 2 1 2\n"),
        pytest.param("null executor", "161001: 1 2 0 0\n", id="trap 13 early return"),
    ],
)
def test_a_program_runs_clean(example, monkeypatch, mistake, text):
    monkeypatch.setenv("MISTAKE", mistake)
    done = run_program(example)
    assert (done.returncode, done.stdout, done.stderr) == (0, text, "")


@pytest.mark.parametrize(
    ("mistake", "report"),
    [
        ("second run", "Sanitizer|runtime error"),
        ("member freed again", "Sanitizer|runtime error"),
        ("short buffer", "heap-buffer-overflow"),
        ("leak", "detected memory leaks"),
    ],
)
def test_trap_14_a_programs_mistakes_are_caught(example, monkeypatch, mistake, report):
    monkeypatch.setenv("MISTAKE", mistake)
    done = run_program(example)
    assert done.returncode != 0
    assert re.search(report, done.stderr)
