"""docs/language.md names all that the language has, and its examples are true."""

import json
import re
import shlex
from pathlib import Path

import pytest

from opgen.cann.chips import CHIPS
from opgen.cases import file, values
from opgen.cases.expect import mismatches
from opgen.cli import main
from opgen.expr import check, parse, types
from opgen.expr.calls import builtin_names
from opgen.expr.nodes import ACCESSORS
from opgen.lower import choices, formula_tiling, operator, rows, scope
from opgen.spec import limits
from opgen.spec.schema import json_schema
from tests.language.probe import Probe, tensor

PAGE = (Path(__file__).parents[2] / "docs" / "language.md").read_text(encoding="utf-8")
SPECS = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)


def table_rows(heading):
    section = PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| ")]


BUILTINS = [[cell.strip("`") for cell in row] for row in table_rows("Builtins")[1:]]
# With `which` as the row, a check logs the value of that row's example.
TABLE_SPEC = {
    "op": "Table",
    "socs": ["ascend910b"],
    "inputs": {"x": {"dtype": "float16"}, "xs": {"list": True, "dtype": "x"}},
    "attrs": {"which": {"type": "int"}},
    "checks": [{"require": f"which != {i}", "message": f"{{{row[2]}}}"} for i, row in enumerate(BUILTINS)],
}


@pytest.fixture(scope="module")
def probe():
    return Probe(json.dumps(TABLE_SPEC), *SPECS)


@pytest.fixture(params=["reference", pytest.param("both", marks=pytest.mark.slow)])
def run(request, probe):
    return probe.both if request.param == "both" else lambda cases: [probe.evaluate(**case) for case in cases]


def test_the_examples_of_each_spec(probe, run):
    for spec in probe.operators[1:]:
        cases = [{"op": spec.name, **example.case} for example in spec.examples]
        assert len(cases) > 1
        for case, result in zip(cases, run(cases), strict=True):
            expect = case["expect"]
            assert mismatches(expect, result) == [], case
            assert result.get("shapes", {}).items() >= expect.get("shapes", {}).items()  # and no sharper


def test_the_example_of_each_builtin(run):
    inputs = {"x": tensor(2, 3, 4, dtype="float16"), "xs": [tensor(2, 3, dtype="float16")] * 2}
    results = run([{"inputs": inputs, "attrs": {"which": which}} for which in range(len(BUILTINS))])
    logged = [re.fullmatch(r"Table: (.*) \[rule .*", result["message"])[1] for result in results]
    assert logged == [row[3] for row in BUILTINS]


@pytest.mark.parametrize(("command", "output"), re.findall(r"```console\n\$ opgen (.*?)\n(.*?)```", PAGE, re.DOTALL))
def test_a_command_prints_what_is_shown(command, output, tmp_path, monkeypatch, capsys):
    (tmp_path / "row_scale.yaml").write_text(SPECS[0])
    (tmp_path / "misspelt.yaml").write_text(SPECS[0].replace("gain: {dtype: x,", "gain: {dtype: xx,"))
    monkeypatch.chdir(tmp_path)
    main(shlex.split(command))
    assert "".join(capsys.readouterr()) == output


def test_the_table_has_every_builtin_and_no_other():
    assert {name for row in BUILTINS for name in re.findall(r"(\w+)\(", row[0])} == set(builtin_names())


def keys_and_words(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        yield from (word for word in schema.get("enum", ()) if isinstance(word, str))
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from keys_and_words(part)


def test_every_key_and_word_is_named():
    accessors = (f".{name}" for name in ACCESSORS)
    names = {*keys_and_words(json_schema()), *accessors, *CHIPS, *formula_tiling.PLATFORM_NAMES}
    assert len(names) > 100
    assert sorted(name for name in names if f"`{name}`" not in PAGE) == []


def test_the_limits_are_those_of_the_code():
    stated = [int(row[1].replace(",", "")) for row in table_rows("Limits") if row[1] != "At most"]
    assert stated == [
        *(limits.MAX_FILE_BYTES, limits.MAX_DEPTH, limits.MAX_VALUES, limits.MAX_ERRORS, limits.MAX_NAME_LENGTH),
        *(limits.MAX_OPERANDS, operator.MAX_DEPENDENT_INPUTS, limits.MAX_ITEMS, limits.MAX_ROWS),
        *(
            rows.MAX_DECIDING_OPTIONALS,
            choices.MAX_FOLLOWED_TIES,
            formula_tiling.MAX_VARIANTS,
            parse.MAX_LENGTH,
            parse.MAX_DEPTH,
            check.MAX_CLAUSES,
        ),
        *(scope.MAX_PARTS, scope.MAX_NESTING, scope.MAX_LET_DEPTH),
        *(types.MAX_RANK, values.MAX_VALUES, values.MAX_TENSORS, file.MAX_BYTES),
    ]
