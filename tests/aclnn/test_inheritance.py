"""An inherited rule means in the entry what it means in the operator, whatever the params are called."""

import pytest

from opgen.cases.read import read_call
from opgen.diagnostics import SpecError
from tests.aclnn.library import api, engines_of, tensor

BOUNDED = """
op: Probe
socs: [ascend910b]
inputs: {x: {dtype: float32}}
attrs: {n: {type: int}}
let: {%(lets)s}
checks: [{id: fits, require: "%(require)s"}]
outputs: {y: {dtype: x, shape: x.shape}}
aclnn: {Probe: {params: {%(tensor)s: x, %(bound)s: n, out: y}, inplace: %(tensor)s}}
"""


@pytest.mark.parametrize(
    ("require", "lets"),
    [
        ("all(d <= n for d in x.shape)", ""),
        ("all(x <= n for x in x.shape)", ""),
        ("all(d <= n for d in x.shape) and all(n > 0 for n in x.shape)", ""),
        ("all(all(d2 <= n for d2 in [d]) for d in x.shape)", ""),
        ("all(d <= n for i, d in enumerate(x.shape) if i < n)", ""),
        ("all(e <= n for d in x.shape for e in [d, n])", ""),
        ("all(selfRef <= x.shape[0] * 0 + n for selfRef in x.shape[::-1])", ""),
        ("all(e <= d2 for e in d)", "d: x.shape, d2: n"),
        ("ｘ.shape[1] <= ｎ", ""),
    ],
)
@pytest.mark.parametrize(("tensor_name", "bound"), [("self", "d"), ("d", "x"), ("n", "i"), ("from", "d2"), ("x", "n")])
def test_names_are_never_captured(tmp_path, require, lets, tensor_name, bound):
    probe = engines_of(tmp_path, BOUNDED % {"require": require, "lets": lets, "tensor": tensor_name, "bound": bound})
    for limit, rule in ((5, None), (4, "fits")):
        x = tensor(2, 5)
        assert probe.evaluate(api("Probe", **{tensor_name: x, bound: limit, "out": x})).rule == rule
        assert probe.evaluate(api("InplaceProbe", **{"selfRef": x, bound: limit})).rule == rule


HEAD = """
op: Probe
socs: [ascend910b]
"""


def error_of(tmp_path, text):
    with pytest.raises(SpecError) as caught:
        engines_of(tmp_path, HEAD + text)
    (diagnostic,) = caught.value.diagnostics
    return diagnostic


def test_the_twin_renames_inside_a_reversed_slice(tmp_path):
    text = """
inputs: {x: {dtype: float32}}
outputs: {y: {dtype: x, shape: x.shape}}
aclnn:
  Probe:
    params: {self: x, out: y}
    checks: [{id: mirrored, require: "self.shape[::-1] == out.shape"}]
    inplace: self
"""
    probe = engines_of(tmp_path, HEAD + text)
    assert probe.evaluate(api("InplaceProbe", selfRef=tensor(2, 3, 2))).ok
    assert probe.evaluate(api("InplaceProbe", selfRef=tensor(2, 3))).rule == "mirrored"


@pytest.mark.parametrize("default", ["a{b}", "}{", "{{x}}", "\\\\{", "{"])
def test_a_default_with_braces_stays_text_in_a_message(tmp_path, default):
    text = f"""
inputs: {{x: {{dtype: float32}}}}
attrs: {{mode: {{type: string, default: "{default}"}}}}
checks: [{{id: flat, require: "x.rank == 1", message: "{{{{mode}}}} {{mode}} takes no {{x}}"}}]
outputs: {{y: {{dtype: x, shape: x.shape}}}}
aclnn: {{Probe: {{params: {{self: x, out: y}}}}}}
"""
    probe = engines_of(tmp_path, HEAD + text)
    outer = probe.evaluate(api("Probe", self=tensor(2, 2), out=tensor(2, 2))).message
    assert outer == "aclnn" + probe.evaluate({"op": "Probe", "inputs": {"x": tensor(2, 2)}}).message
    assert default.replace("\\\\", "\\") in outer


@pytest.mark.parametrize(
    ("name", "output"),
    [("index", "{dtype: x, list: {size: 2}, shape: '[index + 1]'}"), ("half", "{dtype: half, shape: x.shape}")],
)
def test_a_param_that_would_hide_a_builtin_name_is_refused(tmp_path, name, output):
    text = f"""
inputs: {{x: {{dtype: float32}}}}
attrs: {{n: {{type: int}}}}
outputs: {{y: {output}}}
aclnn: {{Probe: {{params: {{self: x, {name}: n, out: y}}}}}}
"""
    diagnostic = error_of(tmp_path, text)
    assert (diagnostic.id, diagnostic.span.line) == ("repeated-name", 8)
    assert f"'{name}'" in diagnostic.message


def test_an_array_gives_the_dim_that_its_inputs_pattern_binds(tmp_path):
    text = """
inputs:
  x: {dtype: float32}
  begin: {dtype: int64, shape: [n]}
  end: {dtype: int64, shape: [n]}
checks: [{id: every_axis, require: "n == x.rank"}]
outputs: {y: {dtype: x, shape: "[end.value[i] - begin.value[i] for i in range(n)]"}}
aclnn:
  Probe:
    params: {self: x, starts: {like: begin, type: int, list: true}, ends: {like: end, type: int, list: true}, out: y}
"""
    probe = engines_of(tmp_path, HEAD + text)
    rules = [
        probe.evaluate(api("Probe", self=tensor(4, 4), starts=starts, ends=ends, out=tensor(1, 2))).rule
        for starts, ends in (([0, 1], [1, 3]), ([0, 1], [1]), ([0], [1]), ([0, 1], [1, 4]))
    ]
    assert rules == [None, "ends.list.size", "every_axis", "out.shape.given"]


def test_inherited_checks_wait_for_a_param_that_only_the_entry_makes_optional(tmp_path):
    text = """
inputs: {x: {dtype: float32}, scale: {dtype: float32}}
let: {count: scale.numel, single: count == 1}
checks: [{id: one_scale, require: single}, {id: flat, require: "x.rank == 1", message: "{x} with {scale}"}]
outputs: {y: {dtype: x, shape: x.shape}}
tiling: {kind: elementwise}
aclnn:
  Probe:
    params: {self: x, scale: {like: scale, optional: true}, out: {like: y, optional: true}}
    run: {out: "self if scale is None else Probe(self, scale)"}
"""
    probe = engines_of(tmp_path, HEAD + text)
    calls = [{"scale": tensor(1), "out": tensor(4)}, {}, {"scale": tensor(4)}, {"self": tensor(2, 2)}]
    rules = [probe.evaluate(api("Probe", **{"self": tensor(4)} | each)).rule for each in calls]
    assert rules == [None, None, "one_scale", "flat"]


def test_numbers_for_an_input_that_cannot_have_rank_one_are_refused(tmp_path):
    text = """
inputs: {x: {dtype: float32}, k: {dtype: int64, rank: 0}}
outputs: {y: {dtype: x, shape: "[k.value[0]]"}}
aclnn: {Probe: {params: {self: x, k: {like: k, type: int}, out: y}}}
"""
    assert "'k' of Probe has rank 0" in error_of(tmp_path, text).message


@pytest.mark.parametrize("out", ["{like: y, format: self}", "{like: y, dtype: [float64, half, float32]}"])
def test_the_twin_states_each_rule_once(tmp_path, out):
    text = f"""
inputs: {{x: {{dtype: [float16, float32]}}}}
outputs: {{y: {{dtype: x, shape: x.shape}}}}
aclnn:
  Probe:
    params: {{self: x, out: {out}}}
    checks:
      - {{id: out_cast, require: "can_cast(self, out)"}}
      - {{id: narrow, require: "out.dtype != float32 or self.rank == 1"}}
    inplace: self
"""
    probe = engines_of(tmp_path, HEAD + text)
    ids = [rule.id for rule in probe.entries["aclnnInplaceProbe"][1].contract.rules]
    assert [ids.count(each) for each in ("selfRef.dtype", "selfRef.format", "out_cast", "narrow")] == [1, 1, 0, 1]
    assert probe.evaluate(api("InplaceProbe", selfRef=tensor(2, dtype="float16"))).ok
    assert probe.evaluate(api("InplaceProbe", selfRef=tensor(2, dtype="float64"))).rule == "selfRef.dtype"


def test_the_twin_keeps_only_the_rows_that_write_the_dtype_they_read(tmp_path):
    text = """
inputs: {x: {}}
outputs: {y: {shape: x.shape}}
dtypes: [[float16, float16], [int8, float32], [float32, float16]]
aclnn: {Probe: {params: {self: x, out: y}, inplace: self}}
"""
    probe = engines_of(tmp_path, HEAD + text)
    calls = [api("InplaceProbe", selfRef=tensor(2, dtype=dtype)) for dtype in ("float16", "int8", "float32")]
    assert [probe.evaluate(call).status for call in calls] == [0, 161002, 161002]


def test_the_twin_needs_a_dtype_that_both_params_take(tmp_path):
    text = """
inputs: {x: {dtype: float32}}
outputs: {y: {dtype: x, shape: x.shape}}
aclnn: {Probe: {params: {self: {like: x, dtype: [float32]}, out: {like: y, dtype: [float16]}}, inplace: self}}
"""
    assert "no dtype in common" in error_of(tmp_path, text).message


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ("P: {params: {self: x, other: x, out: y}}", "the launch would ignore 'other'"),
        ("P: {params: &p {self: x, out: y}, inplace: self}, InplaceP: {params: *p}", "same files as aclnnInplaceP"),
        ("LogSum: {params: &p {self: x, out: y}}, LOGSum: {params: *p}", "same files as aclnnLogSum"),
        ("P: {params: {self: x, out: y}, let: {selfRef: 1}, inplace: self}", "needs the name 'selfRef'"),
    ],
)
def test_a_param_or_entry_that_would_be_lost_is_refused(tmp_path, entries, words):
    text = "inputs: {x: {dtype: float32}}\noutputs: {y: {dtype: x, shape: x.shape}}\n"
    assert words in error_of(tmp_path, text + f"aclnn: {{{entries}}}").message


COMPOSED = """
inputs: {var: {dtype: float32}, step: {dtype: float32, optional: true}}
outputs: {var: {}}
uses: {Tuned: {header: level0/tuned.h, params: [tensor, int]}}
aclnn:
  Update: {params: {selfRef: var, step: step}}
  Same:
    params: {self: {dtype: [float32, int8]}, out: {out: true, dtype: self, shape: self.shape}}
    run: {out: "Reshape(self, self.shape) if self.dtype == int8 else self"}
    inplace: self
  Foreign:
    params: {self: {dtype: float32}, out: {out: true, dtype: self, shape: self.shape}}
    run: {out: "Tuned(self, self.rank)"}
  Drifted:
    params: {self: {dtype: [float32, int8]}, out: {out: true, dtype: self, shape: self.shape}}
    run: {out: "Probe(Transpose(self, [0]))"}
  Turned:
    params: {self: {dtype: float32}, dims: {type: int, list: true}, out: {out: true, dtype: self, shape: out.shape}}
    run: {out: "Transpose(Reshape(self, dims), [-1, 0])"}
  Manual: {params: {self: {like: var, rank: 1}}, run: manual}
"""


@pytest.fixture(scope="module")
def composed(tmp_path_factory):
    return engines_of(tmp_path_factory.mktemp("composed"), HEAD + COMPOSED)


@pytest.mark.parametrize(
    ("layout", "before", "after"),
    [
        ({}, [], []),
        ({"strides": [3, 1], "storage_shape": [2, 3]}, [], []),
        ({"storage_shape": [6]}, [], ["ViewCopy"]),
        ({"offset": 2}, [], ["ViewCopy"]),
        ({"strides": [1, 2]}, ["Contiguous"], ["ViewCopy"]),
    ],
)
def test_a_result_that_is_already_its_output_is_not_copied(composed, layout, before, after):
    for name, dtype, between in (
        ("InplaceSame", "float32", []),
        ("InplaceSame", "int8", []),
        ("Update", "float32", ["Probe"]),
    ):
        outcome = composed.run(api(name, selfRef=tensor(2, 3, dtype=dtype, **layout)))
        assert [each.op for each in outcome.launches] == before + between + after


def test_an_untouched_argument_has_values_only_if_it_was_given_some(composed):
    assert composed.run(api("InplaceSame", selfRef=tensor(2))).values is None
    assert list(composed.run(api("InplaceSame", selfRef=tensor(2, value=[3, 4]))).values["selfRef"]) == [3, 4]


def test_a_hand_written_l0_function_is_recorded_and_not_run(composed):
    outcome = composed.run(api("Foreign", self=tensor(1, value=[1]), out=tensor(1)))
    assert ([each.op for each in outcome.launches], outcome.values) == (["Tuned", "ViewCopy"], None)


def test_what_the_entry_accepts_and_its_launch_refuses_gives_561103(composed):
    case = api("Drifted", self=tensor(1, dtype="int8"), out=tensor(1, dtype="int8"))
    (outcome,) = composed.compiled.run([read_call(case, composed.reference)])
    assert outcome.status == composed.evaluate(case).status == 561103


def test_stock_functions_take_negative_axes_and_one_unknown_dim(composed):
    turned = composed.run(api("Turned", self=tensor(6, value=[*range(6)]), dims=[2, -1], out=tensor(3, 2)))
    assert list(turned.values["out"]) == [0, 3, 1, 4, 2, 5]
    assert composed.run(api("Turned", self=tensor(1), dims=[-1, -1], out=tensor(1, 1))).status == 561103


def test_a_manual_entry_has_its_guards(composed):
    statuses = [composed.run(api("Manual", self=each)).status for each in (tensor(2), tensor(2, 2), None)]
    assert statuses == [0, 161002, 161001]


def test_a_check_on_optional_contents_is_inherited_by_an_optional_array(tmp_path):
    text = """
inputs: {x: {dtype: float32, shape: [B, T]}, lens: {optional: true, dtype: int64, shape: [B]}}
checks: [{id: lens_fit, when: "lens is not None", require: "all(n <= T for n in lens.value)"}]
outputs: {y: {dtype: x, shape: x.shape}}
aclnn: {Probe: {params: {self: x, lengths: {like: lens, type: int, list: true}, out: y}}}
"""
    probe = engines_of(tmp_path, HEAD + text)
    calls = [api("Probe", self=tensor(2, 3), lengths=each, out=tensor(2, 3)) for each in (None, [3, 1], [4, 1], [1])]
    assert [probe.evaluate(each).rule for each in calls] == [None, None, "lens_fit", "lengths.list.size"]


def test_a_check_on_contents_is_inherited_by_a_scalar(tmp_path):
    text = """
inputs: {x: {dtype: float32}, weight: {dtype: float32, numel: 1}}
checks: [{id: positive, require: "weight.value[0] > 0"}]
outputs: {y: {dtype: x, shape: x.shape}}
aclnn:
  Probe:
    params: {self: x, w: {like: weight, type: scalar}, out: y}
    run: {out: "Probe(self, cast(w, float32))"}
"""
    probe = engines_of(tmp_path, HEAD + text)
    calls = [api("Probe", self=tensor(2), w={"scalar": each, "dtype": "float32"}, out=tensor(2)) for each in (0.5, -1)]
    assert [probe.evaluate(each).rule for each in calls] == [None, "positive"]


@pytest.mark.parametrize(
    "operands",
    [
        "inputs: {x: {dtype: float16}}\noutputs: {y: {dtype: [int8, int32], shape: x}}",
        "inputs: {x: {}}\noutputs: {y: {shape: x}}\ndtypes: [[float16, int8], [float16, int32], [float32, int32]]",
        "inputs: {x: {}}\noutputs: {y: {dtype: int8, shape: x}}\ndtypes: [[float16, int32], [float16, int8]]",
    ],
)
def test_one_launch_is_never_cast_to_a_dtype_that_has_its_own_row(tmp_path, operands):
    probe = engines_of(tmp_path, HEAD + operands + "\naclnn: {Probe: {params: {self: x, out: y}}}")
    inferred, other = (
        probe.evaluate(api("Probe", self=tensor(2, dtype="float16"), out=tensor(2, dtype=dtype)))
        for dtype in ("int8", "int32")
    )
    assert [each.op for each in inferred.launches] == ["Probe", "ViewCopy"]
    assert other.status == 161002


def test_an_inherited_promote_ignores_ranks_as_the_operators_does(tmp_path):
    text = """
inputs: {a: {dtype: [float16, float32]}, b: {dtype: [float16, float32]}}
outputs: {y: {dtype: "promote(a, b)", shape: a}}
aclnn: {Probe: {params: {self: a, other: b, out: y}}}
"""
    probe = engines_of(tmp_path, HEAD + text)
    args = {"self": tensor(2, dtype="float16"), "other": tensor()}
    rules = [probe.evaluate(api("Probe", **args, out=tensor(2, dtype=each))).rule for each in ("float32", "float16")]
    assert rules == [None, "out.dtype"]


def test_the_twin_of_an_optional_input_is_not_optional(tmp_path):
    text = """
inputs: {x: {dtype: float32}, base: {dtype: x, optional: true, shape: x}}
outputs: {y: {dtype: x, shape: x}}
aclnn: {Probe: {params: {self: x, base: base, out: y}, inplace: base}}
"""
    probe = engines_of(tmp_path, HEAD + text)
    statuses = [probe.evaluate(api("InplaceProbe", self=tensor(2), selfRef=each)).status for each in (tensor(2), None)]
    assert statuses == [0, 161001]


PRIVATE = """
inputs: {x: {dtype: float32}}
attrs:
  steps: {type: int, list: true, default: [1, 2], flags: private}
  inner: {type: dtype, default: float16, flags: private}
outputs: {y: {dtype: x, shape: "[x.numel * size_of(inner) // sum(steps)]"}}
aclnn: {Probe: {params: {self: x, %s out: y}}}
"""


def test_private_attrs_are_launched_with_their_defaults(tmp_path):
    assert engines_of(tmp_path, HEAD + PRIVATE % "").run(api("Probe", self=tensor(6), out=tensor(4))).ok
    assert "the launch would ignore it" in error_of(tmp_path, PRIVATE % "steps: steps,").message


def test_the_default_of_an_attr_without_a_param_is_read_like_any_value(tmp_path):
    text = """
inputs: {x: {dtype: float32, shape: "[N, n] if n > 0 else [N]"}}
attrs:
  n: {type: int, default: -1}
  step: {type: int, default: 0}
  axes: {type: int, list: true, default: []}
  flags: {type: bool, list: true, default: []}
checks: [{require: "step == 0 or N % step == 0"}, {require: "not any(flags) and len([]) == len(axes)"}]
outputs: {y: {dtype: x, shape: "reduce(x, axes if len(axes) > 0 else range(x.rank), False)"}}
aclnn: {Probe: {params: {axes: x, out: y}}}
"""
    probe = engines_of(tmp_path, HEAD + text)
    calls = [
        api("Probe", axes=x, out=out)
        for x, out in ((tensor(3), tensor()), (tensor(3), tensor(3)), (tensor(), tensor()))
    ]
    assert [probe.run(each).rule for each in calls] == [None, "out.shape.given", "axes.shape.rank"]
