"""Mistakes in `run` that would read one of the caller's tensors at the wrong time, or change one that is const."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from opgen.cann.stock import STOCK, VIEWS
from opgen.diagnostics import Diagnostic, Span
from opgen.expr.nodes import Call, Cond, Const, Expr, Launch, Loop, Ref, children, is_call
from opgen.expr.types import TENSOR, innermost
from opgen.ir.lets import Lets
from opgen.ir.operator import Operator

_BY_HAND = "make a copy by hand, under `uses` or with `run: manual`"
# The params whose memory each loop variable may be.
_Scope = Mapping[Ref, set[Ref]]


class Formula(NamedTuple):
    output: Ref
    value: Expr
    span: Span


class _Passed(NamedTuple):
    param: Ref
    writer: str | None = None  # the operator that changes it in place


class Aliasing:
    """`formulas` are in the order in which they are stored. `dtypes` has the params whose dtypes are all constants."""

    def __init__(
        self,
        formulas: Sequence[Formula],
        lets: Lets,
        operators: Mapping[str, Operator],
        dtypes: Mapping[Expr, Set[Expr]],
    ) -> None:
        self._formulas = formulas
        self._lets = lets
        self._operators = operators
        self._dtypes = dtypes

    def faults(self) -> Iterator[Diagnostic]:
        written = {each.output for each in self._formulas}
        passed = [set(self._passed(each.value, {})) for each in self._formulas]
        changed = {each.param for own in passed for each in own if each.writer}
        for (output, value, span), own in zip(self._formulas, passed, strict=True):
            copied = self._shared(value, {})
            lost = changed - {output} | ({output} if output.type.item and self._moves_members(value, output) else set())
            for param in sorted({*copied, *(each.param for each in own)}, key=lambda each: each.name):
                name, writers = param.name, sorted(each.writer for each in own if each.param == param and each.writer)
                if param.space == "output":
                    message = f"'{name}' is an output, and holds nothing yet"
                    yield Diagnostic(span, "aliasing", message, "compute the value in a `let`, and read that")
                elif writers and param not in written:
                    message = f"{writers[0]} works in place, and would change '{name}', which the entry only reads"
                    yield Diagnostic(span, "aliasing", message, f"give `run` a formula for '{name}', or {_BY_HAND}")
                elif param in copied & lost:
                    message = f"'{name}' is overwritten before it is copied to '{output.name}'"
                    yield Diagnostic(span, "aliasing", message, _BY_HAND)
            if value != output:
                changed.add(output)

    def _shared(self, expr: Expr, scope: _Scope) -> set[Ref]:
        """The params whose memory a value may be. A cast to the same dtype, and a view, make no copy."""
        if innermost(expr.type) != TENSOR or (isinstance(expr, Launch) and expr.function not in VIEWS):
            return set()
        if isinstance(expr, Call) and expr.function == "cast" and expr.args[0] in self._dtypes:
            source, dtype = expr.args
            if isinstance(dtype, Const) and dtype not in self._dtypes[source]:
                return set()
        if isinstance(expr, Ref) and expr.space == "let":
            return self._shared(self._lets[expr.name], {})
        if isinstance(expr, Ref):
            return scope.get(expr, set()) if expr.space == "local" else {expr}
        if isinstance(expr, Loop):
            return self._shared(expr.element, self._inside(expr, scope))
        return {param for part in children(expr) for param in self._shared(part, scope)}

    def _inside(self, loop: Loop, scope: _Scope) -> _Scope:
        for clause in loop.clauses:
            pairs = zip(clause.targets, clause.sources, strict=False)
            scope = {**scope, **{target: self._shared(source, scope) for target, source in pairs}}
        return scope

    def _moves_members(self, value: Expr, members: Ref) -> bool:
        """Whether a list may have one of `members` at another position than its own."""
        if isinstance(value, Ref) and value.space == "let":
            return self._moves_members(self._lets[value.name], members)
        if isinstance(value, Cond):
            return any(self._moves_members(each, members) for each in (value.then, value.otherwise))
        if isinstance(value, Loop) and len(value.clauses) == 1 and (clause := value.clauses[0]).test is None:
            pairs = zip(clause.targets, clause.sources, strict=False)
            others = {target: self._shared(source, {}) for target, source in pairs if source != members}
            return members in self._shared(value.element, others)
        return value != members and members in self._shared(value, {})

    def _passed(self, expr: Expr, scope: _Scope) -> Iterator[_Passed]:
        """The params that reach a launch or a cast. A hand-written function may be given an output to fill."""
        if isinstance(expr, Ref) and expr.space == "let":
            yield from self._passed(self._lets[expr.name], {})
        elif isinstance(expr, Launch) and (operator := self._operators.get(expr.function)):
            in_place = {each.name for each in operator.contract.outputs if each.in_place}
            for operand, argument in zip(operator.l0_params, expr.args, strict=False):
                writer = operator.name if operand.name in in_place else None
                yield from (_Passed(param, writer) for param in self._shared(argument, scope))
        elif is_call(expr, "cast") or (isinstance(expr, Launch) and expr.function in STOCK):
            yield from (_Passed(param) for param in self._shared(children(expr)[0], scope))
        inner = self._inside(expr, scope) if isinstance(expr, Loop) else scope
        for part in children(expr):
            yield from self._passed(part, inner)
