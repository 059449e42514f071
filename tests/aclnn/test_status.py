"""The twelve entries that have the vendor's signatures: return codes, messages and launches."""

from itertools import product

import pytest

from opgen.cann.dtypes import DTYPES
from opgen.cases.read import read_call
from opgen.harness import runner
from tests.aclnn.library import CHIPS, api, engines, engines_of, tensor

ONE = {"scalar": 1, "dtype": "int64"}
PAIR = {"self": tensor(2, 3), "other": tensor(3)}
PIECES = [tensor(2, 2), tensor(2, 1)]
ACCEPTED = {
    "Cat": {"tensors": PIECES, "dim": 1, "out": tensor(2, 3)},
    "Stack": {"tensors": [tensor(3)] * 2, "dim": 0, "out": tensor(2, 3)},
    "SplitTensor": {"self": tensor(2, 3), "splitSections": 2, "dim": 1, "out": PIECES},
    "SplitWithSize": {"self": tensor(2, 3), "splitSize": [2, 1], "dim": 1, "out": PIECES},
    **{name: PAIR | {"out": tensor(2, 3)} for name in ("Maximum", "Minimum", "Mul", "Div")},
    **{name: PAIR | {"alpha": ONE, "out": tensor(2, 3)} for name in ("Add", "Sub")},
    "Adds": {"self": tensor(2, 3), "other": ONE, "alpha": ONE, "out": tensor(2, 3)},
    "InplaceAdd": {"selfRef": tensor(2, 3), "other": tensor(3), "alpha": ONE},
}
IN, OUT, SCALAR, LIST = "const aclTensor*", "aclTensor*", "const aclScalar*", "const aclTensorList*"
C_TYPES = {
    **{name: [LIST, "int64_t", OUT] for name in ("Cat", "Stack")},
    "SplitTensor": [IN, "uint64_t", "int64_t", "aclTensorList*"],
    "SplitWithSize": [IN, "const aclIntArray*", "int64_t", "aclTensorList*"],
    **{name: [IN, IN, OUT] for name in ("Maximum", "Minimum", "Mul", "Div")},
    **{name: [IN, IN, SCALAR, OUT] for name in ("Add", "Sub")},
    "Adds": [IN, SCALAR, SCALAR, OUT],
    "InplaceAdd": [IN, IN, SCALAR],
}
every_entry = pytest.mark.parametrize("name", ACCEPTED)


@pytest.fixture(scope="module", autouse=True)
def one_link():
    engines().compiled.build(f"aclnn{name}" for name in ACCEPTED)


def run(name, soc=None, **changes):
    return engines().run(api(name, soc, **ACCEPTED[name] | changes))


def launched(outcome):
    return [each.op for each in outcome.launches]


@every_entry
def test_the_signature(name):
    params = engines().entries[f"aclnn{name}"][1].params
    assert [(each.operand.name, each.ctype) for each in params] == list(zip(ACCEPTED[name], C_TYPES[name], strict=True))


@every_entry
def test_listed_chips_are_accepted_and_another_is_refused_by_name(name):
    assert [run(name, soc).status for soc in CHIPS] == [0] * len(CHIPS)
    refused = run(name, "ascend310b")
    assert refused.status == 161002
    assert refused.message.startswith(f"aclnn{name}: the chip is ascend310b")


@every_entry
def test_any_null_gives_161001_even_beside_an_invalid_value(name):
    for (param, value), ctype in zip(ACCEPTED[name].items(), C_TYPES[name], strict=True):
        nulls = {param: None} if ctype.endswith("*") else {}
        nulls |= {f"{param}[1]": [value[0], None]} if "TensorList" in ctype else {}
        for called, null in nulls.items():
            outcome = run(name, "ascend310b", **{param: null})
            assert outcome.status == 161001
            assert outcome.message.startswith(f"aclnn{name}: {called} is a null pointer")


@every_entry
def test_an_invalid_tensor_gives_161002_under_the_callers_name(name):
    for (param, value), ctype in zip(ACCEPTED[name].items(), C_TYPES[name], strict=True):
        for facts in ({"dtype": "qint8"}, {"format": "FRACTAL_NZ"}, {"shape": [1] * 9}) if "Tensor" in ctype else ():
            is_list = isinstance(value, list)
            outcome = run(name, **{param: [value[0], value[1] | facts] if is_list else value | facts})
            assert outcome.status == 161002
            assert outcome.message.startswith(f"aclnn{name}: {param}{'[1]' * is_list} has ")


@pytest.mark.parametrize(
    ("name", "changes", "rule"),
    [
        ("Cat", {"dim": 2}, "out.shape"),
        ("Cat", {"tensors": []}, "tensors.list.min"),
        ("Cat", {"out": tensor(2, 3, dtype="int32")}, "out_cast"),
        ("Stack", {"tensors": [tensor(3), tensor(4)]}, "out.shape"),
        ("SplitTensor", {"splitSections": 2**63}, "splitSections.max"),
        ("SplitWithSize", {"splitSize": [4, -1]}, "splitSize.min"),
        ("SplitWithSize", {"splitSize": [2, 2]}, "sizes_add_up"),
        ("Add", {"other": tensor(2)}, "broadcast"),
        ("Add", {"alpha": {"scalar": 1, "dtype": "complex64"}}, "alpha_cast"),
        ("InplaceAdd", {"selfRef": tensor(3), "other": tensor(2, 3)}, "selfRef.shape.given"),
        ("InplaceAdd", {"selfRef": tensor(2, 3, dtype="int32")}, "out_cast"),
        ("Mul", {"self": tensor(0, 3), "out": tensor(0, 4)}, "out.shape.given"),  # empty, but checked all the same
    ],
)
def test_an_invalid_value_gives_161002(name, changes, rule):
    outcome = run(name, **changes)
    assert (outcome.status, outcome.rule) == (161002, rule)


def test_a_limit_of_the_tiling_kind_is_reported_under_the_callers_name():
    huge = tensor(2**30, 2**30)
    outcome = run("Mul", self=huge, other=huge, out=huge)
    assert outcome.rule == "tiling.out.size"
    assert "needs out (" in outcome.message


@pytest.mark.parametrize(
    ("name", "changes", "launches"),
    [
        ("Add", {}, "Add ViewCopy"),
        ("Add", {"alpha": {"scalar": 2, "dtype": "int64"}}, "Mul Add ViewCopy"),
        ("Add", {"other": tensor(3, dtype="int8")}, "Cast Add ViewCopy"),
        ("Sub", {"self": tensor(2, 3, strides=[1, 2])}, "Contiguous Sub ViewCopy"),
        ("Mul", {"out": tensor(2, 3, dtype="complex128")}, "Mul Cast ViewCopy"),
        ("Div", {key: each | {"dtype": "int8"} for key, each in PAIR.items()}, "Cast Cast RealDiv ViewCopy"),
        ("Maximum", {key: each | {"dtype": "bool"} for key, each in PAIR.items()}, "LogicalOr Cast ViewCopy"),
        ("Minimum", {key: each | {"dtype": "bool"} for key, each in PAIR.items()}, "LogicalAnd Cast ViewCopy"),
    ],
)
def test_what_is_launched(name, changes, launches):
    assert launched(run(name, **changes)) == launches.split()


def test_a_float64_number_beside_a_tensor_is_taken_on_ascend950():
    assert launched(run("Maximum", "ascend950", other=tensor(dtype="float64"))) == ["Cast", "Maximum", "ViewCopy"]
    assert run("Maximum", "ascend950", other=tensor(3, dtype="float64")).rule == "has_kernel"


def test_the_workspace_size_is_written_when_there_is_nothing_to_do():
    compiled = engines().compiled
    call = read_call(api("Mul", self=tensor(0), other=tensor(0), out=tensor(0)), engines().reference)
    (reply,) = runner.run(compiled.build([call.target]), [compiled.request(call)])
    assert (reply.status, reply.workspace_size, reply.launches) == (0, 0, ())


def typed(value, dtype):
    return [typed(each, dtype) for each in value] if isinstance(value, list) else value | {"dtype": dtype}


@pytest.mark.parametrize("soc", ["ascend910b", "ascend950", "ascend910"])
@every_entry
def test_no_pair_of_dtypes_is_accepted_and_then_refused_by_a_launch(name, soc):
    entry, args = engines().entries[f"aclnn{name}"][1], ACCEPTED[name]
    listed = {ref.name: [each.value for each in chips[soc]] for ref, chips in entry.contract.dtypes.items()}
    first, *_ = args
    second = {"tensors": "tensors", "self": "other", "selfRef": "other"}[first]
    widest = {"out": typed(args["out"], max(listed["out"], key=level))} if "out" in args else {}
    scaled = {"alpha": {"scalar": 2, "dtype": "int8"}} if "alpha" in args else {}
    statuses = set()
    for a, b in product(listed[first], listed.get(second, [None])):
        changes = {first: typed(args[first], a)}
        if first == "tensors":
            changes[first][1]["dtype"] = b
        elif b:
            changes[second] = typed(args[second], b)
        for alpha in ({}, scaled) if scaled else ({},):
            outcome = engines().evaluate(api(name, soc, **args | changes | widest | alpha))
            assert outcome.status in (0, 161002), (a, b, outcome.message)
            statuses.add(outcome.status)
    assert 0 in statuses


def level(dtype):
    return (DTYPES[dtype].category == "complex", DTYPES[dtype].category == "float", DTYPES[dtype].bits)


@pytest.mark.parametrize(
    ("dtype", "least", "most"), [("int32", -(2**31), 2**31 - 1), ("uint8", 0, 255), ("uint64", 0, 2**63 - 1)]
)
def test_an_int_is_never_cut_down_to_the_dtype_of_its_input(tmp_path, dtype, least, most):
    text = f"""
op: Probe
socs: [ascend910b]
inputs: {{x: {{dtype: float32}}, shifts: {{dtype: {dtype}, rank: 1}}}}
outputs: {{y: {{dtype: x, shape: x.shape}}}}
tiling: {{data: {{last: "shifts.value[-1]"}}}}
aclnn: {{Probe: {{params: {{self: x, shifts: {{like: shifts, type: int, list: true}}, out: y}}}}}}
"""
    probe = engines_of(tmp_path, text)
    for value in (least - 1, least, most, min(most + 1, 2**63 - 1)):
        outcome = probe.run(api("Probe", self=tensor(2), shifts=[0, value], out=tensor(2)))
        assert outcome.status == (0 if least <= value <= most else 161002)


def test_wide_c_types_lose_nothing(tmp_path):
    text = """
op: Probe
socs: [ascend910b]
aclnn:
  Probe:
    params:
      v: {type: float, ctype: double, max: 1}
      n: {type: int, ctype: size_t}
      out: {out: true, dtype: float64, shape: [1]}
    run: {out: "cast(v, float64)"}
"""
    probe = engines_of(tmp_path, text)
    out = tensor(1, dtype="float64")
    assert list(probe.run(api("Probe", v=0.1, n=2**63 - 1, out=out)).values["out"]) == [0.1]
    assert probe.run(api("Probe", v=0.1, n=2**63, out=out)).rule == "n.max"
    assert probe.run(api("Probe", v=1.5, n=0, out=out)).rule == "v.max"


def test_a_scalar_is_read_as_its_dtype_holds_it():
    x = tensor(2, dtype="float16")
    outcome = engines().run(api("Add", self=x, other=x, alpha={"scalar": 0.9999998, "dtype": "float16"}, out=x))
    assert [each.op for each in outcome.launches] == ["Add", "ViewCopy"]
