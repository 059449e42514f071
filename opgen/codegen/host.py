"""What the templates of InferShape, the guard function and TilingFunc are given."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from opgen.codegen import cpp
from opgen.codegen.definition import attr_default, computed_by_kernel
from opgen.codegen.expressions import is_long
from opgen.codegen.statements import StatementEmitter, host
from opgen.expr.nodes import SOC, Const, Ref
from opgen.expr.show import show
from opgen.expr.types import INT, Type
from opgen.ir import programs
from opgen.ir.kinds import KINDS
from opgen.ir.operands import Operand
from opgen.ir.operator import Contract, KindPlan, Operator, Tiling
from opgen.ir.statements import Produce, Program, flatten, read_by

_PLAIN_TYPES = {"int": "int64_t", "string": "const char*", "dtype": "ge::DataType", "format": "ge::Format"}
_PLAIN_TYPES |= {"chip": "opgen::Chip", "float": "float", "bool": "bool"}
_TILING = "gert::TilingContext"


def _reader(operand: Operand, assume_rank: bool) -> str:
    if operand.role == "attr":
        return f"{cpp.pascal_case(operand.kind)}Attr(context, {operand.index})"
    rank = f", /* rank */ {operand.rank}" if assume_rank and operand.rank is not None else ""
    return f"{operand.role.capitalize()}{'List' * operand.is_list}(context, {operand.index}{rank})"


def _emitter(
    contract: Contract, program: Program, context: str, taken: Iterable[str], also: Iterable[Ref] = ()
) -> StatementEmitter:
    """An emitter that has read the operands which the program needs."""
    emitter = StatementEmitter(contract.name, host(context), ["context", "Context", *taken])
    needed = {*read_by(program), *also, *(each.output.ref for each in flatten(program) if isinstance(each, Produce))}
    for operand in contract.operands:
        if operand.ref in needed:
            emitter.read(operand.ref, _reader(operand, assume_rank=context == "Context"))
    if SOC in needed:
        emitter.read(SOC, "SocOf(context, chip)" if context == _TILING else "Soc::Unknown()")
    emitter.lines.append("")
    return emitter


def _body(contract: Contract, program: Program, context: str) -> str:
    emitter = _emitter(contract, program, context, ())
    emitter.emit(program)
    return emitter.body() or "(void)context;"


def _registrations(contract: Contract) -> list[str]:
    dependent = ", ".join(str(each.index) for each in contract.inputs if each.value_dependent)
    return [f"InputsDataDependency({{{dependent}}})"] if dependent else []


def infershape(operator: Operator) -> dict[str, Any]:
    contract = operator.contract
    calls = _registrations(contract)
    if computed := computed_by_kernel(contract):
        calls.append(f"OutputShapeDependOnCompute({{{', '.join(str(each.index) for each in computed)}}})")
    calls += [f'PrivateAttr("{attr.name}", {attr_default(attr)})' for attr in contract.attrs if "private" in attr.flags]
    infers_dtypes = any(result.dtype for result in contract.results)
    return {
        "shape_body": _body(contract, programs.infer_shape(contract), "Context"),
        "dtype_body": _body(contract, programs.infer_dtype(contract), "gert::InferDataTypeContext")
        if infers_dtypes
        else "",
        "registrations": calls,
    }


def _plain_type(type: Type, long: bool = False) -> str:
    if type.item is None:
        return _PLAIN_TYPES[type.name]
    return f"opgen::Buffer<{_plain_type(type.item)}{', opgen::LONG_LIST' * (long and not type.item.item)}>"


def guard(operator: Operator) -> dict[str, Any]:
    contract, program = operator.contract, programs.guard(operator)
    members, docs, facts = cpp.Identifiers(), {attr.ref: attr.doc for attr in contract.attrs}, []
    emitter = _emitter(contract, program, _TILING, ["facts", "chip"])
    emitter.fields = {("facts", fact.name): f"facts.{members.fresh(fact.name)}" for fact in operator.facts}
    for fact in operator.facts:
        formula = contract.lets.get(fact.name) if fact.space == "let" else None
        facts.append(
            {
                "type": _plain_type(fact.type, long=formula is not None and is_long(formula)),
                "name": emitter.fields["facts", fact.name].removeprefix("facts."),
                "initial": "" if fact.type.item else "{}",
                "doc": f"{fact.name} = {show(formula)}" if formula else docs[fact],
            }
        )
    emitter.emit(program)
    unused = [name for name, used in (("facts", operator.facts), ("chip", SOC in read_by(program))) if not used]
    return {"facts": facts, "body": emitter.body(), "unused": unused}


def member_names(tiling: Tiling) -> dict[str, str]:
    names = cpp.Identifiers()
    return {field.name: names.fresh(field.name) for field in tiling.fields}


def key_constant(operator: Operator, variant: str) -> str:
    return f"{operator.name}TilingKey{cpp.pascal_case(variant)}"


def tiling_data(operator: Operator) -> dict[str, Any]:
    tiling = operator.tiling
    assert tiling is not None
    names, taken = member_names(tiling), cpp.Identifiers()
    docs = (
        {each.name: each.doc for each in KINDS[tiling.plan.kind].variants} if isinstance(tiling.plan, KindPlan) else {}
    )
    return {
        "fields": [
            {
                "type": each.ctype,
                "name": names[each.name] + (f"[{each.count}]" if each.count > 1 else ""),
                "doc": each.doc,
            }
            for each in tiling.fields
        ],
        "variants": [
            {
                "name": key_constant(operator, taken.fresh(f"key {name}").removeprefix("key")),
                "key": key,
                "doc": docs.get(name, ""),
            }
            for key, name in enumerate(tiling.variants)
        ],
    }


def tiling_function(operator: Operator) -> dict[str, Any]:
    contract, tiling, program = operator.contract, operator.tiling, programs.plan(operator)
    assert tiling is not None
    plan = tiling.plan
    streamed = [each.ref for each in (*plan.inputs, *contract.outputs)] if isinstance(plan, KindPlan) else []
    emitter = _emitter(
        contract, program, _TILING, ["facts", "chip", "platform", "data", "planned", "inputs", "outputs"], streamed
    )
    emitter.lines.pop()
    needed = read_by(program)
    for name in ("cores", "ub_bytes", "lib_workspace"):
        if (ref := Ref(name, "platform", INT)) in needed:
            emitter.read(ref, f"Int(platform.{cpp.camel_case(name)})")
    emitter.fields = {("data", field): f"data->{member}" for field, member in member_names(tiling).items()}
    emitter.emit(program)
    header, waits = None, "false"
    if isinstance(plan, KindPlan):
        planned = _planner_call(operator, plan, emitter)
        header = "plan_concat.h" if plan.kind == "split" else f"plan_{plan.kind}.h"
        syncing = [variant.name for variant in KINDS[plan.kind].variants if variant.syncs_cores]
        waits = " || ".join(f"planned.key == {key_constant(operator, name)}" for name in syncing) or waits
    else:
        planned = f"PlanOf({', '.join(emitter.exported['launch', name] for name in ('key', 'block_dim', 'workspace'))})"
    return {
        "body": emitter.body(),
        "plan": planned,
        "planner_header": header,
        "cores_wait": waits,
        "registrations": _registrations(contract),
    }


def _planner_call(operator: Operator, plan: KindPlan, emitter: StatementEmitter) -> str:
    """Adds the statements that gather the operands, and gives the call."""
    inputs = [emitter.bound[each.ref].text for each in plan.inputs]
    outputs = [emitter.bound[each.ref].text for each in operator.contract.outputs]
    buffers, axis = emitter.exported["planner", "buffers"], emitter.exported.get(("planner", "axis"))
    if plan.kind in ("concat", "split"):
        whole, members = (outputs[0], inputs[0]) if plan.kind == "concat" else (inputs[0], outputs[0])
        arguments = f"OperandOf({whole}), {axis}.Value(), {members}.Size(), {buffers}.Value()"
    else:
        for position, output in enumerate(operator.contract.outputs):
            if wanted := emitter.exported.get(("wanted", output.name)):
                outputs[position] = f"Holds({wanted}) ? {outputs[position]} : TilingTensor::Fail(why::ABSENT)"
        room = KINDS[plan.kind].limits.max_inputs if any(each.is_list for each in plan.inputs) else max(len(inputs), 1)
        emitter.lines.append(f"const Streamed<{room}> inputs{{{', '.join(inputs)}}};")
        emitter.lines.append(f"const Streamed<{len(outputs)}> outputs{{{', '.join(outputs)}}};")
        arguments = f"OperandsOf(inputs, outputs, {buffers})" + (f", AxisMask({axis})" if axis else "")
    planned = f"plan::{plan.kind.capitalize()}(platform, {arguments}, *data)"
    if axis is None and isinstance(plan.buffers, Const):
        return planned
    failure = emitter.names.fresh("failure")
    emitter.lines.append(f"const char* const {failure} = FirstFailure({', '.join(filter(None, (buffers, axis)))});")
    return f"{failure} != nullptr ? NoPlan({failure}) : {planned}"
