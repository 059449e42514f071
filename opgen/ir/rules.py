"""Rules: what must hold of a call, in which layers, and what to say if it does not."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum

from opgen.diagnostics import Span
from opgen.expr.nodes import Expr, Ref


class Stage(IntEnum):
    """The order in which rules are applied. Output i comes at OUTPUTS + i."""

    PRESENCE = 0
    CHIP = 1
    LENGTHS = 2
    ATTRS = 3
    DTYPES = 4
    RANKS = 5
    PATTERNS = 6
    DIMS = 7
    AFTER_DIMS = 8
    BROADCAST = 9
    CHECKS = 10
    OUTPUTS = 11
    TILING = 10_000


@dataclass(frozen=True, slots=True)
class Failure:
    """The part of a message that is empty unless the rule could not be computed. Then it gives the reason."""

    source: str = ""
    reads: tuple[tuple[str, Expr], ...] = ()


@dataclass(frozen=True, slots=True)
class Reads:
    """The part of a message that lists the values which `expr` reads."""

    expr: Expr


Part = str | Expr | Failure | Reads
Message = tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Rule:
    id: str
    condition: Expr  # the call is refused if this is false or fails; unknown passes
    message: Message
    stage: int
    layers: tuple[str, ...]
    span: Span = field(compare=False)
    socs: tuple[str, ...] | None = None  # None: on every chip
    when: Expr | None = None  # skipped unless this is known to hold
    each: Ref | None = None  # applied to each `index` of this list
    null: bool = False  # whether aclnn reports it as a null pointer
    explained: bool = False  # whether the message also covers the ways in which the condition can fail


def rule_suffix(id: str) -> str:
    """How a logged message ends, so that people and tools can tell which rule refused."""
    return f" [rule {id}]"


def rule_of(message: str) -> str | None:
    _, found, rest = message.rpartition(" [rule ")
    return rest[:-1] if found and rest.endswith("]") else None
