"""Damaged specs, and what must hold of any of them: a diagnostic inside the file, or C++ that compiles."""

import json
import re
from functools import cache
from pathlib import Path

from opgen.diagnostics import SpecError
from opgen.explain import explain
from opgen.harness.cann import compile_against
from opgen.harness.project import Project
from opgen.lower.library import Library
from opgen.resources import PACKAGE
from opgen.settings import Settings
from tests.language.expressions import SIGNATURE, Writer

LIBRARY = sorted((Path(__file__).parents[2] / "op_specs").glob("*.yaml"))
_WORDS = """
    None True False index soc cores _ 0 1 -1 25 26 0.5 9223372036854775807 1e38 [] '' 'a' float16 string int4 NCHW any
    ND true len min upto ok merge promote offsets chunks range list int float cast fold max_len value dtype format rank
"""
_MARKS = [*"[](){},.:*-+/%<>='\"#?\\ \n", "//", "**", "<<", "[0]", "[::-1]", " if ", " for ", " in ", " is None", "é"]
_KEYS = """
    optional: true; list: true; list: {min: 0}; list: {size: 2}; rank: 0; rank: 30; numel: 1; format: any; format: NZ
    flags: value; flags: strided; flags: private; flags: graph_only; when: 'True'; when: 'False'; shape: []; min: 1
"""

# Where an expression can stand. Each has a place for one of the kind that the capital names.
_PLACES = [
    "let: {e: I}",
    "let: {e: G}\ntiling: {data: {f0: I}}",
    "let: {e: O}\nchecks: [{require: e.rank > 1}]",
    "let: {e: {ascend910b: L, ascend950: L}}\nchecks: [{require: len(e) > 1}]",
    "checks: [{require: B, when: B}]",
    "tiling: {data: {f0: L, f1: F, f2: B}, block_dim: I, workspace: I, variants: {one: B}}",
    "tiling: {kind: reduce, of: z, axis: L, buffers: I}",
    "tiling: {kind: concat, of: ts, axis: I}",
    "max_kernel_args: I",
]
_INPUTS = ["dtype: z", "dtype: z, shape: L", "dtype: z, list: {max: I}, rank: I", "dtype: [int8, D], numel: {max: I}"]
_OUTPUTS = ["dtype: z, shape: L", "dtype: D, shape: z", "dtype: z, shape: L, when: B", "dtype: z, shape: L, list: I"]


@cache
def _text(path):
    return path.read_text(encoding="utf-8")


def _damaged(text, random):
    pieces = re.findall(r"\w+|\s+|.", text)
    words = [at for at, piece in enumerate(pieces) if piece[0].isalnum() and pieces[at + 1 : at + 2] != [":"]]
    at, way = random.choice(words or [0]), random.random()
    if way < 0.45:
        pieces[at] = pieces[random.choice(words or [0])]
    elif way < 0.8:
        pieces[at] = random.choice(_WORDS.split())
    else:
        at = random.randrange(len(pieces))
        pieces[at : at + random.randint(0, 1)] = [random.choice(_MARKS)]
    return "".join(pieces)


def mutant(random):
    """A spec of the library with a word or a mark changed, a line dropped or borrowed, or a key added."""
    lines = _text(random.choice(LIBRARY)).partition("\nexamples:")[0].splitlines()
    for _ in range(random.choice([1, 1, 2])):
        at, way = random.randrange(1, len(lines)), random.random()
        if way < 0.6:
            lines[at] = _damaged(lines[at] or " ", random)
        elif way < 0.7:
            del lines[at]
        elif way < 0.8:
            lines.insert(at, random.choice(_text(random.choice(LIBRARY)).splitlines()))
        else:
            lines[at] = lines[at].replace("{", "{" + random.choice(re.split(r"[;\n] +", _KEYS.strip())) + ", ", 1)
    return "\n".join(lines)


def with_random_expressions(random):
    """A spec whose expressions are of any form, and now and then of the wrong type or damaged."""
    writer = Writer(random)

    def expression(found):
        kind = found[0] if random.random() < 0.9 else random.choice("IBFTDLGO")
        text = writer.write(kind, random.choice([0, 1, 1, 2]))
        return json.dumps(_damaged(text, random) if random.random() < 0.2 else text, ensure_ascii=False)

    inputs, attrs = SIGNATURE.split("attrs:")
    parts = [f"  w: {{{random.choice(_INPUTS)}}}\n", f"outputs:\n  y: {{{random.choice(_OUTPUTS)}}}\n"]
    extra, *rest = (re.sub(r"\b[IBFDLGO]\b", expression, part) for part in (*parts, random.choice(_PLACES)))
    entry = "\naclnn: {Random: {run: manual, params: {self: x, z: z, ts: ts, o: o, a: a, b: b, ints: ints, out: y}}}"
    return f"{inputs}{extra}attrs:{attrs}{''.join(rest)}{entry * (random.random() < 0.3)}"


class _AmongTheLibrary(Library):
    """One spec, given as text, whose entries may launch the library's operators."""

    def __init__(self, text):
        super().__init__([Path("fuzzed.yaml")])
        self._data = text.encode()

    def read(self, path):
        return self._data if path in self.paths else _text(path).encode()

    def candidates(self):
        return iter([*self.paths, *LIBRARY])


def generated(text):
    """The spec's code, or None if it has errors. Any other exception is a fault of opgen."""
    library = _AmongTheLibrary(text)
    try:
        [operator] = library.operators()
    except SpecError as error:
        assert error.diagnostics, text
        lines = text.split("\n")
        for span in (each.span for each in error.diagnostics if each.span.path == "fuzzed.yaml"):
            assert 1 <= span.line <= len(lines) and 1 <= span.column <= len(lines[span.line - 1]) + 1, text
        return None
    explain(operator)
    project = Project(Settings(), library.launched)
    if operator.contract.operands:
        project.add_host(operator)
    if operator.entries:
        project.add_entries(operator)
    project.units = {unit: None for unit in project.units if unit.source.startswith(f"{operator.name}.")}
    return project


def compiler_errors(project):
    """Warnings included."""
    return [failure.output for failure in compile_against(PACKAGE / "shim", project.files, list(project.units))]
