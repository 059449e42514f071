"""How the runner copes with bad requests and bad code."""

import pytest

from opgen.harness.runner import run
from opgen.harness.wire import ApiRequest, DefRequest, NodeRequest, WireAttr, WireTensor

X = WireTensor((2,), "float32")


def misbehave(how, **fields):
    return NodeRequest("Misbehave", "infershape", [], [[X]], [WireAttr("string", how)], **fields)


def join(x, **fields):
    return NodeRequest("Join", "infershape", [[x]], [[X]], **fields)


@pytest.mark.parametrize(
    ("how", "report"),
    [
        ("overflow", "signed integer overflow"),
        ("index", "out of bounds"),
        ("leak", "detected memory leaks"),
        ("rank", "a shape was given rank 26"),
        ("exit", "called exit()"),
    ],
)
def test_a_crash_fails_only_its_own_request(runner, monkeypatch, how, report):
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")
    before, crashed, after = run(runner, [misbehave("print"), misbehave(how), misbehave("static")])
    assert (before.ok, crashed.ok, after.ok) == (True, False, True)
    assert report in crashed.crash


def test_a_hang_fails_only_its_own_request(runner):
    hung, after = run(runner, [misbehave("hang"), join(X)], timeout=2)
    assert (hung.crash, after.ok) == ("hang: no answer within 2 s", True)


def test_allocations_are_counted_on_request_and_logging_makes_none(runner):
    requests = [misbehave(how, count_allocations=True) for how in ("nothing", "allocate")]
    requests += [NodeRequest("Refuse", "tiling", [], [], count_allocations=True), misbehave("allocate")]
    assert [reply.allocations for reply in run(runner, requests)] == [0, 1, 0, None]


def test_a_request_that_cannot_run_gets_its_reason(runner):
    cases = [
        (NodeRequest("Nothing", "tiling", [], []), "Nothing has no registered tiling function"),
        (DefRequest("Layout"), "Layout has no registered definition"),
        (join(WireTensor((1,) * 26)), "rank 26"),
        (join(WireTensor((2**63,))), "expected a 64-bit integer"),
        (join(WireTensor((2,), "int8", value=[1])), "1 values, but its shape needs 2"),
        (join(WireTensor((2,), "real")), "'real' is not a known"),
        (join(X, private_attrs=[("p", WireAttr("int", 1))]), "no registered private attribute p"),
        (ApiRequest("aclnnNothing", "ascend910b", []), "no API is registered"),
        (ApiRequest("aclnnFacts", "ascend910b", [X]), "more than 1 arguments"),
        (ApiRequest("aclnnFacts", "ascend910b", [X, X, X]), "takes 2 arguments, not 3"),
        (ApiRequest("aclnnFacts", "ascend910b", [X, 1]), "argument 2 must be a tensor"),
    ]
    for (_, reason), reply in zip(cases, run(runner, [request for request, _ in cases]), strict=True):
        assert reason in reply.error


def test_replies_keep_their_order_across_batches(runner):
    replies = run(runner, (join(WireTensor((n,))) for n in range(4100)))
    assert [reply.shapes[0][0][0] for reply in replies] == list(range(4100))


def test_a_program_that_dies_at_start_fails_every_request(tmp_path):
    program = tmp_path / "program"
    program.write_text("#!/bin/sh\nkill -9 $$\n")
    program.chmod(0o755)
    crashes = [reply.crash for reply in run(program, [join(X)] * 2)]
    assert [crash.startswith("before the first request: signal 9") for crash in crashes] == [True, True]
