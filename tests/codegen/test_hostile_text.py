"""Awkward text stays text, and awkward names compile. Markdown is in tests/aclnn/test_pages.py."""

import json
from dataclasses import replace

import pytest

from opgen.codegen import Generator
from opgen.settings import Settings
from tests.language.fuzz import compiler_errors, generated
from tests.language.probe import Probe, tensor

TEXTS = [
    "say \"hi\" and 'bye'",
    "100%n %s%s%s %d %",
    "*/ int x; /* // end",
    "what??/ ??) ??' ???=",
    "C:\\new\\x41\\u0041 ends in \\",
    "two\nlines\r\n#error no\tmore",
    "形状必须一致é1 😀 \u2028 \u202eabc",
    'R"(raw)" ${HOME} @X@ ; <b>|`',
    "\x01" + "7\x7ff",
]
EVERYTHING = " ".join(TEXTS) + " \\"


def literally(text):
    return text.replace("{", "{{").replace("}", "}}")


def as_yaml(spec):
    return json.dumps(spec, ensure_ascii=False).translate({0x7F: "\\x7f", 0x2028: "\\u2028"})


TEXT_SPEC = {
    "op": "Texts",
    "summary": EVERYTHING,
    "socs": ["ascend910b"],
    "inputs": {"x": {"dtype": "float32", "doc": EVERYTHING}},
    "attrs": {
        "which": {"type": "int", "doc": EVERYTHING},
        "mode": {"type": "string", "default": EVERYTHING, "one_of": [EVERYTHING, *TEXTS]},
    },
    "checks": [
        *({"require": f"which != {i}", "message": literally(text)} for i, text in enumerate(TEXTS)),
        {"id": "shown", "require": "which != -1", "message": "{mode}"},
        {"id": "quoted", "when": "which == -2", "require": f"mode != {EVERYTHING!r}"},
    ],
    "outputs": {"y": {"dtype": "x", "shape": "x.shape", "doc": EVERYTHING}},
    "tiling": {"data": {"same": f"mode == {EVERYTHING!r}"}},
    "config": {"opFile.value": EVERYTHING},
    "aclnn": {"Texts": {"summary": EVERYTHING, "params": {"self": "x", "which": "which", "out": "y"}}},
}


@pytest.fixture(scope="module")
def texts():
    return Probe(as_yaml(TEXT_SPEC))


def in_every_layer(which):
    node = {"inputs": {"x": tensor(2)}, "attrs": {"which": which}}
    api = {"api": "aclnnTexts", "args": {"self": tensor(2), "which": which, "out": tensor(2)}}
    return [{**node, "layer": "infershape"}, {**node, "layer": "tiling"}, api]


@pytest.mark.parametrize(("which", "text"), [*enumerate(TEXTS), (-1, f"'{EVERYTHING}'")], ids=range(len(TEXTS) + 1))
def test_messages_and_defaults_come_back_intact(texts, which, text):
    for result in texts.both(in_every_layer(which)):
        assert result["message"].partition(": ")[2].rpartition(" [rule ")[0] == text


def test_a_string_in_an_expression_equals_the_same_default(texts):
    assert [result["rule"] for result in texts.both(in_every_layer(-2))] == ["quoted"] * 3
    assert texts.both(in_every_layer(99))[1]["tiling"]["data"] == {"same": 1}


def test_no_text_reaches_cmake_but_the_quoted_name_of_the_file(texts):
    def cmake(operator):
        files = Generator(Settings()).operator_files(replace(operator, generate=("def", "cmake")))
        return files[f"{operator.folder}/CMakeLists.txt"]

    plain = Probe("{op: Texts, socs: ascend910b, outputs: {y: {dtype: int8, shape: []}}}").operator
    assert cmake(texts.operator) == cmake(plain)
    assert r'"op_host/文 a\;\${X}#)_def.cpp"' in cmake(replace(plain, folder="文 a;${X}#)"))


_NAMES = """
    class context executor OK i8 errno index from min axis status data plan N n new this NULL EOF stdin linux unix
    assert int op ge gert std opgen facts attrs self out workspace workspaceSize stream result shape Shape Int List
    Text tiling DT_FLOAT a_b aB AB a__b _Upper x_ l0op i j item value key launch platform chip size_t INT64_MAX
    nullptr ret uniqueExecutor Names lambda None_ major
"""
NAMES = _NAMES.split()


def spelled(name):
    return f"{name}_" if name in ("class", "from", "assert", "lambda") else name


def total(names, suffix=""):
    return "sum([" + ", ".join(spelled(name) + suffix for name in names) + "])"


def names_spec(names):
    """Deals the names out among the roles; each takes part in the output's one dim."""
    inputs, attrs, lets, dims, outputs = (names[start::5] for start in range(5))
    dims = [spelled(name) for name in dims if name != "index"]  # in a pattern, that is a member's position
    loops = ", ".join(f"sum({spelled(name)} for {spelled(name)} in [x0.rank])" for name in names[::3])
    shape = f"[{total(inputs, '.rank')} + {total(attrs)} + {total(lets)} + {total(dims)} + sum([{loops}])]"
    return {
        "op": "Names",
        "socs": ["ascend910b"],
        "inputs": {"x0": {"dtype": "float32", "shape": dims}, **{name: {"dtype": "x0"} for name in inputs}},
        "attrs": {name: {"type": "int", "default": 1, "min": 0} for name in attrs},
        "let": dict.fromkeys(lets, "x0.rank"),
        "outputs": {"y0": {"dtype": "x0", "shape": shape}, **{name: {"dtype": "x0", "shape": []} for name in outputs}},
        "tiling": {"data": {"f0": "y0.numel"}, "variants": dict.fromkeys(["class", "OK", "errno", "NULL"], "True")},
        "aclnn": {"Names": {"params": {name: name for name in ["x0", *inputs, *attrs, "y0", *outputs]}}},
    }


def check_names(names):
    spec = names_spec(names)
    rank = len(spec["inputs"]["x0"]["shape"])
    inputs = {name: tensor(3) for name in spec["inputs"]} | {"x0": tensor(*[1] * rank)}
    dim = len(inputs) - 1 + len(spec["attrs"]) + rank * (len(spec["let"]) + 1 + len(names[::3]))
    outputs = {name: tensor() for name in spec["outputs"]} | {"y0": tensor(dim)}
    api = {"api": "aclnnNames", "args": inputs | dict.fromkeys(spec["attrs"], 1) | outputs}
    inferred, tiled, called = Probe(as_yaml(spec)).both(
        [{"inputs": inputs}, {"layer": "tiling", "inputs": inputs}, api]
    )
    assert inferred["shapes"]["y0"] == [dim]
    assert (tiled["tiling"]["variant"], tiled["tiling"]["data"]) == ("class", {"f0": dim})
    assert called["status"] == 0


def test_names_that_cpp_or_cann_use_compile():
    assert compiler_errors(generated(as_yaml(names_spec(NAMES)))) == []


@pytest.mark.slow
@pytest.mark.parametrize("turn", range(5))
def test_each_name_works_in_each_role(turn):
    check_names(NAMES[turn:] + NAMES[:turn])
