"""Tiling by a built-in kind: which operands stream, along which axis, and whether the kind can take them at all."""

from __future__ import annotations

from opgen.cann.formats import PLAIN
from opgen.diagnostics import SpecError, did_you_mean, fault
from opgen.expr.build import read
from opgen.expr.nodes import Clause, Const, Expr, Loop, Ref, call, is_call, items, number
from opgen.expr.parse import Parsed
from opgen.expr.types import INT, SHAPE, Type
from opgen.ir.kinds import KINDS
from opgen.ir.operator import KindPlan
from opgen.lower.contract import Lowering
from opgen.lower.draft import Draft, TensorSubject
from opgen.lower.kind_checks import kind_checks
from opgen.lower.scope import ANYWHERE
from opgen.lower.tables import column
from opgen.spec.model import Check, KindTiling


def lower_kind(lowering: Lowering, tiling: KindTiling) -> tuple[KindPlan, tuple[Check, ...]]:
    """The planner's arguments, and the checks that it relies on."""
    draft = lowering.draft
    inputs = _streamed(lowering, tiling)
    _check_operands(tiling, inputs, draft.outputs)
    if tiling.kind != "elementwise":
        for tensor in (*inputs, *draft.outputs):
            if not _is_always_plain(lowering, tensor):
                raise _error(tiling, f"needs plain formats, and '{tensor.name}' admits others")
    axis = _written_axis(draft, tiling)
    checks = kind_checks(lowering, tiling, inputs, axis)
    buffers = draft.scope.typed(tiling.buffers, INT) if tiling.buffers else number(0)
    whole = inputs[0] if tiling.kind in ("reduce", "split") else draft.outputs[0]
    plan = KindPlan(tiling.kind, tuple(each.operand for each in inputs), _from_front(tiling.kind, axis, whole), buffers)
    return plan, checks


def _error(tiling: KindTiling, message: str, hint: str = "") -> SpecError:
    return fault(tiling.span, "tiling", f"{tiling.kind} tiling {message}", hint)


def _streamed(lowering: Lowering, tiling: KindTiling) -> list[TensorSubject]:
    draft = lowering.draft
    if not tiling.of:
        on_host = lowering.read_contents
        return [each for each in draft.inputs if each.ref not in on_host and "value" not in each.operand.flags]
    chosen = []
    for source in tiling.of:
        if (tensor := draft.input_named(source.text)) is None:
            hint = did_you_mean(source.text, [each.name for each in draft.inputs])
            raise fault(source.span, "unknown-name", f"'{source.text}' is not an input", hint)
        chosen.append(tensor)
    return chosen


def _check_operands(tiling: KindTiling, inputs: list[TensorSubject], outputs: list[TensorSubject]) -> None:
    list_inputs, list_outputs = [each.is_list for each in inputs], [each.is_list for each in outputs]
    if tiling.kind == "concat" and (list_inputs, list_outputs) != ([True], [False]):
        raise _error(tiling, "needs one list input and one output", "name the list with `of`")
    if tiling.kind == "split" and (list_inputs, list_outputs) != ([False], [True]):
        raise _error(tiling, "needs one input and one list output", "name the input with `of`")
    if not outputs or outputs[0].when or (tiling.kind != "split" and any(list_outputs)):
        raise _error(tiling, "needs a first output that always exists, and no list output")
    if tiling.kind != "elementwise" and (not inputs or inputs[0].when):
        raise _error(tiling, "needs a first input that is not optional", "order the inputs with `of`")
    if (most := KINDS[tiling.kind].limits.max_inputs) and len(inputs) > most:
        raise _error(tiling, f"streams at most {most} inputs", "name them with `of`")


def _is_always_plain(lowering: Lowering, tensor: TensorSubject) -> bool:
    by_chip = column(lowering.draft, tensor, 1) or lowering.table.formats(tensor)
    return not any(
        is_call(choice, "anything") or (isinstance(choice, Const) and choice.value not in PLAIN)
        for choices in by_chip.values()
        for choice in choices
    )


def _written_axis(draft: Draft, tiling: KindTiling) -> Expr | None:
    """One axis; for a reduction, a list of them."""
    if tiling.axis is None:
        if tiling.kind in ("concat", "split"):
            raise _error(tiling, "needs an `axis`")
        return None
    parsed = Parsed(tiling.axis)

    def typed(wanted: Type | None) -> Expr:
        return draft.scope.check(parsed, parsed.tree, wanted, ANYWHERE)

    if tiling.kind != "reduce":
        return typed(INT)
    axis = typed(None)
    return items(INT, axis) if axis.type == INT else typed(SHAPE)


def _from_front(kind: str, axis: Expr | None, whole: TensorSubject) -> Expr | None:
    """The axis or axes of `whole`, none of them negative. A reduction with no axes given takes them all."""
    rank = read(whole.first, "rank")
    if kind != "reduce":
        return axis and call("axis", INT, axis, rank)
    if axis is None:
        return call("range", SHAPE, rank)
    each = Ref("a", "local", INT)
    counted = call("axis", INT, each, call("max", INT, rank, number(1)))  # a scalar takes axis 0 or -1
    return Loop("list", (Clause((each,), (axis,)),), counted, SHAPE)
