"""Past a limit on expressions or cases the refusal is quick, and below it the work is linear.

Each command runs under a cap on memory and CPU time that quadratic or exponential work would break.
"""

import json
import resource
import subprocess
import sys

import pytest

from opgen.cases.file import MAX_BYTES
from opgen.cases.values import MAX_TENSORS, MAX_VALUES
from opgen.codegen import Generator
from opgen.explain import explain
from opgen.settings import Settings
from tests.language.probe import Probe, tensor

HEAD = "op: A\nsocs: [ascend910b, ascend950]\n"
OPERATOR = HEAD + "inputs: {x: {dtype: int8}}\noutputs: {y: {dtype: x, shape: x}}\n"
MEMBERS = """
op: A
socs: [ascend910b]
inputs: {xs: {list: true, dtype: int8, shape: [N, _]}, v: {dtype: int64}}
outputs: {ys: {list: {size: len(xs)}, dtype: xs, shape: "[N, v.value[index]]"}}
"""


def capped(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (600 << 20, 600 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    command = [sys.executable, "-m", "opgen", *map(str, arguments)]
    return subprocess.run(command, preexec_fn=cap, capture_output=True, text=True)


def let(text):
    return f"{OPERATOR}let: {{a: {json.dumps(text)}}}\n"


def lets(count, formula, first="x.rank", order=list):
    """Each is `formula` of the one before."""
    texts = [first, *(formula.replace("@", f"a{i}") for i in range(count))]
    return OPERATOR + "let:\n" + "".join(order([f"  a{i}: {json.dumps(text)}\n" for i, text in enumerate(texts)]))


def outputs(count, keys):
    made = (f"  y{i + 1}: {{{keys.replace('@', f'y{i}')}}}\n" for i in range(count))
    return HEAD + "inputs: {y0: {dtype: int8}}\noutputs:\n" + "".join(made)


def inputs(count, keys):
    made = "".join(f"  x{i}: {{{keys}}}\n" for i in range(count))
    return f"{HEAD}inputs:\n{made}outputs: {{y: {{dtype: int8, shape: []}}}}\n"


def variants(count):
    return OPERATOR + "tiling:\n  variants:\n" + "".join(f"    v{i}: x.rank == {i}\n" for i in range(count))


TOO_MANY_PARTS = "with its lets written out, this has more than 100,000 parts"
PAST_A_LIMIT = {
    "length": (let("\\'" * 200_000), "the expression has 400,000 characters, but at most 4,000 are supported"),
    "message": (
        OPERATOR + f"checks: [{{require: 'True', message: '{'{x}' * 100_000}'}}]",
        "the message has 300,000 characters, but at most 4,000 are supported",
    ),
    "nesting": (let("-" * 3000 + "1"), "the expression is nested more than 60 deep"),
    "copies": (let("int(" * 27 + "x.rank" + " in range(3))" * 27), "the expression is too large"),
    "clauses": (let("sum(1" + " for i in x" * 9 + ")"), "a comprehension can have at most 8 `for` clauses"),
    "doubling-lets": (lets(99, "@ and @", "x.rank > 1"), TOO_MANY_PARTS),
    "doubling-shapes": (outputs(99, "dtype: y0, shape: 'broadcast(@, @)'"), TOO_MANY_PARTS),
    "doubling-dtypes": (outputs(20, "dtype: 'promote(@, @)', shape: y0"), TOO_MANY_PARTS),
    "deep-lets": (lets(500, "-@"), "with its lets written out, this is nested more than 150 deep"),
    "waiting-lets": (lets(41, "@", order=reversed), "more than 40 lets each wait for a later one"),
    "pattern": (inputs(1, f"dtype: int8, shape: {['_'] * 26}"), "the pattern has 26 items, but a shape has at most 25"),
    "rows": (inputs(64, "dtype: [int8, int16]"), "the choices make more than 4,096 dtype rows"),
    "rows-by-attrs": (
        OPERATOR.replace("dtype: x,", f"dtype: 'promote({', '.join('abcdefghi')})',")
        + "attrs:\n"
        + "".join(
            f"  {name}: {{type: dtype, one_of: [int8, int16, int32, int64, half, float]}}\n" for name in "abcdefghi"
        ),
        "the choices make more than 4,096 dtype rows",
    ),
    "optional-ties": (
        HEAD
        + "inputs:\n  o0: {dtype: int8}\n"
        + "".join(f"  o{i}: {{optional: true, dtype: {[f'o{k}' for k in range(i)]}}}\n" for i in range(1, 30))
        + "outputs: {y: {dtype: o0, shape: o0}}",
        "the ties to optional inputs can be followed in more than 10,000 ways",
    ),
    "variants": (variants(65), "a tiling can have at most 64 variants"),
}
AT_A_LIMIT = {
    "deep-lets": lets(2, "abs(" * 47 + "@" + ")" * 47, "abs(" * 47 + "int(soc == 'ascend950')" + ")" * 47),
    "long-chain": let(" and ".join(["x.rank>0"] * 300)),
    "checks-by-chip": OPERATOR
    + "checks:\n"
    + "".join(f"- require: soc != 'ascend950' and x.rank != {i + 9} or x.rank < 2\n" for i in range(1024)),
    "optional-inputs": inputs(256, "dtype: int8, optional: true") + "max_kernel_args: 200",
    "variants": variants(64),
}


def test_a_spec_past_a_limit_is_refused(tmp_path):
    for name, (text, _) in PAST_A_LIMIT.items():
        (tmp_path / f"{name}.yaml").write_text(text)
    done = capped("check", tmp_path, "--format", "json")
    assert done.returncode == 2, done.stderr
    found = {(each["path"], each["id"], each["message"]) for each in json.loads(done.stdout)["diagnostics"]}
    assert found == {(f"{tmp_path}/{name}.yaml", "limit", message) for name, (_, message) in PAST_A_LIMIT.items()}


@pytest.mark.parametrize("command", ["check", "render"])
def test_a_huge_spec_is_refused_unread(tmp_path, command):
    (tmp_path / "specs").mkdir()
    with open(tmp_path / "specs" / "a.yaml", "wb") as file:
        file.truncate(1 << 31)
    done = capped(command, tmp_path / "specs")
    assert done.returncode == 2
    assert "a.yaml:1:1: error[limit]: the file is larger than 1,048,576 bytes" in done.stderr


@pytest.mark.parametrize("text", AT_A_LIMIT.values(), ids=AT_A_LIMIT)
def test_a_spec_at_a_limit_is_generated_explained_and_run(text):
    probe = Probe(text)
    assert "CheckATiling" in "".join(Generator(Settings()).operator_files(probe.operator).values())
    assert explain(probe.operator)["rules"]
    given = {probe.operator.contract.inputs[0].name: tensor(2, dtype="int8")}
    assert [probe.evaluate(layer=layer, inputs=given)["ok"] for layer in ("infershape", "tiling")] == [True, True]


def members(count, values):
    given = {"xs": [tensor(2, 3, dtype="int8")] * count, "v": tensor(values, dtype="int64", value=[5] * values)}
    return {"op": "A", "layer": "tiling", "inputs": given}


def run_capped(folder):
    (folder / "a.yaml").write_text(MEMBERS)
    return capped("run", folder / "a.yaml", "--engine", "reference", "--cases", folder / "cases.jsonl")


def test_a_case_is_run_up_to_a_limit_and_refused_past_it(tmp_path):
    cases = [
        members(3000, MAX_VALUES // 10),
        members(MAX_TENSORS + 1, 1),
        members(1, MAX_VALUES + 1),
        {**members(1, 1), "outputs": {"ys": [{}] * (MAX_TENSORS + 1)}},
        {"op": "A", "inputs": {"v": tensor(*[1] * 26)}},
    ]
    (tmp_path / "cases.jsonl").write_text("\n".join([*map(json.dumps, cases), '{"id": ' + "[" * 1_000_000]))
    long, *refused = map(json.loads, run_capped(tmp_path).stdout.splitlines())
    assert long["shapes"]["ys"] == [[2, 5]] * 3000
    assert [each["error"] for each in refused] == [
        "xs has 100,001 items, but a case may have at most 100,000",
        "v.value has 1,048,577 items, but a case may have at most 1,048,576",
        "ys has 100,001 items, but a case may have at most 100,000",
        "v.shape has 26 items, but a case may have at most 25",
        f"{tmp_path}/cases.jsonl:6: a number is too long, or lists are nested too deeply",
    ]


def test_a_file_of_cases_past_its_limit_is_refused(tmp_path):
    with open(tmp_path / "cases.jsonl", "wb") as file:
        file.truncate(8 * MAX_BYTES)
    done = run_capped(tmp_path)
    assert (done.returncode, done.stderr.split("cases.jsonl ")[1]) == (
        2,
        "is larger than 268,435,456 bytes; split it\n",
    )
