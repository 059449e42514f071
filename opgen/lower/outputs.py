"""How each output is computed, and the rules that compare it with the one given."""

from __future__ import annotations

from functools import partial

from opgen.diagnostics import SpecError, fault
from opgen.expr.build import length, read
from opgen.expr.nodes import (
    Call,
    Cond,
    Const,
    Expr,
    Loop,
    Ref,
    anything,
    call,
    children,
    is_call,
    items,
    number,
    rewrite,
    spread,
    test,
)
from opgen.expr.show import show
from opgen.expr.types import DTYPE, INT, MAX_RANK, SHAPE
from opgen.ir.lets import Lets, reads_given_output, walk_through
from opgen.ir.operator import Result
from opgen.ir.rules import Stage
from opgen.lower.choices import ANY_FORMAT, ND, Choices, ChoiceTable
from opgen.lower.draft import Draft, TensorSubject
from opgen.lower.limits import KERNEL_LAYERS, input_size_rules, size_rules
from opgen.lower.scope import Context, chosen_by_chip
from opgen.lower.shapes import BROADCAST, Shapes
from opgen.lower.tables import from_rows
from opgen.spec.model import LAYERS


class Outputs:
    def __init__(self, draft: Draft, table: ChoiceTable, shapes: Shapes) -> None:
        self._draft = draft
        self._table = table
        self._shapes = shapes
        self._shape_lets: dict[Ref, str] = {}
        self._dtypes: dict[Expr, Expr] = {}
        self.sharper_lets: dict[str, Expr] = {}
        for output in draft.outputs:
            if output.declared.shape or BROADCAST in draft.scope.lets:
                name = f"{output.name}[index].shape" if output.is_list else f"{output.name}.shape"
                self._shape_lets[output.ref] = name
                draft.scope.define(name, output.span, partial(self._shape, output))
        if not draft.is_entry:
            draft.scope.substitute = self._computed

    def _computed(self, node: Expr) -> Expr | None:
        """An operator's rules read an output's shape as computed, since InferShape is given none."""
        if not (isinstance(node, Call) and node.function in ("shape", "rank", "numel")):
            return None
        subject = node.args[0]
        if not (isinstance(subject, Ref) and subject in self._shape_lets):
            return None
        shape = self._draft.scope.resolve(self._shape_lets[subject])
        return shape if node.function == "shape" else length(shape) if node.function == "rank" else _numel(shape)

    def _shape(self, output: TensorSubject, _: Context) -> Expr:
        source = output.declared.shape
        if source and source.text.strip() == "?":
            hint = "replace the ? by a formula, such as x.shape"
            raise fault(source.span, "unfinished", f"the shape of '{output.name}' is still to be filled in", hint)
        errors = len(self._draft.scope.errors)
        shape = self._draft.scope.typed(source, SHAPE, output.context) if source else Ref(BROADCAST, "let", SHAPE)
        if len(self._draft.scope.errors) > errors:
            raise SpecError([])
        if (
            source
            and isinstance(shape, Call)
            and shape.function == "list"
            and any(isinstance(dim, Const) and dim.value < 0 for dim in shape.args)
        ):
            hint = "write upto(n) for a dim that the kernel decides"
            raise fault(source.span, "negative-dim", "an output's dim cannot be negative", hint)
        if output.when and not self._draft.is_entry:
            return Cond(output.when, shape, items(INT, number(0)), SHAPE)
        return shape

    def result(self, output: TensorSubject) -> Result:
        """Adds the output's rules too."""
        draft, scope = self._draft, self._draft.scope
        stage = Stage.OUTPUTS + output.operand.index
        shape = None
        if output.ref not in self._shape_lets:
            if not output.operand.in_place:
                input_size_rules(draft, output, stage)
        else:
            with scope.collecting():
                shape = scope.resolve(self._shape_lets[output.ref])
                self._shape_rules(output, shape, stage)
        sizes = output.declared.list.exact if output.declared.list else {}
        count = chosen_by_chip(scope.typed_per_chip(sizes, INT, output.whole), draft.socs) if sizes else None
        dtype = self._dtype(output)
        listed = None if draft.is_entry else from_rows(draft, output, 1)
        format = (listed and rewrite(listed, self._dtypes.get)) or _first(self._table.formats(output), draft) or ND
        when = output.when if output.declared.when else None
        return Result(output.operand, shape, dtype, ND if format == ANY_FORMAT else format, count, when)

    def _shape_rules(self, output: TensorSubject, shape: Ref, stage: int) -> None:
        draft = self._draft
        formula = draft.scope.lets[shape.name]
        given = read(output.each, "shape")
        if show(formula) == show(given) and draft.is_entry:
            return
        if not draft.is_entry:
            self._check_computable(output, formula)
            self._sharpen(shape.name, formula)
        if not _is_always_valid(formula, draft.scope.lets):
            at = ("infershape",) if self._is_copied(formula) else LAYERS
            when = output.when if draft.is_entry else None
            draft.about(output, "shape", test("is_shape", shape), [" has no valid shape"], stage, at=at, when=when)
        size_rules(draft, output, shape, length(shape), _numel(shape), stage)
        message = (" has shape ", given, ", but must have ", shape)
        draft.about(output, "shape.given", test("==", given, shape), message, stage, at=KERNEL_LAYERS, explained=True)

    def _check_computable(self, output: TensorSubject, formula: Expr) -> None:
        if reads_given_output(formula, self._draft.scope.lets):
            message = f"the shape of '{output.name}' reads an output, which InferShape is not given"
            self._draft.scope.report(output.span, "no-layer", message, "compute it from the inputs and attrs")

    def _sharpen(self, name: str, formula: Expr) -> None:
        if isinstance(formula, Call) and formula.function == "shape":
            source = next((each for each in self._draft.inputs if each.ref == formula.args[0] and not each.when), None)
            if source and (others := self._shapes.equals(source)):
                self.sharper_lets[name] = Call("merge", (formula, *others), SHAPE)

    def _is_copied(self, formula: Expr) -> bool:
        """Whether a shape is sure to be valid where those of the inputs are."""
        if isinstance(formula, Ref) and formula.space == "let":
            return formula.name == BROADCAST or self._is_copied(self._draft.scope.lets[formula.name])
        return isinstance(formula, Call) and formula.function == "shape" and isinstance(formula.args[0], Ref)

    def _dtype(self, output: TensorSubject) -> Expr | None:
        draft = self._draft
        first = _first(self._table.dtypes(output), draft)
        if draft.is_entry or (first := first or from_rows(draft, output, 0)) is None:
            return first
        inferred = rewrite(first, self._dtypes.get)
        if excess := draft.scope.excess(inferred):
            draft.scope.report(output.span, "limit", excess)
            inferred = anything(DTYPE)
        self._dtypes[read(output.ref, "dtype")] = inferred
        is_tie = isinstance(inferred, Call) and inferred.function == "dtype"
        tied = self._table.subject_of(children(inferred)[0]) if is_tie else None
        if tied and tied.when and tied.name not in output.context.present:
            hint = f"write `{tied.name}.dtype if {tied.name} is not None else ...`"
            draft.scope.report(
                output.span, "unguarded-optional", f"'{tied.name}' is optional and may be absent here", hint
            )
        lets = draft.scope.lets
        if any(
            is_call(node, "shape", "shapes", "rank", "numel", "value") for node in walk_through(inferred, lets)
        ) or reads_given_output(inferred, lets):
            message = f"the dtype of '{output.name}' reads a shape or contents, which InferDataType is not given"
            draft.scope.report(output.span, "no-layer", message, "put first a choice that reads only dtypes and attrs")
        return inferred


def _first(choices: Choices, draft: Draft) -> Expr | None:
    return chosen_by_chip({soc: each[0] for soc, each in choices.items()}, draft.socs) if choices else None


def _numel(shape: Expr) -> Expr:
    return call("prod", INT, spread(shape))


def _is_always_valid(formula: Expr, lets: Lets) -> bool:
    if not (isinstance(formula, Call) and formula.function == "list" and len(formula.args) <= MAX_RANK):
        return False
    return all(dim.value >= 0 if isinstance(dim, Const) else _is_count(dim, lets) for dim in formula.args)


def _is_count(expr: Expr, lets: Lets) -> bool:
    """Whether an int is an operand's rank or length, or a sum of those, and so cannot fail or be negative."""
    if isinstance(expr, Ref):
        return expr.space == "let" and _is_count(lets[expr.name], lets)
    if isinstance(expr, Loop):
        [clause, *others] = expr.clauses
        over_operands = not others and clause.test is None and all(map(_is_operand, clause.sources))
        return expr.function == "sum" and over_operands and _is_count(expr.element, lets)
    if is_call(expr, "+"):
        return all(_is_count(term, lets) for term in children(expr))
    return is_call(expr, "rank", "len") and _is_operand(children(expr)[0])


def _is_operand(expr: Expr) -> bool:
    """Or the variable of a loop over one."""
    return isinstance(expr, Ref) and expr.space != "let"
