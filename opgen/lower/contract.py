"""Lowers an interface, whether an operator's or an entry's, to its rules and results."""

from __future__ import annotations

import ast
from collections.abc import Collection, Sequence
from dataclasses import replace

from opgen.cann.dtypes import DTYPES, REAL_DTYPES
from opgen.diagnostics import Span, fault
from opgen.expr.nodes import Call, Const, Expr, Ref
from opgen.expr.types import BOOL, DTYPE, FLOAT, INT, MAX_RANK, SCALAR, Type
from opgen.ir.effects import has_effect
from opgen.ir.lets import reads_given_output, reads_through, walk_through
from opgen.ir.operands import Operand
from opgen.ir.operator import Contract, Result
from opgen.ir.rules import Failure, Reads, Rule, Stage
from opgen.lower import limits, patterns
from opgen.lower.checks import check_rule, define_lets
from opgen.lower.choices import Choices, ChoiceTable, choice_rules, format_rules
from opgen.lower.draft import AttrSubject, Draft, Subject, TensorSubject
from opgen.lower.outputs import Outputs
from opgen.lower.shapes import Shapes
from opgen.lower.tables import column, table_rules
from opgen.spec.model import Check


class Lowering:
    """Call `lower`, add any further rules to `draft`, then call `finish`."""

    def __init__(self, draft: Draft, own_dtypes: Collection[str] = ()) -> None:
        self.draft = draft
        self.table = ChoiceTable(draft, own_dtypes)
        self.read_contents: set[Ref] = set()
        self.results: list[Result] = []
        draft.scope.contents = self._contents
        define_lets(draft.scope, draft.interface.lets)
        self.shapes = Shapes(draft)
        self._outputs = Outputs(draft, self.table, self.shapes)

    def lower(self) -> None:
        draft, table = self.draft, self.table
        draft.type_conditions()
        for let in draft.interface.lets:
            with draft.scope.collecting():
                draft.scope.resolve(let.name)
        limits.presence_rules(draft)
        limits.chip_rule(draft)
        limits.length_rules(draft)
        for attr in draft.attrs:
            limits.attr_rules(draft, attr)
            if attr.declared.dtype:
                choice_rules(draft, table, attr, mixed=False)
        table_rules(draft, table)
        for tensor in draft.tensors:
            self._kind_rules(tensor)
        for tensor in draft.inputs:
            limits.input_size_rules(draft, tensor)
        self.shapes.pattern_rules()
        self.shapes.broadcast_rule()
        self.add_checks(draft.interface.checks, Stage.CHECKS)
        self.results = [self._outputs.result(output) for output in draft.outputs]

    def add_checks(self, checks: Sequence[Check], stage: int) -> None:
        for check in checks:
            check_rule(self.draft, check, stage)

    def _kind_rules(self, tensor: TensorSubject) -> None:
        draft, table = self.draft, self.table
        aliased = draft.is_entry and tensor.operand.in_place
        if not column(draft, tensor, 0):  # else `table_rules` has them
            choice_rules(draft, table, tensor, mixed=aliased or tensor.name in table.own_dtypes)
        if tensor.declared.format or not (aliased or column(draft, tensor, 1)):
            format_rules(draft, table, tensor, table.formats(tensor))

    def dtype_choices(self, subject: TensorSubject | AttrSubject) -> Choices:
        from_rows = column(self.draft, subject, 0) if isinstance(subject, TensorSubject) else {}
        return from_rows or self.table.dtypes(subject)

    def possible_dtypes(self, ref: Expr, seen: Collection[Expr] = ()) -> set[str]:
        """The dtypes that an operand's choices name, following ties."""
        subject = self.table.subject_of(ref)
        if subject is None or ref in seen:
            return set()
        found: set[str] = set()
        for choice in {choice for choices in self.dtype_choices(subject).values() for choice in choices}:
            if isinstance(choice, Call) and choice.function == "dtype":
                found |= self.possible_dtypes(choice.args[0], (*seen, ref))
            else:
                parts = walk_through(choice, self.draft.scope.lets)
                found |= {part.value for part in parts if isinstance(part, Const) and part.type == DTYPE}
        return found

    def _contents(self, operands: set[Ref], span: Span) -> Type:
        dtypes = {name for ref in operands for name in self.possible_dtypes(ref)}
        if not operands:
            raise fault(span, "type", "only an input has contents that can be read")
        if all(ref.type == SCALAR for ref in operands):
            return FLOAT
        name = min(ref.name for ref in operands)
        if self.draft.is_entry:
            message = f"'{name}' lives on the device, so an entry cannot read its contents"
            raise fault(span, "no-layer", message, "take the values as an array or a number: {type: int, list: true}")
        if any(ref.space == "output" for ref in operands):
            raise fault(span, "no-layer", f"'{name}' is an output, and has no contents until the kernel has run")
        reals = dtypes.intersection(REAL_DTYPES)
        if unreadable := sorted(each for each in dtypes - reals if DTYPES[each].category not in ("integer", "bool")):
            raise fault(
                span, "type", f"'{name}' may be {unreadable[0]}, which the host cannot read, so it has no .value"
            )
        self.read_contents |= operands
        return FLOAT if reals else BOOL if dtypes == {"bool"} else INT

    def finish(self) -> Contract:
        draft, scope = self.draft, self.draft.scope
        rules = [placed for rule in dict.fromkeys(draft.rules) if (placed := self._placed(rule))]
        used = {ref for expr in self._used(rules) for ref in reads_through(expr, scope.lets)}
        rules = [self._without_idle_presence(rule, used) for rule in rules]
        for let in draft.interface.lets if not draft.is_entry else ():
            if let.name in scope.lets and (ref := scope.resolve(let.name)) not in used:
                scope.report_unguarded(scope.needs(ref))
        operands = {each: self._operand(each) for each in draft.subjects()}
        typed: list[TensorSubject | AttrSubject] = [*draft.outputs, *draft.attrs, *draft.inputs]
        return Contract(
            draft.name,
            draft.socs,
            tuple(operands[each] for each in draft.inputs),
            tuple(operands[each] for each in draft.attrs),
            tuple(operands[each] for each in draft.outputs),
            scope.lets,
            self._outputs.sharper_lets,
            tuple(sorted((rule for rule in rules if rule.layers), key=lambda rule: rule.stage)),
            tuple(self.results),
            {each.ref: choices for each in typed if (choices := self.dtype_choices(each))},
            {each.ref: column(draft, each, 1) or self.table.formats(each) for each in reversed(draft.tensors)},
            tuple(self.shapes.binders),
        )

    def _without_idle_presence(self, rule: Rule, used: set[Ref]) -> Rule:
        """InferShape does not ask for an attr that has a default and that no rule reads."""
        idle = (attr for attr in self.draft.attrs if attr.operand.default is not None and attr.ref not in used)
        if self.draft.is_entry or not (rule.null and any(rule.id == f"{attr.name}.present" for attr in idle)):
            return rule
        return replace(rule, layers=tuple(layer for layer in rule.layers if layer != "infershape"))

    def _used(self, rules: Sequence[Rule]) -> list[Expr]:
        computed = (each for result in self.results for each in (result.shape, result.dtype, result.when) if each)
        return [*(expr for rule in rules if not rule.null for expr in rule_expressions(rule)), *computed]

    def _operand(self, subject: Subject) -> Operand:
        if not isinstance(subject, TensorSubject) or subject.operand.role == "output":
            return subject.operand
        rank, written = limits.fixed_rank(self.draft, subject), ""
        if subject in self.shapes.patterns:
            parsed, pattern = self.shapes.patterns[subject]
            rank = patterns.fixed_rank(pattern) if rank is None else rank
            written = "" if isinstance(pattern, patterns.Whole) else ast.unparse(parsed.tree)
        dependent = subject.ref in self.read_contents or "value" in subject.operand.flags
        rank = rank if rank is None or rank <= MAX_RANK else None
        return replace(subject.operand, rank=rank, pattern=written, value_dependent=dependent)

    def _placed(self, rule: Rule) -> Rule | None:
        """The rule in the layers that can decide it, after the dims that it reads."""
        draft, lets = self.draft, self.draft.scope.lets
        decisive = [rule.condition, *([rule.when] if rule.when else [])]
        read = {ref for expr in decisive for ref in reads_through(expr, lets)}
        if draft.is_entry:
            if any(has_effect(expr, lets) for expr in rule_expressions(rule)):
                message = "a rule cannot read the result of a launch, as the rules run first"
                draft.scope.report(rule.span, "no-layer", message)
            able = {"aclnn"}
        else:
            able = {"infershape", "tiling"}
            if any(reads_given_output(expr, lets) for expr in decisive):
                able.remove("infershape")
            if any(attr.ref in read and "graph_only" in attr.operand.flags for attr in draft.attrs):
                able.remove("tiling")
            if rule.stage == Stage.CHECKS and rule.layers != ("aclnn",) and not able & set(rule.layers):
                message = "no layer can decide this rule"
                draft.scope.report(rule.span, "no-layer", message, _WHO_SEES_WHAT)
        layers = tuple(layer for layer in rule.layers if layer in able)
        waits = rule.stage < Stage.DIMS and any(ref.space == "let" and ref.name in self.shapes.binders for ref in read)
        return replace(rule, layers=layers, stage=Stage.AFTER_DIMS if waits else rule.stage) if layers else None


_WHO_SEES_WHAT = "only InferShape sees a graph-only attr, and only tiling is given the outputs"


def rule_expressions(rule: Rule) -> list[Expr]:
    parts = (part.expr if isinstance(part, Reads) else part for part in rule.message)
    return [
        rule.condition,
        *([rule.when] if rule.when else []),
        *(p for p in parts if not isinstance(p, str | Failure)),
    ]
