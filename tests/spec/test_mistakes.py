"""Each kind of mistake gives exactly one error, with this place, message and way out."""

import pytest

from opgen.diagnostics import SpecError
from opgen.spec.load import load_partial, load_spec

HEAD = "op: A\nsocs: [ascend910b, ascend950]\n"
INPUT = HEAD + "inputs:\n  x: "
ATTR = HEAD + "outputs: {y: {}}\nattrs:\n  a: "
OPERATOR = HEAD + "inputs: {x: {}}\nattrs: {n: {type: int, list: true}}\noutputs: {y: {}}\n"
PARAM = OPERATOR + "aclnn:\n  A:\n    params:\n      p: "

# "line:column+length id: message | hint"
MISTAKES = {
    "empty-file": ("# nothing\n", "1:1+1 empty: the file holds no spec | 'opgen new NAME' writes a starter"),
    "not-a-map": ("- op: A\n", "1:1+1 wrong-type: expected the keys of a spec, found a list"),
    "several-documents": (
        OPERATOR + "---\nop: B\n",
        "6:1+3 several-documents: a second YAML document starts here | put each operator in a file of its own",
    ),
    "gbk": (
        (HEAD + "summary: 求和\n").encode("gbk"),
        "3:10+1 encoding: the file is not UTF-8 (it may be GBK) | save it as UTF-8",
    ),
    "control-character": (
        HEAD + "summary: a\x1b[31m\n",
        "3:11+1 bad-text: the file holds a control character | remove it, or save the file as UTF-8",
    ),
    "nul": (OPERATOR + 'summary: "a\\0b"', "6:12+2 bad-text: text cannot hold a NUL character | remove it"),
    "tab": (HEAD + "inputs:\n\tx: {}\n", "4:1+1 tab: YAML does not allow a tab here | indent with spaces"),
    "full-width-colon": (
        HEAD + "inputs：\n  x: {}\n",
        "3:7+1 full-width: '：' is a full-width colon | type ': ' instead",
    ),
    "full-width-colon-first-line": (
        "op：A\nsocs: [ascend950]\n",
        "1:3+1 full-width: '：' is a full-width colon | type ': ' instead",
    ),
    "full-width-colon-in-braces": (
        INPUT + "{dtype：float16}",
        "4:12+1 full-width: '：' is a full-width colon | type ': ' instead",
    ),
    "full-width-colon-last-line": (
        OPERATOR + "tiling：reduce\n",
        "6:7+1 full-width: '：' is a full-width colon | type ': ' instead",
    ),
    "full-width-comma-in-braces": (
        INPUT + "{dtype: float16，rank: 2}",
        "4:21+1 full-width: '，' is a full-width comma | type ',' instead",
    ),
    "full-width-comma-in-list": (
        INPUT + "{dtype: [float16，float32]}",
        "4:22+1 full-width: '，' is a full-width comma | type ',' instead",
    ),
    "full-width-comma-in-values": (
        ATTR + "{type: string, one_of: [SAME，VALID]}",
        "5:34+1 full-width: '，' is a full-width comma | type ',' instead",
    ),
    "full-width-indent": (
        INPUT + "{}\n\u3000\u3000z: {}\n",
        "5:1+1 full-width: '\u3000' is a full-width space | type a space instead",
    ),
    "no-break-space": (
        INPUT + "\n    rank:\xa01\n    numel: 1",
        "5:10+1 full-width: '\xa0' is a no-break space | type a space instead",
    ),
    "markdown-fence": (f"```yaml\n{OPERATOR}```\n", "1:1+3 syntax: this is a Markdown fence | remove the line"),
    "unquoted-call": (
        INPUT + "{shape: concat(a, b, c), rank: 2}",
        "4:14+8 needs-quotes: inside {...} YAML cuts this value at its comma | put the whole value in quotes",
    ),
    "unquoted-call-in-choices": (
        INPUT + "{dtype: [promote(a, b)]}",
        "4:15+9 needs-quotes: inside [...] YAML cuts this value at its comma | put the whole value in quotes",
    ),
    "unquoted-index": (
        INPUT + "{rank: z.shape[0]}",
        "4:20+1 needs-quotes: YAML reads this '[' as its own | put the whole value in quotes",
    ),
    "unquoted-conditional": (
        INPUT + "\n    shape: [a] if c else [b]\n",
        "5:16+1 syntax: invalid YAML: did not find expected key"
        " | if this is an expression or a sentence, put the whole value in quotes",
    ),
    "unquoted-star": (
        INPUT + "{shape: [*batch, 1]}",
        "4:15+6 needs-quotes: YAML reads an unquoted '*' as an alias | quote the item: [\"*batch\", 1]",
    ),
    "unquoted-star-attribute": (
        INPUT + "{shape: [*z.shape, 1]}",
        "4:15+1 needs-quotes: YAML reads an unquoted '*' as an alias | quote the item: [\"*batch\", 1]",
    ),
    "unquoted-sentence": (
        INPUT + "{doc: Small, dense}",
        "4:19+5 unknown-key: 'dense' is not a key of an input"
        " | if this continues the value before it, put the whole value in quotes",
    ),
    "no-space-after-colon": (
        INPUT + "{rank:2}",
        "4:7+6 unknown-key: 'rank:2' is not a key of an input | a key ends with ':' and a space",
    ),
    "unclosed-brace": (
        INPUT + "{rank: 2\n  z: {}\n",
        "4:6+1 syntax: this '{' is not closed before line 5 | add the missing '}' or ','",
    ),
    "unclosed-quote": (INPUT + '{shape: "[a]}\n', "4:14+1 syntax: this quote is never closed | add the closing quote"),
    "indentation": (
        INPUT + "{}\n z: {}\n",
        "5:2+1 syntax: invalid YAML: did not find expected key | check the indentation",
    ),
    "unknown-anchor": (
        INPUT + "{dtype: &all [int8]}\n  z: {dtype: *al}",
        "5:14+3 unknown-anchor: no anchor is named 'al' | did you mean 'all'?",
    ),
    "tag": (
        INPUT + "{shape: !!python/name:os.system x}",
        "4:14+25 syntax: YAML tags ('!') are not supported | remove it; in an expression, write 'not' for '!'",
    ),
    "unknown-key": (
        INPUT + "{dtpye: float16}",
        "4:7+5 unknown-key: 'dtpye' is not a key of an input | did you mean 'dtype'?",
    ),
    "misspelt-required-key": (
        ATTR + "{typ: int}",
        "5:7+3 unknown-key: 'typ' is not a key of an attr | did you mean 'type'?",
    ),
    "repeated-key": (
        INPUT + "{rank: 1, rank: 2}",
        "4:16+4 repeated-key: the key 'rank' is repeated | the first is on line 4",
    ),
    "missing-socs": (
        "op: A\ninputs: {x: {}}\n",
        "1:1+1 missing-key: a spec needs the key 'socs' | the chips that have a kernel, such as [ascend910b]",
    ),
    "no-operands": (HEAD, "1:5+1 missing-key: the operator has no inputs and no outputs | add 'inputs' and 'outputs'"),
    "no-value": (INPUT + "\n    shape:\n", "5:5+5 wrong-type: expected an expression, found nothing"),
    "yes-is-not-true": (INPUT + "{optional: yes}", "4:17+3 wrong-type: expected true or false, found 'yes'"),
    "rank-as-list": (
        INPUT + "{rank: [1, 8]}",
        "4:13+6 wrong-type: expected a whole number or an expression, found a list"
        " | for a range, write {min: 1, max: 8}",
    ),
    "negative-rank": (
        INPUT + "{rank: -1}",
        "4:13+2 bad-value: a count cannot be negative, but this is -1 | leave the key out to set no limit",
    ),
    "min-above-max": (
        INPUT + "{rank: {min: 3, max: {ascend950: 2}}}",
        "4:19+1 empty-range: min (3) is above max (2) | no value could pass",
    ),
    "at-differs": (
        INPUT + "{rank: {default: 2, ascend950: {max: 2, at: tiling}}}",
        "4:13+45 bad-value: 'at' must be the same for every chip | write {max: {chip: n, ...}, at: [...]}",
    ),
    "no-choices": (INPUT + "{dtype: []}", "4:14+2 empty: the list of dtypes is empty | give at least one"),
    "bad-name": (
        HEAD + "inputs: {my-x: {}}",
        "3:10+4 bad-name: 'my-x' is not a valid name | use ASCII letters, digits and '_', and no digit first",
    ),
    "non-ascii-name": (
        HEAD + "inputs: {输入: {}}",
        "3:10+2 bad-name: '输入' is not a valid name | use ASCII letters, digits and '_', and no digit first",
    ),
    "name-twice": (
        OPERATOR + "let: {n: 1}",
        "6:7+1 repeated-name: 'n' is already the name of an attr, on line 4 | rename one of them",
    ),
    "keyword-name-twice": (
        HEAD + "inputs: {from: {}, from_: {}}",
        "3:20+5 repeated-name: 'from_' is already the name of an input, on line 3 | rename one of them",
    ),
    "unknown-chip": (
        "op: A\nsocs: [ascend901b]\ninputs: {x: {rank: {max: {ascend910b: 1}}}}",
        "2:8+10 unknown-chip: 'ascend901b' is not a known chip | did you mean 'ascend910b'?",
    ),
    "unlisted-chip": (
        INPUT + "{rank: {max: {ascend950|ascend310p: 4}}}",
        "4:30+10 unlisted-chip: ascend310p is not in the spec's 'socs'"
        " | add it there, or choose from ascend910b, ascend950",
    ),
    "chip-twice": (
        INPUT + "{rank: {ascend910b: 1, Ascend910B3: 2}}",
        "4:29+11 repeated-key: ascend910b is given a value twice | keep one",
    ),
    "chip-missing": (
        INPUT + "{dtype: {ascend950: int8}}",
        "4:14+17 missing-chip: no value is given for ascend910b | add one, or a 'default'",
    ),
    "when-on-input": (
        INPUT + "{when: a}",
        "4:7+4 misplaced-key: 'when' does not apply to an input"
        " | only an output has 'when'; an input that may be absent is 'optional: true'",
    ),
    "optional-output": (
        HEAD + "outputs: {y: {optional: true}}",
        "3:15+8 misplaced-key: 'optional' does not apply to an output | say when it exists: 'when: <condition>'",
    ),
    "optional-list": (
        INPUT + "{list: true, optional: true}",
        "4:19+8 misplaced-key: a tensor list cannot also be optional | let it be empty: list: {min: 0}",
    ),
    "value-flag-on-output": (
        HEAD + "outputs: {y: {flags: [value]}}",
        "3:22+7 bad-value: the flag 'value' does not apply to an output | remove it",
    ),
    "attr-without-type": (
        ATTR + "{default: 1}",
        "5:6+12 missing-key: an attr needs the key 'type' | one of int, float, bool, string, dtype, list_list_int",
    ),
    "list-int": (
        ATTR + "{type: ListInt}",
        "5:13+7 unknown-value: 'ListInt' is not a known type | write {type: int, list: true}",
    ),
    "list-of-strings": (
        ATTR + "{type: string, list: true}",
        "5:21+4 misplaced-key: 'list' does not apply to the type string | CANN has lists of int, float and bool only",
    ),
    "default-wrong-type": (
        ATTR + "{type: int, default: 1.5}",
        "5:27+3 wrong-type: expected a whole number, found '1.5'",
    ),
    "default-quoted": (
        ATTR + '{type: int, default: "1"}',
        "5:28+1 wrong-type: expected a whole number, found '1' | remove the quotes",
    ),
    "default-not-a-list": (
        ATTR + "{type: int, list: true, default: 1}",
        "5:39+1 wrong-type: expected a list of values, found '1' | write [a, b], or start each item with '- '",
    ),
    "default-past-int64": (
        ATTR + "{type: int, default: 9223372036854775808}",
        "5:27+19 out-of-range: 9223372036854775808 does not fit in int64",
    ),
    "default-past-float32": (
        ATTR + "{type: float, default: 1e39}",
        "5:29+4 out-of-range: 1e+39 does not fit in float32 | CANN stores floats in 32 bits",
    ),
    "one-of-wrong-type": (
        ATTR + "{type: string, one_of: [a, true]}",
        "5:33+4 wrong-type: expected a string, found 'true' | put it in quotes",
    ),
    "unknown-dtype": (
        ATTR + "{type: dtype, default: flaot16}",
        "5:29+7 unknown-dtype: 'flaot16' is not a known dtype | did you mean 'float16'?",
    ),
    "min-on-string": (
        ATTR + "{type: string, min: 1}",
        "5:21+3 misplaced-key: 'min' does not apply to the type string | list the legal values under 'one_of'",
    ),
    "length-of-on-float": (
        ATTR + "{type: float, length_of: x}",
        "5:20+9 misplaced-key: 'length_of' does not apply to the type float | a length is a single int",
    ),
    "unknown-format": (
        OPERATOR + "dtypes: [[int8/NCWH, int8]]",
        "6:16+4 unknown-format: 'NCWH' is not a known format | did you mean 'NCHW'?",
    ),
    "row-length": (
        OPERATOR + "dtypes: [[int8]]",
        "6:10+6 row-length: a row needs one dtype for each tensor (2), but this one has 1 | the order is x, y",
    ),
    "check-without-require": (
        OPERATOR + "checks: [{when: a}]",
        "6:10+9 missing-key: a check needs the key 'require' | the condition that must hold",
    ),
    "check-id-twice": (
        OPERATOR + "checks:\n- {id: a, require: b}\n- {id: a, require: c}",
        "8:8+1 repeated-name: 'a' is already the id of a check, on line 7 | rename one of them",
    ),
    "unknown-layer": (
        OPERATOR + "checks: [{require: a, at: [tilling]}]",
        "6:28+7 unknown-value: 'tilling' is not a known layer | did you mean 'tiling'?",
    ),
    "kind-and-formulas": (
        OPERATOR + "tiling: {kind: reduce, block_dim: 1}",
        "6:24+9 misplaced-key: 'block_dim' does not apply to a built-in tiling | tiling is either a 'kind' or formulas",
    ),
    "axis-on-elementwise": (
        OPERATOR + "tiling: {kind: elementwise, axis: 1}",
        "6:29+4 misplaced-key: 'axis' does not apply to elementwise tiling | remove it",
    ),
    "unknown-config": (
        OPERATOR + "config: {DynamicShape: true}",
        "6:10+12 unknown-key: 'DynamicShape' is neither an AI Core flag nor a key with a dot"
        " | did you mean 'DynamicShapeSupport'?",
    ),
    "config-twice": (
        OPERATOR + "config: {dynamic_format: true, DynamicFormatFlag: true}",
        "6:32+17 repeated-key: DynamicFormat is given a value twice | keep one",
    ),
    "bad-header": (
        OPERATOR + "uses: {Add: {header: <add.h>, params: []}}",
        "6:22+7 bad-name: '<add.h>' is not a valid header path"
        " | write a relative path with '/' and no <> or quotes, such as level0/add.h",
    ),
    "op-in-example": (
        OPERATOR + "examples: [{op: A}]",
        "6:13+2 misplaced-key: 'op' does not apply to an example | an example is always of its own spec's operator",
    ),
    "aclnn-prefix": (
        OPERATOR + "aclnn: {aclnnA: {params: {p: x}}}",
        "6:9+6 bad-name: an entry is named without the 'aclnn' prefix | write 'A'",
    ),
    "like-nothing": (
        PARAM + "xx",
        "9:10+2 unknown-name: 'xx' is not an input, attr or output of the operator | did you mean 'x'?",
    ),
    "rank-on-number": (
        PARAM + "{type: int, rank: 1}",
        "9:22+4 misplaced-key: 'rank' does not apply to a param that is not a tensor | remove it",
    ),
    "output-as-number": (
        PARAM + "{like: y, type: int}",
        "9:20+4 misplaced-key: a param that is like an output is a tensor that the call writes | remove this key",
    ),
    "null-number": (
        PARAM + "{type: int, optional: true}",
        "9:22+8 misplaced-key: 'optional' does not apply to the type int"
        " | only a tensor, an array or a scalar can be null",
    ),
    "wrong-ctype": (
        PARAM + "{like: n, ctype: int64_t}",
        "9:27+7 bad-ctype: 'p' cannot have the C type 'int64_t' | use aclIntArray*, with or without const",
    ),
    "inplace-output": (PARAM + "y\n    inplace: p", "10:14+1 unknown-name: 'p' is not an input tensor of this entry"),
    "entry-chip": (
        PARAM + "x\n    socs: [ascend310p]",
        "10:12+10 unlisted-chip: ascend310p is not in the spec's 'socs'"
        " | add it there, or choose from ascend910b, ascend950",
    ),
}


@pytest.mark.parametrize(("text", "expected"), MISTAKES.values(), ids=MISTAKES)
def test_mistake(text, expected):
    with pytest.raises(SpecError) as raised:
        load_spec("a.yaml", text if isinstance(text, bytes) else text.encode())
    [((path, line, column, length), id, message, hint)] = raised.value.diagnostics
    assert path == "a.yaml"
    assert f"{line}:{column}+{length} {id}: {message}" + (f" | {hint}" if hint else "") == expected


def test_every_error_of_a_file_is_reported():
    text = INPUT + "{optional: 1, rank: []}\n  2z: {numel: -1}\nattrs: {a: {type: nt}}\nlet: {x: 1}\ngenerate: [dfe]\n"
    spec, diagnostics = load_partial("a.yaml", text.encode())
    assert spec is None
    assert [(item.span.line, item.id) for item in diagnostics] == [
        (4, "wrong-type"),
        (4, "wrong-type"),
        (5, "bad-name"),
        (5, "bad-value"),
        (6, "unknown-value"),
        (7, "repeated-name"),
        (8, "unknown-value"),
    ]


def test_bad_leaves_are_dropped_and_the_rest_is_kept():
    text = INPUT + "{rank: [], shpae: [n]}\nchecks: [{require: a, when: []}, {require: b}]\nexamples: [1]\n"
    spec, diagnostics = load_partial("a.yaml", text.encode())
    assert len(diagnostics) == 4
    [x] = spec.interface.inputs
    assert (x.rank, x.shape.text) == (None, "[n]")
    assert [check.require.text for check in spec.interface.checks] == ["b"]
    assert spec.examples == ()


def test_a_bad_operand_is_not_reported_again_by_what_names_it():
    text = INPUT + "{list: []}\ndtypes: [[int8]]\naclnn: {A: {params: {p: x}}}"
    assert [item.span.line for item in load_partial("a.yaml", text.encode())[1]] == [4]
