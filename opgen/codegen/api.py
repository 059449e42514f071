"""What the templates of the l0 function and of an aclnn entry are given."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from opgen.codegen import cpp
from opgen.codegen.definition import attr_default
from opgen.codegen.statements import API, StatementEmitter
from opgen.expr.nodes import SOC
from opgen.expr.types import DTYPE
from opgen.ir import programs
from opgen.ir.operands import C_TYPES, Operand
from opgen.ir.operator import Contract, Entry, Operator, Param
from opgen.ir.statements import Program, Store, flatten, read_by

# The locals of the templates' own functions.
_TAKEN = (
    "workspace",
    "workspaceSize",
    "executor",
    "stream",
    "uniqueExecutor",
    "status",
    "nothingToWrite",
    "outputs",
    "queue",
)
_ARRAY_ALLOCATORS = {"int_list": "AllocIntArray", "float_list": "AllocFloatArray"}


class CParam(NamedTuple):
    type: str
    name: str
    operand: Operand

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


class Helper(NamedTuple):
    """A function that is given the parameters which its statements read."""

    params: list[str]
    arguments: list[str]
    body: str


def c_params(params: Sequence[Param]) -> list[CParam]:
    names = cpp.Identifiers(_TAKEN)
    return [CParam(param.ctype, names.fresh(param.operand.name), param.operand) for param in params]


def _helper(
    contract: Contract, params: Sequence[CParam], program: Program, *, launches: bool = False, every_param: bool = False
) -> Helper:
    emitter = StatementEmitter(contract.name, API, _TAKEN)
    needed = read_by(program)
    stored = {each.output.ref: each.output.name for each in flatten(program) if isinstance(each, Store)}
    passed = [each for each in params if every_param or each.operand.ref in needed or each.operand.ref in stored]
    raw = {each.operand.ref: emitter.names.fresh(f"{each.name} arg") for each in passed}
    emitter.targets = {name: raw[ref] for ref, name in stored.items()}
    for operand in (each.operand for each in passed if each.operand.ref in needed):
        contiguous = launches and operand.role == "input" and "strided" not in operand.flags
        emitter.read(operand.ref, f"{'queue.Contiguous' if contiguous else 'Argument'}({raw[operand.ref]})")
    if SOC in needed:
        emitter.read(SOC, "CurrentSoc()")
    emitter.lines.append("")
    emitter.emit(program)
    used = needed | stored.keys()
    declared = [f"{each.type} {raw[each.operand.ref]}" if each.operand.ref in used else each.type for each in passed]
    return Helper(declared, [each.name for each in passed], emitter.body())


def l0_function(operator: Operator) -> dict[str, Any]:
    contract = operator.contract
    params = c_params([Param(each, C_TYPES[each.kind]) for each in operator.l0_params])
    names = {each.operand.ref: each.name for each in params}
    locals_ = cpp.Identifiers([*_TAKEN, *names.values()])
    private = [attr for attr in contract.attrs if "private" in attr.flags]
    constants = []
    for attr in private:
        names[attr.ref] = locals_.fresh(attr.name)
        value = cpp.literal(attr.default, DTYPE) if attr.kind == "dtype" else attr_default(attr)
        if attr.kind in _ARRAY_ALLOCATORS:
            value = f"executor->{_ARRAY_ALLOCATORS[attr.kind]}({value}.data(), {len(attr.default)})"
        constants.append(f"const auto {names[attr.ref]} = {value};")
    allocate = _helper(
        contract, [*params, *(CParam(C_TYPES[a.kind], names[a.ref], a) for a in private)], programs.allocate(contract)
    )

    inputs = {each.name: names[each.ref] for each in contract.inputs}
    made = {each: locals_.fresh(each.name) for each in contract.outputs if not each.in_place}
    outputs = [made.get(each) or inputs[each.name] for each in contract.outputs]
    attrs = [
        f"static_cast<int64_t>({names[attr.ref]})" if attr.kind == "dtype" else names[attr.ref]
        for attr in contract.attrs
        if "graph_only" not in attr.flags
    ]
    groups = {"OP_INPUT": list(inputs.values()), "OP_OUTPUT": outputs, "OP_ATTR": attrs}
    several = len(outputs) > 1
    return {
        "result_type": f"std::array<const aclTensor*, {len(outputs)}>"
        if several
        else C_TYPES[contract.outputs[0].kind],
        "params": params,
        "constants": constants,
        "uses_vector": any(attr.kind in _ARRAY_ALLOCATORS for attr in private),
        "allocate": allocate,
        "outputs": [
            {"name": name, "value": "outputs.AsList()" if output.is_list else f"outputs.Tensor({position})"}
            for position, (output, name) in enumerate(made.items())
        ],
        "launch_groups": [f"{macro}({', '.join(members)})" for macro, members in groups.items() if members],
        "result": "{" + ", ".join(outputs) + "}" if several else outputs[0],
        "failure": "{}" if several else "nullptr",
    }


def entry_point(entry: Entry) -> dict[str, Any]:
    contract, params = entry.contract, c_params(entry.params)
    written = {output.ref for output in contract.outputs}
    outputs = [each.name for each in params if each.operand.ref in written]
    manual = entry.run is None
    return {
        "api": entry.name,
        "title": entry.name.removeprefix("aclnn"),
        "summary": entry.summary,
        "params": params,
        "inputs": [each.name for each in params if each.operand.role != "output"],
        "outputs": outputs,
        "all_empty": " && ".join(f"opgen::IsEmpty({name})" for name in outputs),
        "check": _helper(contract, params, programs.entry_guard(entry), every_param=manual),
        "run": None if manual else _helper(contract, params, programs.entry_run(entry), launches=True),
    }
