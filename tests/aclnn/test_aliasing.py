"""An entry reads every input before it writes an output, and changes no param that it only reads."""

import pytest

from opgen.diagnostics import SpecError
from tests.aclnn.library import api, engines_of, tensor

PAIR = """
op: Probe
socs: [ascend910b]
inputs: {a: {dtype: float32}, b: {dtype: a, shape: a.shape}}
outputs: {a: {}, b: {}}
aclnn: {Probe: {params: {p: a, q: b}, run: {p: "%s", q: "%s"}}}
"""
UPDATE = """
op: Probe
socs: [ascend910b]
inputs: {v: {dtype: float32, rank: 2}}
outputs: {v: {}}
aclnn:
  Probe:
    params: {self: {dtype: float32, rank: 2}, out: {out: true, dtype: float32, shape: self}}
    run: {out: "%s"}
"""
MEMBERS = """
op: Probe
socs: [ascend910b]
aclnn:
  Probe:
    params: {xs: {list: 2, dtype: float32, shape: [2, 2]}, out: {out: true, list: 2, dtype: xs, shape: [2, 2]}}
    run: {out: "%s"}
    inplace: xs
"""


def test_launches_see_the_inputs_as_they_were(tmp_path):
    probe = engines_of(tmp_path, PAIR % ("Transpose(q, [1, 0])", "Transpose(p, [1, 0])"))
    outcome = probe.run(api("Probe", p=tensor(2, 2, value=[1, 2, 3, 4]), q=tensor(2, 2, value=[5, 6, 7, 8])))
    assert {name: list(each) for name, each in outcome.values.items()} == {"p": [5, 7, 6, 8], "q": [1, 3, 2, 4]}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PAIR % ("q", "p"), "'p' is overwritten before it is copied to 'q'"),
        (PAIR % ("q", "Reshape(cast(p, float32), q.shape)"), "'p' is overwritten"),
        (UPDATE % "Probe(self)", "Probe works in place, and would change 'self'"),
        (UPDATE % "[Probe(t) for t in [self]][0]", "would change 'self'"),
        (UPDATE % "Transpose(out, [1, 0])", "'out' is an output, and holds nothing yet"),
        (PAIR % ("q", "Probe(Transpose(p, [1, 0]), q)[1]"), "'q' is overwritten before it is copied to 'p'"),
        (MEMBERS % "[xs[1], xs[0]]", "'selfRef' is overwritten"),
        (MEMBERS % "[xs[1 - i] for i, t in enumerate(xs)]", "'selfRef' is overwritten"),
    ],
)
def test_sharing_that_would_lose_data_is_refused(tmp_path, text, words):
    with pytest.raises(SpecError, match=words):
        engines_of(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "args"),
    [(PAIR % ("p", "p"), ("p", "q")), (UPDATE % "Probe([Transpose(t, [1, 0]) for t in [self]][0])", ("self", "out"))],
)
def test_harmless_sharing_is_not(tmp_path, text, args):
    assert engines_of(tmp_path, text).evaluate(api("Probe", **dict.fromkeys(args, tensor(2, 2)))).ok


def test_members_that_keep_their_places_and_casts_that_copy_are_harmless(tmp_path):
    assert len(engines_of(tmp_path, MEMBERS % "[cast(t, float32) for t in xs]").entries) == 2
    widening = UPDATE.replace("self: {dtype: float32", "self: {dtype: float16") % "Probe(cast(self, float32))"
    assert (
        engines_of(tmp_path, widening).evaluate(api("Probe", self=tensor(2, 2, dtype="float16"), out=tensor(2, 2))).ok
    )
