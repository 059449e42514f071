"""Mistakes in what a well-formed spec means. Each gives exactly one error, with this place, message and way out."""

import pytest

from tests.language.probe import errors_of

HEAD = "op: A\nsocs: [ascend910b, ascend950]\n"
INPUTS = (
    HEAD
    + "inputs: {x: {dtype: float16}, xs: {list: true, dtype: x}, o: {optional: true, dtype: x}}\n"
    + "attrs: {n: {type: int}, mode: {type: string}}\n"
)
OUTPUT = "outputs: {y: {dtype: x, shape: x}}\n"
OPERATOR = INPUTS + OUTPUT
PLAIN = HEAD + "inputs: {x: {dtype: float16}}\n" + OUTPUT


def check(condition):
    """The condition starts at line 7, column 15."""
    return f'{OPERATOR}checks:\n  - require: "{condition}"'


def second(keys):
    """With a second input, whose keys start at line 5, column 6."""
    return f"{HEAD}inputs:\n  x: {{dtype: float16}}\n  z: {keys}\n{OUTPUT}"


# "line:column+length id: message | hint"
MISTAKES = {
    "unknown-name": (check("xx.rank > 1"), "7:15+2 unknown-name: 'xx' is not defined | did you mean 'x'?"),
    "chip-outside-socs": (
        check("soc != 'ascend910' or n > 0"),
        "7:15+27 unknown-chip: ascend910 is not among the spec's chips | add it to `socs`, or take it out here",
    ),
    "inferred-dtype-by-chip": (
        HEAD + "inputs: {x: {dtype: int8}}\noutputs: {y: {dtype: {ascend910b: int8, ascend950: int32}, shape: x}}",
        "4:11+1 no-layer: the dtype of 'y' differs by chip, which InferDataType is not told"
        " | give it a first `dtype` that holds on every chip, such as a tie or an attr",
    ),
    "range-with-a-dash": (
        second("{dtype: x, rank: 1-8}"),
        "5:23+3 bad-value: a count cannot be negative, but 1-8 is -7 | for a range, write {min: a, max: b}",
    ),
    "minus-one-for-any-dim": (
        second("{dtype: x, shape: [-1]}"),
        "5:25+2 pattern: no tensor has a dim of -1"
        " | write _ for any one dim, or *_ for any number of them; dynamic dims always pass",
    ),
    "dtype-beside-a-table": (
        PLAIN + "dtypes: [[int8, int8]]",
        "3:21+7 conflict: `dtypes` already gives the dtypes of 'x' | remove this `dtype`",
    ),
    "too-few-kernel-args": (
        PLAIN + "max_kernel_args: 1",
        "5:18+1 never-holds: the rule max_kernel_args refuses every call",
    ),
    "no-blocks": (
        PLAIN + "tiling: {block_dim: 0}",
        "5:9+14 never-holds: the rule tiling.block_dim refuses every call",
    ),
    "unknown-attribute": (
        check("x.ndim > 1"),
        "7:15+6 unknown-attribute: a tensor has no .ndim"
        " | it has .dtype, .format, .numel, .rank, .shape, .storage_format, .value",
    ),
    "attribute-of-a-list": (
        check("xs.rank > 1"),
        "7:15+7 unknown-attribute: a list of tensor has no .rank | pick a member first, as in xs[0].rank",
    ),
    "unknown-function": (
        check("ceil(n) > 1"),
        "7:15+4 unknown-function: 'ceil' is not a builtin | did you mean 'ceil_div'?",
    ),
    "method-call": (
        check("x.shape.count(1) > 1"),
        "7:15+13 unsupported: only a builtin can be called, and by its name",
    ),
    "keyword-argument": (
        check("axis(n, rank=2) > 1"),
        "7:28+1 unsupported: axis() takes no keyword arguments | pass it by position",
    ),
    "arity": (check("ceil_div(n) > 1"), "7:15+11 arity: ceil_div(a, b) takes 2 arguments, not 1"),
    "not-a-condition": (
        check("x.rank"),
        "7:15+6 type: a bool is needed, but this is an int | compare it with something",
    ),
    "tensor-as-condition": (
        check("o and n > 1"),
        "7:15+1 type: a bool is needed, but this is a tensor | write `is not None` to test for it",
    ),
    "true-division": (
        check("n / 2 > 1"),
        "7:15+5 type: `/` does not divide two ints"
        " | write `//` to round down, ceil_div(a, b) to round up, or float(a) / b",
    ),
    "division-by-zero": (check("n % 0 == 1"), "7:19+1 division-by-zero: this divides by zero"),
    "adding-a-condition": (
        check("(n > 1) + 1 > 1"),
        "7:15+11 type: `+` does not work on a bool and an int | write int(...) to count a condition as 0 or 1",
    ),
    "bitwise-operator": (
        check("n & 1 == 0"),
        "7:15+5 unsupported: this operator is not supported"
        " | the operators are + - * / // % ** <<, and `and`, `or` and `not`",
    ),
    "len-of-a-tensor": (
        check("len(x) > 1"),
        "7:19+1 type: len() takes a list, but this is a tensor"
        " | write .rank for its number of dims, or .shape[0] for the first",
    ),
    "comparing-tensors": (
        check("x == xs[0]"),
        "7:15+10 type: `==` does not compare tensors | compare their .shape or their .dtype",
    ),
    "equals-none": (check("o == None"), "7:15+9 type: `==` does not compare tensors | write `is None`"),
    "never-none": (
        check("x is None"),
        "7:15+1 not-optional: 'x' is never None | only an input with `optional: true` can be absent",
    ),
    "is-with-a-number": (check("n is 1"), "7:20+1 unsupported: `is` compares only with None | write `==`"),
    "quoted-dtype": (
        check("x.dtype == 'float16'"),
        "7:15+20 type: `==` does not work on a dtype and a string | dtypes and formats are written without quotes",
    ),
    "unquoted-string": (
        check("mode == same"),
        "7:23+4 unknown-name: 'same' is not defined | a string is written in quotes",
    ),
    "unquoted-chip": (
        check("soc == ascend950"),
        "7:22+9 unknown-name: 'ascend950' is not defined | a chip is written in quotes: 'ascend950'",
    ),
    "misspelt-chip": (
        check("soc == 'ascend905'"),
        "7:15+18 unknown-chip: 'ascend905' is not a chip | did you mean 'ascend950'?",
    ),
    "set": (
        check("n in {1, 2}"),
        "7:20+6 unsupported: this part of Python is not supported in a spec | write a list as [a, b]",
    ),
    "mixed-list": (
        check("n in [1, True]"),
        "7:20+9 type: the items of a list must have one type, but these are int and bool",
    ),
    "branches-differ": (
        check("(1 if n > 0 else x.shape) == 1"),
        "7:16+23 type: one branch is an int and the other a list of int | both must have one type",
    ),
    "slice-step": (
        check("x.shape[::2] == [1]"),
        "7:25+1 unsupported: a slice takes no step, except [::-1] on ints"
        " | write [s[i] for i in range(start, stop, step)]",
    ),
    "past-int64": (check("n < 2**63"), "7:19+5 overflow: this number does not fit in int64"),
    "c-and": (check("n > 0 && n < 4"), "7:21+2 syntax: '&&' is not an operator here | write `and`"),
    "assignment": (check("n = 1"), "7:17+1 syntax: '=' is not an operator here | write `==`"),
    "unclosed-bracket": (
        check("max(n, 1 > 0"),
        "7:18+1 syntax: this is not a valid expression | a bracket has no partner",
    ),
    "comment": (
        check("n > 0 # why"),
        "7:21+1 syntax: an expression cannot hold a comment | put the comment outside the expression",
    ),
    "unpacking": (
        check("all(a > 0 for a, b in x.shape)"),
        "7:29+4 type: one plain name is needed here | only zip and enumerate unpack",
    ),
    "index-outside-a-list": (
        check("index > 0"),
        "7:15+5 unknown-name: 'index' is not defined | `index` exists only in the keys of a list operand",
    ),
    "cores-outside-tiling": (
        check("cores > 1"),
        "7:15+5 unknown-name: 'cores' is not defined | only the formulas of `tiling` can read it",
    ),
    "unguarded-optional": (
        check("o.rank == 1"),
        "7:15+1 unguarded-optional: 'o' is optional and may be absent here"
        " | test `o is not None` first, in the expression or in a `when`",
    ),
    "guard-the-wrong-way": (
        check("o is not None or o.rank == 1"),
        "7:32+1 unguarded-optional: 'o' is optional and may be absent here"
        " | test `o is not None` first, in the expression or in a `when`",
    ),
    "unguarded-through-a-let": (
        OPERATOR + "let: {r: o.rank}\nchecks: [{require: r > 0}]",
        "6:10+1 unguarded-optional: 'o' is optional and may be absent here"
        " | test `o is not None` first, in the expression or in a `when`",
    ),
    "unguarded-in-a-message": (
        OPERATOR + "checks: [{require: n > 0, message: '{o.shape}'}]",
        "6:38+1 unguarded-optional: 'o' is optional and may be absent here"
        " | test `o is not None` first, in the expression or in a `when`",
    ),
    "dtype-of-an-optional": (
        INPUTS + "outputs: {y: {dtype: o, shape: x}}",
        "5:11+1 unguarded-optional: 'o' is optional and may be absent here | write `o.dtype if o is not None else ...`",
    ),
    "let-cycle": (
        OPERATOR + "let: {a: b + 1, b: a + 1}",
        "6:7+1 cycle: 'a' is defined in terms of itself: a -> b -> a",
    ),
    "let-reads-itself": (OPERATOR + "let: {a: a + 1}", "6:7+1 cycle: 'a' is defined in terms of itself: a -> a"),
    "let-differs-by-chip": (
        OPERATOR + "let: {a: {ascend910b: 1, ascend950: true}}",
        "6:7+1 type: 'a' has a different type on different chips",
    ),
    "unfinished-check": (check("?"), "7:15+1 unfinished: this is still to be filled in | replace the ?"),
    "lone-brace": (
        OPERATOR + "checks: [{require: n > 0, message: 'n is {n'}]",
        "6:42+1 syntax: '{' has no partner | write '{{' for the character itself",
    ),
    "generated-id": (
        OPERATOR + "checks: [{id: x.rank.max, require: n > 0}]",
        "6:15+10 repeated-name: 'x.rank.max' is the id of a rule that opgen makes | choose another",
    ),
    "no-layer": (
        OPERATOR + "checks: [{require: y.dtype == int8, at: infershape}]",
        "6:20+15 no-layer: no layer can decide this rule"
        " | only InferShape sees a graph-only attr, and only tiling is given the outputs",
    ),
    "two-runs": (
        second("{dtype: x, shape: ['*a', '*b']}"),
        "5:33+1 pattern: a pattern can have only one run of unknown length | bind one of them in an earlier input",
    ),
    "dim-and-run": (
        second("{dtype: x, shape: [a, '*a']}"),
        "5:30+1 pattern: 'a' is used both as one dim and as a run of dims",
    ),
    "unknown-dtype-choice": (
        second("{dtype: xx}"),
        "5:14+2 unknown-name: 'xx' is neither an operand nor a dtype | did you mean 'x'?",
    ),
    "unknown-format-choice": (
        second("{dtype: x, format: NCWH}"),
        "5:25+4 unknown-name: 'NCWH' is neither an operand nor a format | did you mean 'NCHW'?",
    ),
    "tie-to-a-later-operand": (
        second("{dtype: y}"),
        "5:14+1 order: 'y' does not come before 'z' | list the choices on the first of the two",
    ),
    "no-dtype": (
        second("{rank: 1}"),
        "5:3+1 missing-key: the definition needs the dtypes of 'z'"
        " | give it a `dtype`, or list the rows under `dtypes`",
    ),
    "unreadable-contents": (
        second("{dtype: complex64}") + "checks: [{require: 'z.value[0] > 0'}]",
        "7:21+7 type: 'z' may be complex64, which the host cannot read, so it has no .value",
    ),
    "contents-of-an-output": (
        check("y.value[0] > 0"),
        "7:15+7 no-layer: 'y' is an output, and has no contents until the kernel has run",
    ),
    "no-shape": (
        INPUTS + "outputs: {y: {dtype: x}}",
        "5:11+1 missing-key: InferShape needs the shape of 'y' | give it a `shape`, or the operator a `broadcast`",
    ),
    "unfinished-shape": (
        INPUTS + "outputs: {y: {dtype: x, shape: '?'}}",
        "5:33+1 unfinished: the shape of 'y' is still to be filled in | replace the ? by a formula, such as x.shape",
    ),
    "shape-is-a-number": (
        INPUTS + "outputs: {y: {dtype: x, shape: n}}",
        "5:32+1 type: a list of int is needed, but this is an int | put it in brackets",
    ),
    "negative-dim": (
        INPUTS + "outputs: {y: {dtype: x, shape: [-1]}}",
        "5:32+4 negative-dim: an output's dim cannot be negative | write upto(n) for a dim that the kernel decides",
    ),
    "shape-reads-itself": (
        INPUTS + "outputs: {y: {dtype: x, shape: y.shape}}",
        "5:11+1 cycle: 'y.shape' is defined in terms of itself: y.shape -> y.shape",
    ),
    "dtype-reads-a-shape": (
        INPUTS + "outputs: {y: {dtype: int8 if x.rank > 1 else int32, shape: x}}",
        "5:11+1 no-layer: the dtype of 'y' reads a shape or contents, which InferDataType is not given"
        " | put first a choice that reads only dtypes and attrs",
    ),
    "dtype-attr-without-values": (
        HEAD + "attrs: {to: {type: dtype}}\noutputs: {y: {dtype: to, shape: []}}",
        "4:11+1 no-rows: the definition cannot list what `to` may be | give 'to' a `one_of`",
    ),
    "no-rows-left": (
        check("x.dtype == int8"),
        "3:10+1 no-rows: no combination of dtypes and formats is left on ascend910b"
        " | a check refuses every one, or drop the chip",
    ),
    "broadcast-of-nothing": (
        OPERATOR + "broadcast: {kind: numpy, of: [x, xz]}",
        "6:34+2 unknown-name: 'xz' is not an input | did you mean 'x'?",
    ),
    "length-of-nothing": (
        PLAIN + "attrs: {N: {type: int, length_of: xs}}",
        "5:35+2 unknown-name: 'xs' is not an input or an output",
    ),
    "graph-only-first": (
        PLAIN + "attrs: {a: {type: int, flags: graph_only}, b: {type: int}}",
        "5:44+1 order: 'b' follows a graph_only attr, but attrs are read by position | put the graph_only attrs last",
    ),
    "private-without-default": (
        PLAIN + "attrs: {a: {type: int, flags: private}}",
        "5:9+1 private: the private attr 'a' needs a default, and a type that PrivateAttr takes",
    ),
    "lower-case-op": (
        PLAIN.replace("op: A", "op: add"),
        "1:5+3 name: 'add' cannot be the name of an operator's class"
        " | name it in UpperCamelCase, and not after a type or macro of CANN",
    ),
    "concat-without-a-list": (
        PLAIN + "tiling: {kind: concat, axis: 0}",
        "5:16+6 tiling: concat tiling needs one list input and one output | name the list with `of`",
    ),
    "concat-without-an-axis": (
        OPERATOR + "tiling: {kind: concat, of: xs}",
        "6:16+6 tiling: concat tiling needs an `axis`",
    ),
    "private-format-in-a-kind": (
        second("{dtype: x, format: NZ}") + "tiling: broadcast",
        "7:9+9 tiling: broadcast tiling needs plain formats, and 'z' admits others",
    ),
    "string-in-tiling-data": (
        OPERATOR + "tiling: {data: {m: mode}}",
        "6:17+1 type: the tiling data cannot hold a string | a field is an int, a bool, a float or a list of ints",
    ),
}


@pytest.mark.parametrize(("text", "expected"), MISTAKES.values(), ids=MISTAKES)
def test_mistake(text, expected):
    assert errors_of(text) == [expected]


def test_two_specs_of_one_operator():
    assert errors_of(PLAIN, "# A copy.\n" + PLAIN) == [
        "2:5+1 duplicate: operator A is claimed by both spec.yaml:1 and spec1.yaml | rename one of them"
    ]


def test_every_error_is_reported_once_and_causes_no_other():
    text = OPERATOR + "let: {a: nope, b: a + 1}\nchecks: [{require: b > 0}, {require: n}, {require: a > 0, wehn: 1}]"
    assert [error.split(": ")[0] for error in errors_of(text)] == [
        "6:10+4 unknown-name",
        "7:38+1 type",
        "7:59+4 unknown-key",
    ]


@pytest.mark.parametrize(
    "condition",
    [
        "o is None or o.rank == 1",
        "n > 0 and o is not None and n < 9 and o.rank == 1",
        "not (o is None or n == 0) and o.rank == 1",
        "(o.rank if o is not None else 0) < 2",
        "all(d == o.rank for d in x.shape if o is not None)",
    ],
)
def test_each_way_to_guard_an_optional_input(condition):
    assert errors_of(check(condition)) == []


def test_a_guard_ends_with_its_expression():
    [error] = errors_of(check("(o is not None and n > 0) == (o.rank == 1)"))
    assert error.startswith("7:45+1 unguarded-optional")
