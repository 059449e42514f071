"""What the type checker asks of the place where an expression stands."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Mapping
from typing import Protocol

from opgen.diagnostics import Span, SpecError
from opgen.expr.nodes import Expr, Ref
from opgen.expr.types import INT, Type


class Places(Protocol):
    def span(self, node: ast.expr) -> Span: ...

    def error(self, node: ast.expr, id: str, message: str, hint: str = "") -> SpecError: ...


class Typing(Protocol):
    """The checker, as the rules for calls see it."""

    places: Places
    names: Names

    def check(self, node: ast.expr) -> Expr: ...

    def expect(self, node: ast.expr, wanted: Type) -> Expr: ...

    def convert(self, node: ast.expr, expr: Expr, wanted: Type) -> Expr: ...

    def maybe_absent(self, node: ast.expr) -> Expr: ...

    def as_list(self, node: ast.expr) -> Expr: ...

    def comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> Expr: ...


class Names:
    """A scope. This one is empty."""

    def lookup(self, name: str) -> Expr | None:
        return None

    def known(self) -> Iterable[str]:
        """Every name, for suggestions."""
        return ()

    def is_optional(self, ref: Ref) -> bool:
        return False

    def needs(self, ref: Ref) -> Mapping[str, Span]:
        """The optional inputs that a `let` reads without testing for them, and where it does."""
        return {}

    def definition(self, ref: Ref) -> Expr | None:
        return None

    def read_contents(self, operands: set[Ref], span: Span) -> Type:
        """Notes that `.value` of these operands is read, and gives the type of its items."""
        return INT

    def call(self, checker: Typing, name: str, node: ast.Call) -> Expr | None:
        """A call that only this scope knows, such as a launch."""
        return None
