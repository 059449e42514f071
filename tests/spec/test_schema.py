import argparse
import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from opgen.cli import schema as schema_command
from opgen.spec.compose import compose
from opgen.spec.load import load_partial
from opgen.spec.scalars import plain_data
from opgen.spec.schema import json_schema

HERE = Path(__file__).parent
SPECS = [HERE / "every_key.yaml", *sorted(HERE.parents[1].glob("op_specs/**/*.yaml"))]
VALIDATOR = Draft202012Validator(json_schema())
HEAD = "op: A\nsocs: [Ascend910B3, ascend950]\noutputs: {y: {}}\n"


def schema_errors(data):
    return [error.message for error in VALIDATOR.iter_errors(plain_data(compose("a.yaml", data, pytest.fail)))]


def test_the_command_prints_a_valid_schema_with_descriptions(capsys):
    assert schema_command.run(argparse.Namespace()) == 0
    schema = json.loads(capsys.readouterr().out)
    Draft202012Validator.check_schema(schema)
    assert all(key["description"] for key in schema["properties"].values())


@pytest.mark.parametrize("path", [path for path in SPECS if path.name != "opgen.yaml"], ids=lambda path: path.stem)
def test_specs_are_valid(path):
    assert schema_errors(path.read_bytes()) == []


@pytest.mark.parametrize(
    ("text", "good"),
    [
        ("tiling: reduce", True),
        ("attrs:\nchecks:", True),
        ("config: {NEED_CHECK_SUPPORT_FLAG: true}", True),
        ("inputs: {x: {rank: {Ascend950PR | ASCEND910B: {max: 4}}}}", True),
        ("input: {}", False),
        ("inputs: {2x: {}}", False),
        ("inputs: {x: {when: a}}", False),
        ("inputs: {x: {rank: {most: 1}}}", False),
        ("inputs: {x: {rank: 1.5}}", False),
        ("inputs: {x: {dtype: []}}", False),
        ("inputs: {x: {dtype: {ascend999: int8}}}", False),
        ("inputs: {x: {optional: 1}}", False),
        ("attrs: {a: {default: 1}}", False),
        ("attrs: {a: {type: uint}}", False),
        ("checks: [{when: a}]", False),
        ("tiling: {kind: reduce, block_dim: 1}", False),
        ("config: {Dynamic: true}", False),
        ("aclnn: {A: {params: {p: y}, run: auto}}", False),
        ("uses: {Add: {header: /add.h, params: []}}", False),
    ],
)
def test_schema_and_loader_agree(text, good):
    data = (HEAD + text).encode()
    assert (not schema_errors(data), not load_partial("a.yaml", data)[1]) == (good, good)
