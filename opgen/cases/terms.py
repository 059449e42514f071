"""Expressions together with the values around them, so that a value can be traced back to the operands."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from opgen.expr import prelude
from opgen.expr.nodes import GATHERERS, Bind, Call, Clause, Cond, Expr, Loop, Ref, call, is_call, item_type, number
from opgen.reference.evaluate import Evaluator
from opgen.reference.primitives import PRIMITIVES, TOTAL
from opgen.reference.values import Value

_MOST_ITEMS = 64  # that are traced in one list
_SPECIAL = frozenset({"and", "or", "cast", "host_tensor", "spread"})


@dataclass(frozen=True, slots=True)
class Term:
    expr: Expr
    evaluate: Evaluator
    lets: Mapping[str, Expr]
    locals: Mapping[str, Term] = field(default_factory=dict)

    @property
    def value(self) -> Value:
        return self.evaluate(self.expr)

    @property
    def function(self) -> str:
        return self.expr.function if isinstance(self.expr, Call | Loop) else ""

    @property
    def args(self) -> list[Term]:
        return [self.beside(arg) for arg in self.expr.args] if isinstance(self.expr, Call) else []

    def beside(self, expr: Expr) -> Term:
        """Another expression in the same scope."""
        return Term(expr, self.evaluate, self.lets, self.locals)

    def item(self, position: int) -> Term:
        return self.beside(call("at", item_type(self.expr), self.expr, number(position)))

    def binding(self, name: Ref, term: Term) -> Term:
        evaluate = self.evaluate.nested()
        evaluate.bind(name, term.value)
        return Term(self.expr, evaluate, self.lets, {**self.locals, name.name: term})

    def definition(self) -> Term | None:
        """What a name, a conditional or a call of the prelude stands for here."""
        expr = self.expr
        if isinstance(expr, Ref) and expr.space == "let":
            return self.beside(self.lets[expr.name])
        if isinstance(expr, Ref):
            return self.locals.get(expr.name) if expr.space == "local" else None
        if isinstance(expr, Bind):
            return self.binding(expr.name, self.beside(expr.value)).beside(expr.body)
        if isinstance(expr, Cond) and isinstance(taken := self.evaluate(expr.test), bool):
            return self.beside(expr.then if taken else expr.otherwise)
        return self.inlined()[-1] if self.is_prelude else None

    @property
    def is_prelude(self) -> bool:
        name = self.function
        return bool(name) and not (name in PRIMITIVES or name in TOTAL or name in GATHERERS or name in _SPECIAL)

    def inlined(self) -> list[Term]:
        """A prelude call's assertions and then its result. It ends early at an assertion that does not hold."""
        function = prelude.function(self.function)
        scope = Term(function.result, Evaluator({}), {})
        for param, arg in zip(function.params, self.args, strict=True):
            scope = scope.binding(param, arg)
        asserted = []
        for step in function.steps:
            if isinstance(step, prelude.Assign):
                scope = scope.binding(step.name, scope.beside(step.value))
                continue
            asserted.append(scope.beside(step.condition))
            if asserted[-1].value is not True:
                return asserted
        return [*asserted, scope]

    def sources(self) -> list[Term]:
        """The lists that a gatherer draws on."""
        if isinstance(self.expr, Loop):
            return [self.beside(source) for source in self.expr.clauses[0].sources]
        return [arg.args[0] for arg in self.args if is_call(arg.expr, "spread")]

    def items(self) -> list[Term]:
        """The first items of a gatherer."""
        if isinstance(self.expr, Loop):
            return list(islice(self._unrolled(self.expr.clauses, self.expr.element), _MOST_ITEMS))
        found: list[Term] = []
        for arg in self.args:
            if not is_call(arg.expr, "spread"):
                found.append(arg)
            elif isinstance(listed := arg.args[0].value, tuple):
                found += (arg.args[0].item(i) for i in range(min(len(listed), _MOST_ITEMS)))
        return found

    def _unrolled(self, clauses: Sequence[Clause], element: Expr) -> Iterator[Term]:
        if not clauses:
            yield self.beside(element)
            return
        clause = clauses[0]
        sources = [self.beside(source) for source in clause.sources]
        lengths = [len(listed) if isinstance(listed := source.value, tuple) else 0 for source in sources]
        for position in range(min(*lengths, _MOST_ITEMS)):
            scope = self
            for target, source in zip(clause.targets, sources, strict=True):
                scope = scope.binding(target, source.item(position))
            if clause.position:
                scope = scope.binding(clause.position, self.beside(number(position)))
            if clause.test is None or scope.evaluate(clause.test) is True:
                yield from scope._unrolled(clauses[1:], element)
