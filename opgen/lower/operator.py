"""Lowers a spec's operator: all of it but the aclnn entries, which may call other operators."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from opgen.diagnostics import SpecError
from opgen.expr.build import all_of
from opgen.expr.nodes import SOC, TRUE, Expr, Ref, call, is_call, number, test
from opgen.expr.types import INT, MAX_ITEMS, SCALAR, TENSOR, innermost
from opgen.ir.kinds import KINDS
from opgen.ir.lets import reads_through, walk_through
from opgen.ir.operator import Example, FormulaPlan, Operator, Row, Tiling
from opgen.ir.rules import Stage
from opgen.lower import limits
from opgen.lower.contract import Lowering, rule_expressions
from opgen.lower.draft import Draft
from opgen.lower.formula_tiling import lower_formulas
from opgen.lower.kind_tiling import lower_kind
from opgen.lower.rows import RowBuilder
from opgen.lower.scope import ANYWHERE
from opgen.lower.signature import check_signature, with_inherited_outputs
from opgen.spec.model import Check, KindTiling, Limits, Spec

MAX_DEPENDENT_INPUTS = 64
_ENTRY_PARTS = ("aclnn", "docs", "example", "cmake")  # all that a spec with no operands of its own has


class Core(NamedTuple):
    """An operator without its entries, and what they inherit from it."""

    spec: Spec
    operator: Operator
    kind_checks: tuple[Check, ...]
    dims: dict[str, list[str]]  # the inputs whose patterns bind each dim


def lower_operator(spec: Spec) -> Core:
    """Raises SpecError with every error that can be found."""
    spec = replace(spec, interface=with_inherited_outputs(spec.interface, spec.socs))
    draft = Draft(spec.op.text, spec.socs, spec.interface, is_entry=False)
    scope = draft.scope
    scope.errors += check_signature(spec)
    lowering = Lowering(draft)
    lowering.lower()
    filters = [rule.condition for rule in draft.rules if rule.stage == Stage.CHECKS and "tiling" in rule.layers]

    tiling: Tiling | None = None
    kind_checks: tuple[Check, ...] = ()
    with scope.collecting():
        tiling, kind_checks = _tiling(spec, lowering)
    count = limits.launch_size(draft)
    if isinstance(spec.tiling, KindTiling) and KINDS[spec.tiling.kind].uses_workspace:
        count = call("+", INT, count, number(1))
    limits.kernel_args_rules(draft, spec.max_kernel_args, count, "max_kernel_args", Stage.LENGTHS)
    facts = _facts(lowering, tiling)

    rows: dict[str, tuple[Row, ...]] = {}
    if not scope.errors and draft.tensors and all(lowering.dtype_choices(each) for each in draft.tensors):
        with scope.collecting():
            rows = RowBuilder(draft, lowering.table).rows(filters)
    max_lengths = _max_lengths(spec, draft)
    contract = lowering.finish()
    for result in contract.results if "infershape" in spec.generate else ():
        if result.dtype and SOC in reads_through(result.dtype, contract.lets):
            message = f"the dtype of '{result.output.name}' differs by chip, which InferDataType is not told"
            hint = "give it a first `dtype` that holds on every chip, such as a tie or an attr"
            scope.report(result.output.span, "no-layer", message, hint)
    for operand in contract.inputs[MAX_DEPENDENT_INPUTS:]:
        if operand.value_dependent:
            message = f"CANN gives the host the contents of the first {MAX_DEPENDENT_INPUTS} inputs only"
            scope.report(operand.span, "limit", message)
    if scope.errors:
        raise SpecError(scope.errors)
    operator = Operator(
        contract,
        Path(spec.path).stem,
        spec.summary,
        rows,
        spec.config,
        facts,
        tiling,
        max_lengths,
        _why_no_l0(lowering),
        tuple(part for part in spec.generate if draft.tensors or part in _ENTRY_PARTS),
        tuple(Example(each.case, each.span) for each in spec.examples),
        spec.op.span,
    )
    dims = {name: [each.name for each in tensors] for name, tensors in lowering.shapes.binders.items()}
    return Core(spec, operator, kind_checks, dims)


def _tiling(spec: Spec, lowering: Lowering) -> tuple[Tiling | None, tuple[Check, ...]]:
    if spec.tiling is None:
        return None, ()
    if not isinstance(spec.tiling, KindTiling):
        return lower_formulas(lowering.draft, spec.tiling, spec.max_kernel_args), ()
    if lowering.draft.scope.errors:  # the kind's checks would only repeat them
        return None, ()
    plan, checks = lower_kind(lowering, spec.tiling)
    lowering.add_checks(checks, Stage.TILING)
    kind = KINDS[plan.kind]
    return Tiling(plan, kind.fields, tuple(variant.name for variant in kind.variants)), checks


def _facts(lowering: Lowering, tiling: Tiling | None) -> tuple[Ref, ...]:
    """The attrs, dims and lets that a tiling is handed. A let that no rule computes gets a guard of its own."""
    draft, scope = lowering.draft, lowering.draft.scope
    hidden = {attr.ref for attr in draft.attrs if "graph_only" in attr.operand.flags}
    computed = [expr for rule in (*draft.rules, *(tiling.rules if tiling else ())) for expr in rule_expressions(rule)]
    if tiling and not isinstance(tiling.plan, FormulaPlan):
        computed += [each for each in (tiling.plan.axis, tiling.plan.buffers) if each]
    used = {ref for expr in computed for ref in reads_through(expr, scope.lets)}
    names = [*lowering.shapes.binders, *(let.name for let in draft.interface.lets)]
    lets = [scope.resolve(name) for name in names if name in scope.lets]
    read_by_lets = {ref for let in lets for ref in reads_through(scope.lets[let.name], scope.lets)}
    facts = [attr.ref for attr in draft.attrs if attr.ref not in hidden]
    for let in lets:
        if innermost(let.type) in (TENSOR, SCALAR) or hidden & reads_through(let, scope.lets):
            continue
        facts.append(let)
        if let not in used | read_by_lets and let.name not in lowering.shapes.binders:
            present: Expr = all_of(test("present", each.ref) for each in draft.inputs if each.name in scope.needs(let))
            span = next(each.span for each in draft.interface.lets if each.name == let.name)
            when = None if present == TRUE else present
            draft.add(
                f"let.{let.name}",
                test("ok", let),
                [f"{let.name} has no value"],
                Stage.TILING,
                span,
                ("tiling",),
                when=when,
            )
    return tuple(facts)


def _max_lengths(spec: Spec, draft: Draft) -> dict[str, dict[str, int]]:
    """The longest that each list can be, if all the other operands are there and the other lists have one member."""
    most_args = limits.constant_max(draft, Limits(max=spec.max_kernel_args), ANYWHERE)
    others = len(draft.tensors) - 1 + _may_have_workspace(spec)
    lengths = {}
    for tensor in (each for each in draft.tensors if each.is_list):
        declared = tensor.declared.list or Limits()
        own = limits.constant_max(draft, Limits(max=declared.max), tensor.whole) | limits.constant_max(
            draft, Limits(exact=declared.exact), tensor.whole
        )
        lengths[tensor.name] = {
            soc: min(own.get(soc, MAX_ITEMS), most_args.get(soc, 2 * MAX_ITEMS) - others) for soc in spec.socs
        }
    return lengths


def _may_have_workspace(spec: Spec) -> bool:
    if isinstance(spec.tiling, KindTiling):
        return KINDS[spec.tiling.kind].uses_workspace
    return spec.tiling is not None and any(source.text != "0" for source in spec.tiling.workspace.values())


def _why_no_l0(lowering: Lowering) -> str:
    draft, lets = lowering.draft, lowering.draft.scope.lets
    for result in lowering.results:
        name = result.output.name
        if result.output.in_place:
            continue
        if result.shape is None or result.dtype is None:
            return f"its output '{name}' has no {'dtype' if result.shape else 'shape'}"
        if result.output.is_list and (
            result.length is None or any(ref.space == "output" for ref in reads_through(result.shape, lets))
        ):
            return f"its output '{name}' has no `list: {{size: ...}}` that the inputs give"
    if any(
        is_call(node, "upto")
        for result in lowering.results
        if result.shape
        for node in walk_through(result.shape, lets)
    ):
        return "its kernel decides a dim, and only hand-written code knows how it reports that"
    if len(draft.outputs) != 1 and (not draft.outputs or any(each.is_list for each in draft.outputs)):
        return "it needs either one output, or several of which none is a list"
    if any(attr.operand.kind == "list_list_int" for attr in draft.attrs):
        return "OP_ATTR cannot pass a list_list_int"
    return ""
