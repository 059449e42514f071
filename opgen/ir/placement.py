"""Lays out one layer's rules and actions as statements, with each let just before its first use."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from opgen.expr.build import all_of, length, on_chips
from opgen.expr.nodes import TRUE, Call, Expr, Ref, refs
from opgen.ir.failures import Failures, quoted
from opgen.ir.lets import Lets, is_per_member
from opgen.ir.rules import Failure, Reads, Rule
from opgen.ir.statements import For, If, Let, Program, Require, Statement, expressions


class Action(NamedTuple):
    statement: Statement
    stage: int
    when: Expr | None = None
    times: Expr | None = None  # repeated for each `index` below this


Step = Rule | Action


def place(steps: Iterable[Step], lets: Lets, ranks: Mapping[Ref, int]) -> Program:
    return _Placer(lets, ranks).place(sorted(steps, key=lambda step: step.stage))


def _scope(step: Step) -> tuple[Expr | None, Expr | None]:
    if isinstance(step, Action):
        return step.when, step.times
    when = all_of([on_chips(step.socs) if step.socs else TRUE, step.when or TRUE])
    return (None if when == TRUE else when), step.each and length(step.each)


class _Placer:
    def __init__(self, lets: Lets, ranks: Mapping[Ref, int]) -> None:
        self._lets = lets
        self._failures = Failures(lets, ranks)
        self._defined: set[str] = set()

    def place(self, steps: Sequence[Step]) -> Program:
        program: list[Statement] = []
        for (when, count), group in groupby(filter(self._is_needed, steps), key=_scope):
            scoped = when is not None or count is not None
            body: list[Statement] = [] if scoped else program
            members: set[str] = set()
            self._define([head for head in (when, count) if head], program, body, members)
            for step in group:
                statement = step.statement if isinstance(step, Action) else self._require(step, scoped)
                self._define(expressions(statement), program, body, members)
                body.append(statement)
            if scoped:
                block: Program = (For(count, tuple(body)),) if count else tuple(body)
                program += (If(when, block),) if when else block
        return tuple(program)

    def _is_needed(self, step: Step) -> bool:
        """A guard that only asks whether something failed is left out if it cannot have."""
        if isinstance(step, Rule) and isinstance(step.condition, Call) and step.condition.function in ("ok", "known"):
            return self._failures.possible(step.condition)
        return True

    def _define(self, exprs: list[Expr], program: list[Statement], body: list[Statement], members: set[str]) -> None:
        for ref in (ref for expr in exprs for ref in refs(expr) if ref.space == "let"):
            if ref.name in self._defined or ref.name in members:
                continue
            per_member = is_per_member(ref.name)
            (members if per_member else self._defined).add(ref.name)
            self._define([self._lets[ref.name]], program, body, members)
            (body if per_member else program).append(Let(ref, self._lets[ref.name]))

    def _require(self, rule: Rule, scoped: bool) -> Require:
        message: list[str | Expr | Failure] = []
        for part in rule.message:
            message += self._listed(self._subject(part.expr)) if isinstance(part, Reads) else [part]
        if not rule.explained and self._failures.possible(rule.condition):
            if any(isinstance(part, Reads) for part in rule.message):
                message.append(Failure())
            else:
                subject = self._subject(rule.condition)
                message.append(Failure(quoted(subject), self._failures.reads(subject)))
        if not scoped:
            self._failures.passed(rule.condition)
        return Require(rule.id, rule.condition, tuple(message), rule.null)

    def _subject(self, expr: Expr) -> Expr:
        """The formula that the spec wrote, out of opgen's own wrapping."""
        if isinstance(expr, Call) and expr.function in ("is_shape", "ok", "known"):
            expr = expr.args[0]
            return self._lets[expr.name] if isinstance(expr, Ref) and expr.space == "let" else expr
        return expr

    def _listed(self, expr: Expr) -> list[str | Expr]:
        parts: list[str | Expr] = []
        for label, value in self._failures.reads(expr):
            parts += [f"{', ' if parts else ' ('}{label} = ", value]
        return [*parts, ")"] if parts else []
