"""What the templates of the definition and of the prototype are given."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from opgen.codegen import cpp
from opgen.expr.nodes import is_call
from opgen.expr.types import BOOL, DTYPE, FORMAT
from opgen.ir.lets import walk_through
from opgen.ir.operands import Operand
from opgen.ir.operator import Contract, Operator, Row
from opgen.spec.kernel import DEFAULT_CONFIG, UNSET

_ATTR_TYPES = {"dtype": "Int", "int_list": "ListInt", "float_list": "ListFloat", "bool_list": "ListBool"}
_VECTORS = {
    "int_list": "std::vector<int64_t>",
    "float_list": "std::vector<float>",
    "bool_list": "std::vector<bool>",
    "list_list_int": "std::vector<std::vector<int64_t>>",
}
_FLAG_CALLS = {"strided": "IgnoreContiguous()", "scalar": "Scalar()", "scalar_list": "ScalarList()"}


class Param(NamedTuple):
    role: str  # Input or Output
    name: str
    calls: list[str]


class Table(NamedTuple):
    constants: list[str]
    params: list[Param]


def attr_type(attr: Operand) -> str:
    return _ATTR_TYPES.get(attr.kind) or cpp.pascal_case(attr.kind)


def attr_default(attr: Operand) -> str:
    """The default, typed so that it picks the right overload."""
    value = cpp.literal(attr.default, attr.ref.type)
    if attr.kind in ("int", "dtype"):
        return f"static_cast<int64_t>({value})" if attr.kind == "dtype" or "private" in attr.flags else value
    return _VECTORS.get(attr.kind, "") + value


def computed_by_kernel(contract: Contract) -> list[Operand]:
    """The outputs with a dim that only the kernel knows."""
    return [
        result.output
        for result in contract.results
        if result.shape and any(is_call(node, "upto") for node in walk_through(result.shape, contract.lets))
    ]


def definition(operator: Operator) -> dict[str, Any]:
    contract = operator.contract
    groups: dict[tuple[Any, ...], list[str]] = {}
    for soc in contract.socs:
        groups.setdefault((operator.rows[soc], tuple(operator.config.get(soc, {}).items())), []).append(soc)
    common = operator.rows[contract.socs[0]]
    names = cpp.Identifiers(["name", "config"])
    table = _table(contract, common, names)
    configs = []
    for (rows, config), socs in groups.items():
        with names.block():
            own = Table([], []) if rows == common else _table(contract, rows, names)
        calls = _config_calls(dict(config))
        configs.append({"socs": socs, "is_default": not (config or own.params), "calls": calls, "table": own})
    attrs = [
        {
            "name": attr.name,
            "required": attr.default is None,
            "type": attr_type(attr),
            "default": "" if attr.default is None else attr_default(attr),
        }
        for attr in contract.attrs
        if not {"graph_only", "private"} & set(attr.flags)
    ]
    return {"table": table, "attrs": attrs, "configs": configs}


def _config_calls(config: Mapping[str, bool | str]) -> list[str]:
    return [
        f"ExtendCfgInfo({cpp.string(key)}, {cpp.string(str(value))})"
        if "." in key
        else f"{key}Flag({cpp.literal(value, BOOL)})"
        for key, value in {**DEFAULT_CONFIG, **config}.items()
        if "." in key or value != UNSET
    ]


def _table(contract: Contract, rows: Sequence[Row], names: cpp.Identifiers) -> Table:
    """Columns are named once each, since operands often share them."""
    constants: dict[tuple[str, ...], str] = {}
    lines, params = [], []
    decided_by_kernel = computed_by_kernel(contract)
    for position, operand in enumerate((*contract.inputs, *contract.outputs)):
        columns = []
        for fact, (type, element, noun) in enumerate(
            ((DTYPE, "ge::DataType", "dtypes"), (FORMAT, "ge::Format", "formats"))
        ):
            cells = tuple(cpp.literal(row[position][fact], type) for row in rows)
            if cells not in constants:
                constants[cells] = names.fresh(f"{operand.name} {noun}")
                uniform = len(cells) > 1 and len(set(cells)) == 1
                value = f"({len(cells)}, {cells[0]})" if uniform else " = {" + ", ".join(cells) + "}"
                lines.append(f"const std::vector<{element}> {constants[cells]}{value};")
            columns.append(constants[cells])
        calls = [f"ParamType({_param_type(operand)})", f"DataType({columns[0]})"]
        calls += [f"Format({columns[1]})", f"UnknownShapeFormat({columns[1]})"]
        if operand.role == "input":
            flagged = [call for flag, call in _FLAG_CALLS.items() if flag in operand.flags]
            depend = "ValueDepend(REQUIRED)" if "constant" in operand.flags else "ValueDepend(OPTIONAL)"
            calls += [depend, *flagged] if operand.value_dependent else flagged or ["AutoContiguous()"]
        elif "strided" in operand.flags:
            calls.append(_FLAG_CALLS["strided"])
        calls += ["OutputShapeDependOnCompute()"] * (operand in decided_by_kernel)
        params.append(Param(operand.role.capitalize(), operand.name, calls))
    return Table(lines, params)


def _param_type(operand: Operand) -> str:
    return "DYNAMIC" if operand.is_list else "OPTIONAL" if operand.optional else "REQUIRED"


def prototype(operator: Operator) -> dict[str, Any]:
    contract = operator.contract
    rows = [row for each in operator.rows.values() for row in each]
    calls = []
    for position, operand in enumerate((*contract.inputs, *contract.outputs)):
        dtypes = ", ".join(dict.fromkeys(cpp.literal(row[position][0], DTYPE).removeprefix("ge::") for row in rows))
        types = f"TensorType({{{dtypes}}})" if rows else "TensorType::ALL()"
        kind = "DYNAMIC_" if operand.is_list else "OPTIONAL_" if operand.optional and operand.role == "input" else ""
        calls.append(f"{kind}{operand.role.upper()}({operand.name}, {types})")
    for attr in contract.attrs:
        if attr.default is None:
            calls.append(f"REQUIRED_ATTR({attr.name}, {attr_type(attr)})")
        elif "private" not in attr.flags:
            calls.append(f"ATTR({attr.name}, {attr_type(attr)}, {attr_default(attr)})")
    docs = [f"{each.name}: {each.doc}" for each in contract.operands if each.doc]
    return {"calls": calls, "docs": [operator.summary, *docs] if operator.summary else docs}
