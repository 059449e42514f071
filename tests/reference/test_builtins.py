"""The shape builtins against NumPy and the integer ones against plain Python, with the law of unknowns on each.

Hypothesis drives the evaluator. The same strategies then feed the compiled code.
"""

import json
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from opgen.cases.expect import is_as_sharp
from tests.language.probe import Probe, tensor

INT64 = range(-(2**63), 2**63)
DIMS = st.sampled_from([2, 1, 3, 0, 4])
SHAPES = st.lists(DIMS, max_size=4)
AXES = st.sampled_from([0, -1, 1, -2, 2, 3, -3, 4, -4, 5, -5])
SMALL = st.integers(-7, 12)
INTS = SMALL | st.sampled_from([INT64[0], INT64[0] + 1, INT64[-1], 2**62, -(2**32), 2**31, 3037000500])


def alike(shape):
    """The shape, most often with few dims changed."""
    return st.tuples(*(st.sampled_from([dim] * 5 + [1, 3]) for dim in shape)).map(list) | st.just(shape) | SHAPES


def arguments(shapes=None, values=None, keep=False):
    one = (SHAPES if shapes is None else shapes).map(lambda shape: [shape])
    return st.tuples(one, st.just([]) if values is None else values, st.booleans() if keep else st.just(False))


FAMILIES = SHAPES.flatmap(lambda shape: st.lists(alike(shape), min_size=1, max_size=4))
JOINS = st.tuples(FAMILIES, st.lists(AXES, min_size=1, max_size=1), st.just(False))


def permutations(shape):
    order = st.permutations(range(len(shape)))
    negative = order.map(lambda axes: [axis - len(shape) * (axis % 2) for axis in axes])
    return arguments(st.just(shape), order | negative | st.lists(AXES, max_size=4))


def reshapes(shape):
    fitting = st.permutations([*shape, 1])
    return arguments(
        st.just(shape), fitting | fitting.map(lambda dims: [-1, *dims[1:]]) | st.lists(st.integers(-1, 6), max_size=3)
    )


def splits(sizes):
    totals = st.sampled_from([0, 0, 1, 2]).map(lambda extra: [sum(max(size, 0) for size in sizes) + extra])
    return arguments(totals, st.just(sizes))


def integers(count, each=INTS):
    return arguments(st.just([]), st.lists(each, min_size=count, max_size=count))


def numpy_reduce(shapes, axes, keep):
    if not shapes[0]:
        return [] if set(axes) <= {0, -1} else None
    over = {range(len(shapes[0]))[axis] for axis in axes}
    return np.zeros(shapes[0]).sum(axis=tuple(over), keepdims=keep).shape


def numpy_split(shapes, sizes, _):
    (total,), known = shapes[0], sum(size for size in sizes if size != -1)
    filled = [total - known if size == -1 else size for size in sizes]
    pieces = [len(piece) for piece in np.split(np.zeros(total), np.cumsum(filled[:-1], dtype=int))]
    return pieces if pieces == filled and sizes.count(-1) <= 1 else None


def count_windows(shapes, values, ceil):
    """Slides the window, as pooling does."""
    (n,), (size, stride, before, after) = shapes[0], values
    end = n + before + after
    if size <= 0 or stride <= 0:
        return None
    starts = [start for start in range(0, end + stride, stride) if start + size < end + (stride if ceil else 1)]
    if end - size + (stride - 1 if ceil else 0) < -stride:
        return None
    return [len(starts) - bool(ceil and starts and starts[-1] >= n + before)]


def of_integers(function):
    """An int64 result, as the dims [sign + 1, high half, low half]."""

    def dims(_, values, __):
        result = function(*values)
        return [int(result >= 0), result // 2**32 % 2**32, result % 2**32] if result in INT64 else None

    return dims


def integer_case(formula, count, function):
    return (
        f"[int({formula} >= 0), ({formula}) // 2**32 % 2**32, ({formula}) % 2**32]",
        integers(count),
        of_integers(function),
    )


def aligned(rounding):
    return lambda a, n: rounding(Fraction(a, n)) * n if n > 0 else 2**64


def zeros(shapes):
    return [np.zeros(shape) for shape in shapes]


# formula, (shapes, values, keep), the right shape; None or an exception means a refusal
BUILTINS = {
    "broadcast": ("broadcast(*xs)", JOINS, lambda s, v, _: np.broadcast_shapes(*s)),
    "concat": ("concat(xs, a)", JOINS, lambda s, v, _: np.concatenate(zeros(s), v[0]).shape),
    "stack": ("stack(xs, a)", JOINS, lambda s, v, _: np.stack(zeros(s), v[0]).shape),
    "reduce": ("reduce(x, v.value, keep)", arguments(values=st.lists(AXES, max_size=3), keep=True), numpy_reduce),
    "permute": ("permute(x, v.value)", SHAPES.flatmap(permutations), lambda s, v, _: np.zeros(s[0]).transpose(v).shape),
    "reshape": ("reshape(x, v.value)", SHAPES.flatmap(reshapes), lambda s, v, _: np.zeros(s[0]).reshape(v).shape),
    "split": (
        "split(x.shape[0], v.value)",
        st.lists(st.integers(-2, 4), min_size=1, max_size=4).flatmap(splits),
        numpy_split,
    ),
    "window": (
        "[window(x.shape[0], a, b, c, v.value[3], keep)]",
        arguments(
            st.integers(0, 12).map(lambda n: [n]),
            st.tuples(*[st.sampled_from([2, 3, 1, 5, 0])] * 2, *[st.integers(0, 3)] * 2).map(list),
            keep=True,
        ),
        count_windows,
    ),
    "index": ("[x.shape[a]]", JOINS, lambda s, v, _: [s[0][v[0]]]),
    "slice": (
        "x.shape[a:b]",
        arguments(values=st.lists(INTS, min_size=2, max_size=2)),
        lambda s, v, _: s[0][slice(*v)],
    ),
    "range": ("[i + 7 for i in range(a, b, c)]", integers(3, SMALL), lambda _, v, __: [i + 7 for i in range(*v)]),
    "add": integer_case("a + b", 2, lambda a, b: a + b),
    "subtract": integer_case("a - b", 2, lambda a, b: a - b),
    "multiply": integer_case("a * b", 2, lambda a, b: a * b),
    "floor_division": integer_case("a // b", 2, lambda a, b: a // b),
    "remainder": integer_case("a % b", 2, lambda a, b: a % b),
    "abs": integer_case("abs(a)", 1, abs),
    "ceil_div": integer_case("ceil_div(a, b)", 2, lambda a, b: math.ceil(Fraction(a, b))),
    "align_up": integer_case("align_up(a, b)", 2, aligned(math.ceil)),
    "align_down": integer_case("align_down(a, b)", 2, aligned(math.floor)),
    "axis": integer_case("axis(a, b)", 2, lambda a, rank: range(rank)[a]),
}
FORMULA = "".join(f"{each[0]} if which == {i} else " for i, each in enumerate(BUILTINS.values())) + "[]"
SPEC = f"""
op: Builtins
socs: [ascend910b]
inputs: {{xs: {{list: true, dtype: float32}}, v: {{dtype: int64}}}}
attrs: {{which: {{type: int}}, keep: {{type: bool}}}}
let: {{x: "xs[0]", a: "v.value[0]", b: "v.value[1]", c: "v.value[2]"}}
outputs:
  y:
    dtype: xs
    shape: {json.dumps(FORMULA)}
"""
QUICK = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))


@pytest.fixture(scope="module")
def probe():
    return Probe(SPEC)


def case_of(name, shapes, values, keep, known_values=True):
    v = tensor(len(values), dtype="int64", value=values if known_values else None)
    inputs = {"xs": [tensor(*shape) for shape in shapes], "v": v}
    return {"inputs": inputs, "attrs": {"which": list(BUILTINS).index(name), "keep": keep}}


def right_shape(name, drawn):
    try:
        shape = BUILTINS[name][2](*drawn)
    except (ValueError, IndexError, ZeroDivisionError):
        return None
    return None if shape is None else list(shape)


def partly_hidden(name, drawn, random):
    shapes, values, keep = drawn
    seen = [[-2] if random.random() < 0.15 else [random.choice([dim, dim, -1]) for dim in shape] for shape in shapes]
    return case_of(name, seen, values, keep, known_values=random.random() < 0.7)


def check(right, full, partial):
    assert full.get("shapes", {}).get("y") == right, full
    if right is not None:
        assert partial["ok"], partial
        assert is_as_sharp(right, partial["shapes"]["y"])


@pytest.mark.parametrize("name", BUILTINS)
def test_the_evaluator(probe, name):
    @settings(QUICK, max_examples=50)
    @given(BUILTINS[name][1], st.randoms(use_true_random=True))
    def holds(drawn, random):
        full, partial = case_of(name, *drawn), partly_hidden(name, drawn, random)
        check(right_shape(name, drawn), probe.evaluate(**full), probe.evaluate(**partial))

    holds()


def test_the_compiled_code(probe):
    answers, cases = [], []
    for name, (_, strategy, _) in BUILTINS.items():

        @settings(QUICK, max_examples=25, phases=[Phase.generate])
        @given(st.just(name), strategy, st.randoms(use_true_random=True))
        def collect(name, drawn, random):
            answers.append(right_shape(name, drawn))
            cases.extend([case_of(name, *drawn), partly_hidden(name, drawn, random)])

        collect()
    results = probe.both(cases)
    for right, full, partial in zip(answers, results[::2], results[1::2], strict=True):
        check(right, full, partial)
    assert len(answers) / 10 < answers.count(None) < len(answers) / 2


@pytest.mark.parametrize(
    ("name", "shapes", "values", "keep", "inferred"),
    [
        ("broadcast", [[-1, -1, 1], [1, 5, -1]], [], False, [-1, 5, -1]),
        ("broadcast", [[-2], [4]], [], False, [-2]),
        ("broadcast", [[-1, 2], [3]], [], False, None),
        ("concat", [[-1, 2], [5, 3]], [1], False, [5, 5]),
        ("concat", [[-2], [5, 3]], [1], False, [5, -1]),
        ("concat", [[4, 2], [4, 3]], None, False, [-1, -1]),
        ("concat", [[-1, 2], [5, 3]], [0], False, None),
        ("stack", [[-2], [5, -1], [-1, 3]], [0], False, [3, 5, 3]),
        ("reduce", [[-1, 3]], [0], False, [3]),
        ("reduce", [[2, 3]], None, False, [-1]),
        ("reduce", [[1, 3]], None, True, [1, -1]),
        ("permute", [[-2]], [1, 0], False, [-1, -1]),
        ("reshape", [[-2]], [4, -1], False, [4, -1]),
        ("reshape", [[6]], None, False, [-1]),
        ("split", [[-1]], [2, -1], False, [2, -1]),
        ("split", [[-1]], [-1, -1], False, None),
    ],
)
def test_what_can_be_known_is_kept(probe, name, shapes, values, keep, inferred):
    result = probe.evaluate(**case_of(name, shapes, values or [0], keep, known_values=values is not None))
    assert result.get("shapes", {}).get("y") == inferred
