import pickle
import random
import re
from pathlib import Path

import pytest

from opgen.diagnostics import Span
from opgen.spec.load import load_partial, load_spec
from opgen.spec.model import Attr, Limits, Tensor
from opgen.spec.source import Source

TEXT = Path(__file__).with_name("every_key.yaml").read_text(encoding="utf-8")
SPEC = load_spec("a.yaml", TEXT.encode())
CHIPS = ("ascend950", "ascend910b", "ascend310p")
HEAD = "op: A\nsocs: ascend950\n"


def source(text):
    return Source(text, Span("", 1, 1))


def load(text):
    return load_spec("a.yaml", text.encode())


def test_per_chip_values_are_expanded_in_the_order_of_socs():
    x, members, _ = SPEC.interface.inputs
    assert [(chip, [choice.text for choice in choices]) for chip, choices in x.dtype.items()] == [
        ("ascend950", ["bfloat16"]),
        ("ascend910b", ["bfloat16"]),
        ("ascend310p", ["float16", "float32"]),
    ]
    highs = {"ascend950": source("8"), "ascend910b": source("4")}
    assert x.rank == Limits(dict.fromkeys(CHIPS, source("1")), highs, at=("tiling", "aclnn"))
    assert members.numel == Limits(max={"ascend950": source("9")}, exact=dict.fromkeys(CHIPS[1:], source("1")))
    assert members.list == Limits()
    assert SPEC.max_kernel_args == {"ascend910b": source("64")}


def test_yaml_values_become_expressions():
    assert SPEC.interface.inputs[0].shape.text == "[*batch, 1, [2, 3], True]"
    wide, total = SPEC.interface.lets
    assert [value.text for value in wide.value.values()] == ["True", "False", "False"]
    assert total.value["ascend950"].text == "sum(d\n    for d in x.shape)"


def test_attr_values_are_typed_and_canonical():
    attrs = {attr.name: attr for attr in SPEC.interface.attrs}
    assert [attr.default for attr in attrs.values()] == [1e-6, (0, 16), "no", "float16", ((1,), ()), None]
    assert attrs["to"].one_of["ascend310p"] == ("bfloat16", "float16")
    assert attrs["mode"].one_of["ascend950"] == ("no", "1")


def test_kernel_keys():
    [row] = SPEC.interface.rows["ascend950"]
    assert row.cells == (("float16", "FRACTAL_NZ"), ("int8", None), ("float16", None), ("float32", None))
    assert SPEC.config["ascend950"] == {"PrecisionReduce": True, "softsync.flag": "true"}
    assert SPEC.config["ascend310p"] == {"DynamicFormat": False, "opFile.value": "every_key"}
    assert SPEC.tiling.block_dim["ascend950"].text == "cores"
    assert SPEC.generate == ("def", "tiling")
    assert SPEC.examples[0].case["inputs"] == {"x": {"shape": [2, -1]}, "on": None}
    assert SPEC.examples[0].case["attrs"] == {"eps": 0.001, "mode": "no"}


def test_params_hold_only_what_was_written():
    entry, by_hand = SPEC.entries
    params = {param.name: param for param in entry.params}
    assert [(type(param.own), set(param.given), param.out) for param in entry.params] == [
        (Tensor, set(), False),
        (Tensor, {"rank"}, False),
        (Attr, {"type", "list", "optional"}, False),
        (Attr, {"one_of"}, False),
        (Attr, {"type", "dtype"}, False),
        (Attr, {"type"}, False),
        (Tensor, {"optional"}, True),
        (Tensor, {"when"}, True),
    ]
    assert (params["pads"].own.type, params["pads"].own.list) == ("int", Limits())
    assert (params["others"].ctype.text, entry.inplace.ctype.text) == ("const aclTensorList*", "aclTensor*")
    assert entry.socs == tuple(params["alpha"].own.dtype) == CHIPS[:2]
    assert params["others"].own.rank.max == {"ascend950": source("3")}
    assert (by_hand.manual, by_hand.run, by_hand.socs, by_hand.inplace.param.text) == (True, (), CHIPS, "self")


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(TEXT.replace("\n", "\r\n").encode(), id="crlf"),
        pytest.param(TEXT.encode("utf-8-sig"), id="bom"),
        pytest.param(("\ufeff" + TEXT.replace("\n", "\r\n")).encode("utf-16-le"), id="utf-16"),
        pytest.param(("\ufeff" + TEXT).encode("utf-16-be"), id="utf-16-be"),
        pytest.param(TEXT.replace("inputs:\n", "# 输入：张量，列表\ninputs:  # （必选）\n").encode(), id="chinese"),
        pytest.param(f"---\n{TEXT}---\n".encode(), id="document-marks"),
        pytest.param(
            TEXT.replace("ascend910b", "Ascend910B3").replace("ascend950", "Ascend950PR").encode(), id="chips"
        ),
        pytest.param(TEXT.replace("b|a", "b | a").replace("fp16", "ACL_FLOAT16").encode(), id="spellings"),
        pytest.param(TEXT.replace('"?"', "?").encode(), id="bare-question-mark"),
    ],
)
def test_a_file_as_people_save_it_is_the_same_spec(data):
    assert load_spec("a.yaml", data) == SPEC


def test_anchors_and_merge_keys():
    merged = "inputs:\n  a: &a {rank: 1, numel: 2}\n  b: {numel: 3, <<: *a}\n  c: {<<: [{rank: 4}, *a], numel: 5}\n"
    plain = "inputs:\n  a: {rank: 1, numel: 2}\n  b: {rank: 1, numel: 3}\n  c: {rank: 4, numel: 5}\n"
    assert load(HEAD + merged) == load(HEAD + plain)


def test_a_bare_question_mark_leaves_other_text_alone():
    [y] = load(HEAD + "outputs:\n  y:\n    doc: 'shape: ? '\n    shape: ?  # fill in\n").interface.outputs
    assert (y.doc, y.shape.text, y.shape.span) == ("shape: ?", "?", Span("a.yaml", 6, 12))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "written",
    [
        "a + HERE + b",
        "&anchor a + HERE",
        '"  a + HERE "',
        '&anchor "a + HERE"',
        '"\\"中\\" + \\x61\\t\\u0020\\\\ + HERE"',
        "'''中'' + HERE'",
        '"a + \\\n      b + HERE"',
        "a +\n\n      b + HERE\n      + c",
        ">-  # HERE is below\n      a +\n        HERE\n\n",
        "&anchor\n      |\n      a\n      + HERE",
        '[1, true, ["\\x61", a + HERE]]',
        "\n      - 0x10\n      - >-\n        a +\n        HERE",
    ],
)
def test_locate_finds_a_word_in_the_file(written, encoding):
    text = f"{HEAD}inputs:\n  x:\n    shape: {written}"
    spec = load_spec("a.yaml", text.replace("\n", "\r\n").encode(encoding))
    shape = pickle.loads(pickle.dumps(spec)).interface.inputs[0].shape
    lines = text[: text.rindex("HERE")].split("\n")
    start = shape.text.index("HERE")
    assert shape.locate(start, start + 4) == Span("a.yaml", len(lines), len(lines[-1]) + 1, 4)


def test_a_range_over_several_lines_is_located_on_its_first():
    total = SPEC.interface.lets[1].value["ascend950"]
    line = TEXT.splitlines().index("    sum(d") + 1
    assert total.locate(0, len(total.text)) == Span("a.yaml", line, 5, 5)
    assert total.locate(len(total.text), len(total.text) + 1) == Span("a.yaml", line + 1, 26, 1)


def mutate(text, chance):
    pieces = re.findall(r"\w+|\s+|.", text)
    oddities = [*"[]{}:,-?*&!|>'\"#\t\n\\：，\0\x85", "null", "~", "[]", "{}", "<<", "*floats", "1e999", "-1", '""']
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(pieces))
        if chance.random() < 0.7:  # a word for a word mostly leaves the YAML valid, and so reaches the decoder
            at = chance.choice([index for index, piece in enumerate(pieces) if piece[:1].isalnum()])
            pieces[at] = chance.choice([*oddities[-9:], *(p for p in chance.sample(pieces, 40) if p[:1].isalnum())])
        else:
            pieces[at : at + chance.randint(0, 3)] = [chance.choice(oddities)]
    return "".join(pieces)


def test_any_mutation_gives_a_spec_or_errors_inside_the_file():
    chance = random.Random(1)
    outcomes = set()
    for _ in range(600):
        text = mutate(TEXT, chance)
        spec, diagnostics = load_partial("a.yaml", text.encode())
        assert spec or diagnostics, text
        lines = re.split("[\n\x85]", text)
        for (_, line, column, _), *_ in diagnostics:
            assert 1 <= line <= len(lines) and 1 <= column <= len(lines[line - 1]) + 1, text
        outcomes.add((bool(spec), bool(diagnostics)))
    assert len(outcomes) == 3
