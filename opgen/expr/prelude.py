"""The functions of `prelude.txt`, type-checked."""

from __future__ import annotations

import ast
from functools import cache
from typing import NamedTuple

from opgen.diagnostics import Span, SpecError, fault
from opgen.expr.check import Checker
from opgen.expr.names import Names
from opgen.expr.nodes import Expr, Ref, anything, is_call
from opgen.expr.signatures import PRELUDE_PATH, annotation, prelude_definitions, signatures
from opgen.expr.types import BOOL, INT


class Assign(NamedTuple):
    name: Ref
    value: Expr


class Assert(NamedTuple):
    condition: Expr
    reason: str

    @property
    def renames(self) -> bool:
        """Whether it is `assert ok(v)`, which gives v's failure a better reason."""
        return is_call(self.condition, "ok")


class Function(NamedTuple):
    name: str
    doc: str
    params: tuple[Ref, ...]
    steps: tuple[Assign | Assert, ...]
    result: Expr
    long: bool  # whether the result may be much longer than a shape


class _Locals(Names):
    def __init__(self, params: tuple[Ref, ...]) -> None:
        self.table: dict[str, Expr] = {"_": anything(INT), **{param.name: param for param in params}}

    def lookup(self, name: str) -> Expr | None:
        return self.table.get(name)


class _Places:
    def span(self, node: ast.expr) -> Span:
        return Span(str(PRELUDE_PATH), node.lineno, node.col_offset + 1)

    def error(self, node: ast.expr, id: str, message: str, hint: str = "") -> SpecError:
        return fault(self.span(node), id, message, hint)


@cache
def function(name: str) -> Function:
    definition, signature = prelude_definitions()[name], signatures()[name]
    params = tuple(Ref(param, "local", type) for param, type in signature.params.items())
    names = _Locals(params)
    checker = Checker(_Places(), names)
    _, *body, last = definition.body
    steps: list[Assign | Assert] = []
    for statement in body:
        if isinstance(statement, ast.Assert):
            assert statement.msg is not None
            steps.append(Assert(checker.expect(statement.test, BOOL), ast.literal_eval(statement.msg)))
        else:
            assert isinstance(statement, ast.Assign)
            value = checker.check(statement.value)
            local = Ref(annotation(statement.targets[0]), "local", value.type)
            names.table[local.name] = local
            steps.append(Assign(local, value))
    assert isinstance(last, ast.Return) and last.value is not None
    result = checker.expect(last.value, signature.result)
    doc = ast.get_docstring(definition) or ""
    return Function(name, doc, params, tuple(steps), result, annotation(definition.returns) == "ints")
