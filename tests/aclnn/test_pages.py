"""An entry's Markdown page, read with a CommonMark parser."""

import difflib
import json
from functools import partial
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt

from opgen.cases.sample import sample_case
from opgen.codegen import Generator
from opgen.settings import Settings
from tests.aclnn.library import SPECS, engines, engines_of

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def files_of(built, name, language="en"):
    generator = Generator(Settings(language=language), partial(sample_case, launched=built.library.launched))
    return generator.operator_files(built.entries[name][0])


def page_of(built, name, language="en"):
    return next(text for path, text in files_of(built, name, language).items() if path.endswith(f"/{name}.md"))


def texts(page, inside=None):
    """What a reader sees of each paragraph, heading or cell, or only of those that the tag `inside` opens."""
    tokens = PARSER.parse(page)
    return [
        "".join(
            "\n" if each.content == "<br>" and each.type == "html_inline" else each.content for each in token.children
        )
        for opening, token in pairwise(tokens)
        if token.type == "inline" and inside in (None, opening.tag)
    ]


def markup(page):
    tokens = PARSER.parse(page)
    return [each.type for token in tokens for each in (token, *(token.children or ())) if each.type != "text"]


@pytest.mark.parametrize(
    ("language", "headings", "direction", "length"),
    [
        (
            "en",
            "Chips,Prototypes,Parameters,Constraints,Return codes,Example",
            "input",
            "the length of splitSize is at least 1",
        ),
        ("zh", "产品支持情况,函数原型,参数说明,约束说明,返回值,调用示例", "输入", "splitSize 的长度至少为 1"),
    ],
)
def test_a_page_states_the_entry(language, headings, direction, length):
    page = page_of(engines(), "aclnnSplitWithSize", language)
    assert texts(page, "h2") == headings.split(",")
    name, ctype, shown, _, dtypes, formats, ranks = texts(page, "td")[:7]
    assert (name, ctype, shown, formats, ranks) == ("self", "const aclTensor*", direction, "ND", "1–8")
    assert ["uint64" in line for line in dtypes.split("\n")] == [
        line.startswith("ascend950:") for line in dtypes.split("\n")
    ]
    assert "ascend950:" in dtypes
    assert {"161001", "161002"} <= set(texts(page, "td"))
    assert any(length in each for each in texts(page, "p"))
    assert "sum(splitSize) == total" in page
    assert "total = self.shape[d]" in page
    assert "`replace(s, a, n)`" in page
    assert "(../examples/test_aclnn_split_with_size.cpp)" in page


@pytest.mark.parametrize("name", ["aclnnCat", "aclnnInplaceAdd", "aclnnSplitTensor"])
def test_both_languages_have_the_same_structure_and_every_check(name):
    english, chinese = (page_of(engines(), name, language) for language in ("en", "zh"))
    blocks = [[each.type for each in PARSER.parse(page)] for page in (english, chinese)]
    assert blocks[0] == blocks[1]
    for rule in engines().entries[name][1].contract.rules:
        if "." not in rule.id and rule.id != "socs":
            assert f"- `{rule.id}`" in english
            assert f"- `{rule.id}`" in chinese


def test_the_prototype_on_the_page_is_the_headers():
    files = files_of(engines(), "aclnnInplaceAdd")
    (fence,) = (each for each in PARSER.parse(files["add/docs/aclnnInplaceAdd.md"]) if each.type == "fence")
    header = "".join(files["add/op_api/aclnn_inplace_add.h"].split())
    declarations = "".join(fence.content.split()).split(";")[:-1]
    assert [each in header for each in declarations] == [True, True]


def spec_saying(text):
    rank = f"1 if mode == {text!r} else 2"
    message = text.replace("{", "{{").replace("}", "}}") + " {mode}{mode}"
    params = {"self": {"dtype": "float32", "doc": text, "rank": rank}, "mode": {"type": "string"}}
    entry = {"summary": text, "params": params, "checks": [{"require": f"mode != {text!r}", "message": message}]}
    return json.dumps({"op": "Probe", "socs": ["ascend910b"], "aclnn": {"Probe": entry | {"run": "manual"}}})


HOSTILE = [
    "<script>alert(1)</script> <!-- &amp; -->",
    "a | b \\| c \\",
    "`x` ``y`` ```",
    "**bold** _it_ ~~gone~~ $x$",
    "[link](page.md) ![image](a.png) [^1]",
    "# heading",
    "- item",
    "1. item",
    "12) item",
    "> quote",
    "---",
    "line\n\n## next\n```\n| a |\n|---|",
    "{{ 7 * 7 }} {% raw %} {formula} {0}",
    "中文 é \u202e",
]


@pytest.fixture(scope="module")
def harmless(tmp_path_factory):
    probe = engines_of(tmp_path_factory.mktemp("harmless"), spec_saying("word"))
    return {language: markup(page_of(probe, "aclnnProbe", language)) for language in ("en", "zh")}


@pytest.mark.parametrize(("text", "language"), [*zip(HOSTILE, ["en", "zh"] * 7, strict=True)])
def test_text_from_a_spec_stays_text(tmp_path, harmless, text, language):
    page = page_of(engines_of(tmp_path, spec_saying(text)), "aclnnProbe", language)
    assert markup(page) == harmless[language]
    shown = " ".join(text.replace("\u202e", "").split())
    summary, *paragraphs = texts(page, "p")
    cells = texts(page, "td")
    assert summary == cells[3] == shown
    assert cells[6] == f"1 if mode == {text!r} else 2"
    assert any(f"mode != {text!r}" in each and shown in each for each in paragraphs)


def test_an_edit_of_one_limit_changes_only_what_states_it(tmp_path):
    spec = (SPECS / "concat_d.yaml").read_text(encoding="utf-8")
    edited = spec.replace("        rank: {min: 1, max: 8}", "        rank: {min: 1, max: 6}")
    before, after = (files_of(engines_of(tmp_path, text), "aclnnCat") for text in (spec, edited))
    changed = {path for path in before if before[path] != after[path]}
    assert changed == {"probe/op_api/aclnn_cat.cpp", "probe/docs/aclnnCat.md"}
    for path in changed:
        lines = difflib.unified_diff(before[path].splitlines(), after[path].splitlines(), n=0)
        (added,) = (line for line in lines if line.startswith("+") and not line.startswith("+++"))
        assert "tensors.rank.max" in added or "1–6" in added


def test_a_page_states_patterns_as_written(tmp_path):
    text = """
op: Probe
socs: [ascend910b]
inputs: {a: {dtype: float32, shape: [M, K]}, b: {dtype: a, shape: ["*_", K, wide]}}
attrs: {n: {type: int}, keep: {type: bool}}
let: {wide: "2 * n"}
outputs: {y: {dtype: a, shape: [M]}, z: {when: keep, dtype: a, shape: [K]}}
aclnn: {Probe: {params: {self: a, other: b, n: n, keep: keep, out: y, kept: z}}}
"""
    page = page_of(engines_of(tmp_path, text), "aclnnProbe")
    lines = texts(page, "p")
    start = lines.index("self has the shape [M, K]")
    assert lines[start : start + 7] == [
        "self has the shape [M, K]",
        "other has the shape [*_, K, wide]",
        "kept.present: kept is not None when keep",
        "out.shape.given: out has the shape [M]",
        "kept.shape.given: kept has the shape [K] when keep",
        "where:",
        "wide = 2 * n",
    ]
    assert texts(page, "td")[6] == "2"
    assert "One of self, other, out, workspaceSize, executor is a null pointer." in texts(page, "td")
