"""The statements of one layer's function. The evaluator runs them and the emitter prints them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from opgen.expr.nodes import Expr, Ref, refs
from opgen.ir.operands import Operand
from opgen.ir.rules import Failure


@dataclass(frozen=True, slots=True)
class Let:
    name: Ref
    value: Expr


@dataclass(frozen=True, slots=True)
class Require:
    id: str
    condition: Expr
    message: tuple[str | Expr | Failure, ...]
    null: bool = False


@dataclass(frozen=True, slots=True)
class If:
    """Runs `body` if `test` is known to hold."""

    test: Expr
    body: tuple[Statement, ...]


@dataclass(frozen=True, slots=True)
class For:
    """Runs `body` with `index` from 0 to `count`."""

    count: Expr
    body: tuple[Statement, ...]


@dataclass(frozen=True, slots=True)
class Produce:
    """Gives an output, or the member at `index`, whichever of these facts the layer is asked for."""

    output: Operand
    shape: Expr | None = None
    dtype: Expr | None = None
    format: Expr | None = None


@dataclass(frozen=True, slots=True)
class Export:
    """Hands a value to the code around the statements: a fact, a field of the tiling data, a planner's argument."""

    group: str
    name: str
    value: Expr


@dataclass(frozen=True, slots=True)
class Store:
    """Casts a launch's result and copies it to the caller's output."""

    output: Operand
    value: Expr


Statement = Let | Require | If | For | Produce | Export | Store
Program = tuple[Statement, ...]


def flatten(program: Sequence[Statement]) -> Iterator[Statement]:
    for statement in program:
        yield statement
        if isinstance(statement, If | For):
            yield from flatten(statement.body)


def expressions(statement: Statement) -> list[Expr]:
    """The expressions that a statement itself holds."""
    if isinstance(statement, Require):
        found = [statement.condition]
        for part in statement.message:
            if isinstance(part, Failure):
                found += (value for _, value in part.reads)
            elif not isinstance(part, str):
                found.append(part)
        return found
    if isinstance(statement, If):
        return [statement.test]
    if isinstance(statement, For):
        return [statement.count]
    if isinstance(statement, Produce):
        return [fact for fact in (statement.shape, statement.dtype, statement.format) if fact]
    return [statement.value]


def read_by(program: Sequence[Statement]) -> set[Ref]:
    return {ref for statement in flatten(program) for expr in expressions(statement) for ref in refs(expr)}
