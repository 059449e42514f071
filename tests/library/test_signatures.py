"""The library has the vendor's ABI. The vendor's signatures are kept beside the project, not in it."""

import json
from pathlib import Path

import pytest

from opgen.cann.dtypes import DTYPES

FILE = Path(__file__).parents[3] / "shared" / "conformance" / "signatures.jsonl"
SIGNATURES = [json.loads(line) for line in FILE.read_text().splitlines()] if FILE.exists() else []
# The definition stores a dtype as an int, and spells its lists the other way round.
ATTR_TYPES = {"dtype": "int", "int_list": "list_int", "float_list": "list_float", "bool_list": "list_bool"}

pytestmark = pytest.mark.skipif(not SIGNATURES, reason="the vendor's signatures are not beside the project")


@pytest.fixture(params=SIGNATURES, ids=lambda signature: signature["op"])
def signature(request):
    return request.param


@pytest.fixture
def operator(signature, reference):
    return reference.nodes[signature["op"]].operator


def as_tensor(operand):
    kind = "list" if operand.is_list else "optional" if operand.optional and operand.role == "input" else "required"
    return {"name": operand.name, "kind": kind, "value_depend": operand.value_dependent and operand.role == "input"}


def as_attr(operand):
    default = list(operand.default) if isinstance(operand.default, tuple) else operand.default
    if default is not None and operand.kind == "dtype":
        default = DTYPES[default].code
    kind = ATTR_TYPES.get(operand.kind, operand.kind)
    return {"name": operand.name, "type": kind, "required": default is None, "default": default}


def test_operands(signature, operator):
    assert [as_tensor(each) for each in operator.contract.inputs] == signature["inputs"]
    assert [as_tensor(each) for each in operator.contract.outputs] == signature["outputs"]


def test_attrs(signature, operator):
    defined = [each for each in operator.contract.attrs if not {"graph_only", "private"} & set(each.flags)]
    # A definition may give a required attr a default, which no caller can use.
    wanted = [attr | {"default": None} if attr["required"] else attr for attr in signature["attrs"]]
    assert [as_attr(each) for each in defined] == wanted


def test_apis(signature, operator):
    assert set(signature["apis"]) <= {entry.name for entry in operator.entries}


def test_dtype_rows(signature, operator):
    if not signature["dtype_rows"]:
        pytest.skip("the vendor's definition is not public")
    rows = {tuple(dtype for dtype, _ in row) for soc in signature["socs"] for row in operator.rows[soc]}
    assert rows == set(map(tuple, signature["dtype_rows"]))
