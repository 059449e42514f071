"""Evaluates expressions."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from opgen.expr import prelude
from opgen.expr.nodes import GATHERERS, Bind, Call, Clause, Cond, Const, Expr, Launch, Loop, Ref, Rounds
from opgen.expr.types import BOOL, FLOAT, TENSOR
from opgen.ir.lets import is_per_member
from opgen.reference.gather import Gatherer, gatherer
from opgen.reference.primitives import BAD_CHUNK, PRIMITIVES, TOTAL
from opgen.reference.values import ABSENT, EMPTY, UNKNOWN, Fault, Value, first_fault, float32, join

# The value of each (space, name).
Variables = dict[tuple[str, str], Value]
Effects = Callable[[Call | Launch, Sequence[Value]], Value]


class Evaluator:
    """`effects` carries out launches and casts. Lets that are not among the variables are computed from `lets`."""

    def __init__(
        self, variables: Variables, lets: Mapping[str, Expr] | None = None, effects: Effects | None = None
    ) -> None:
        self.variables = variables
        self._lets = lets or {}
        self._effects = effects
        self._computed: dict[str, Value] = {}  # lets, shared with nested scopes so that a loop computes none twice

    def bind(self, name: Ref, value: Value) -> None:
        self.variables[name.space, name.name] = value

    def __call__(self, expr: Expr) -> Value:
        if isinstance(expr, Ref):
            key = (expr.space, expr.name)
            if key in self.variables:
                return self.variables[key]
            if expr.name not in self._computed or is_per_member(expr.name):
                self._computed[expr.name] = self(self._lets[expr.name])
            return self._computed[expr.name]
        if isinstance(expr, Call):
            return self._call(expr)
        if isinstance(expr, Const):
            return float32(expr.value) if expr.type == FLOAT else ABSENT if expr.type == TENSOR else expr.value
        if isinstance(expr, Cond):
            test = self(expr.test)
            if test is UNKNOWN:
                return join(self(expr.then), self(expr.otherwise), expr.type)
            return test if isinstance(test, Fault) else self(expr.then if test else expr.otherwise)
        if isinstance(expr, Loop):
            gathered = gatherer(expr.function, expr.type)
            self.nested()._loop(expr.clauses, expr.element, gathered)
            return gathered.result()
        if isinstance(expr, Bind):
            self.bind(expr.name, self(expr.value))
            return self(expr.body)
        return self._rounds(expr) if isinstance(expr, Rounds) else self._effect(expr)

    def nested(self) -> Evaluator:
        """A scope of its own for variables."""
        inner = Evaluator(dict(self.variables), self._lets, self._effects)
        inner._computed = self._computed
        return inner

    def _call(self, node: Call) -> Value:
        function = node.function
        if function in GATHERERS:
            return self._gather(node)
        if function in ("and", "or"):
            first, decisive = self(node.args[0]), function == "or"
            if first is UNKNOWN:
                return join(decisive, self(node.args[1]), BOOL)
            return first if isinstance(first, Fault) or first == decisive else self(node.args[1])
        if function in ("cast", "host_tensor"):
            return self._effect(node)
        args = [self(arg) for arg in node.args]
        if function in TOTAL:
            return TOTAL[function](node, *args)
        if fault := first_fault(*args):
            return fault
        return PRIMITIVES[function](node, *args) if function in PRIMITIVES else _apply(prelude.function(function), args)

    def _gather(self, node: Call) -> Value:
        gathered = gatherer(node.function, node.type)
        for arg in node.args:
            if isinstance(arg, Call) and arg.function == "spread":
                for (item,) in _items([self(arg.args[0])], gathered):
                    gathered.add(item)
            else:
                gathered.add(self(arg))
        return gathered.result()

    def _loop(self, clauses: Sequence[Clause], element: Expr, gathered: Gatherer) -> None:
        if not clauses:
            return gathered.add(self(element))
        clause = clauses[0]
        scope = self.nested() if len(clauses) > 1 else self
        for position, values in enumerate(_items([self(source) for source in clause.sources], gathered)):
            if gathered.settled is not None:
                break
            for target, value in zip(clause.targets, values, strict=True):
                scope.bind(target, value)
            if clause.position:
                scope.bind(clause.position, position)
            kept = scope(clause.test) if clause.test else True
            if kept is True:
                (scope.nested() if len(clauses) > 1 else scope)._loop(clauses[1:], element, gathered)
            elif kept is not False:
                gathered.lose() if kept is UNKNOWN else gathered.fail(kept)
        return None

    def _effect(self, node: Call | Launch) -> Value:
        assert self._effects is not None
        return self._effects(node, [self(arg) for arg in node.args])

    def _rounds(self, node: Rounds) -> Value:
        items, size = self(node.items), self(node.size)
        if fault := first_fault(items, size):
            return fault
        if not items or (size < 2 and len(items) > 1):
            return BAD_CHUNK if items else EMPTY
        while len(items) > 1:
            results = []
            for start in range(0, len(items), size):
                group = items[start : start + size]
                self.bind(node.group, group)
                results.append(self(node.body) if len(group) > 1 else group[0])
                if isinstance(results[-1], Fault):
                    return results[-1]
            items = tuple(results)
        return items[0]


def _items(sources: Sequence[Value], gathered: Gatherer) -> Sequence[tuple[Value, ...]]:
    """The lists zipped; nothing if one has failed or is of unknown length, which `gathered` is told."""
    if fault := first_fault(*sources):
        gathered.fail(fault)
    elif any(source is UNKNOWN for source in sources):
        gathered.lose()
    else:
        return list(zip(*sources, strict=False))
    return ()


def _apply(function: prelude.Function, args: Sequence[Value]) -> Value:
    evaluate = Evaluator({("local", param.name): arg for param, arg in zip(function.params, args, strict=True)})
    for step in function.steps:
        if isinstance(step, prelude.Assign):
            evaluate.bind(step.name, evaluate(step.value))
        elif (verdict := evaluate(step.condition)) is False or isinstance(verdict, Fault):
            return verdict if isinstance(verdict, Fault) and not step.renames else Fault(step.reason)
    return evaluate(function.result)
