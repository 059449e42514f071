"""A lowered operator: everything that generated code, the evaluator and the tools are derived from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from opgen.cann.stock import L0Function
from opgen.diagnostics import Span
from opgen.expr.nodes import Expr, Ref
from opgen.ir.kinds import Field
from opgen.ir.operands import Operand
from opgen.ir.rules import Rule

# A (dtype, format) for each input, then each output.
Row = tuple[tuple[str, str], ...]


class Result(NamedTuple):
    """How an output is computed. For a list, the expressions are those of the member at `index`."""

    output: Operand
    shape: Ref | None  # a let
    dtype: Expr | None
    format: Expr
    length: Expr | None  # a list's, if the spec gives it
    when: Expr | None


@dataclass(frozen=True, slots=True)
class Contract:
    """The operands and rules of an operator or of an aclnn entry."""

    name: str
    socs: tuple[str, ...]
    inputs: tuple[Operand, ...]
    attrs: tuple[Operand, ...]
    outputs: tuple[Operand, ...]
    # Each after those that it reads. Names with a dot are opgen's own, such as `y.shape`.
    lets: Mapping[str, Expr]
    # Forms of some lets that say the same on known inputs, and more on unknown ones.
    sharper_lets: Mapping[str, Expr]
    rules: tuple[Rule, ...]
    results: tuple[Result, ...]
    # The choices that the spec lists for each tensor or scalar, by chip. Empty where any is taken.
    dtypes: Mapping[Ref, Mapping[str, tuple[Expr, ...]]]
    formats: Mapping[Ref, Mapping[str, tuple[Expr, ...]]]
    dims: tuple[str, ...]  # the lets that the inputs' patterns bind

    @property
    def operands(self) -> tuple[Operand, ...]:
        return (*self.inputs, *self.attrs, *self.outputs)


@dataclass(frozen=True, slots=True)
class KindPlan:
    kind: str  # a key of ir.kinds.KINDS
    inputs: tuple[Operand, ...]  # those that stream through UB
    axis: Expr | None  # reduce: a list of axes; concat and split: one axis of the whole tensor; never negative
    buffers: Expr


@dataclass(frozen=True, slots=True)
class FormulaPlan:
    data: tuple[tuple[str, Ref], ...]
    key: Expr
    block_dim: Expr
    workspace: Expr


@dataclass(frozen=True, slots=True)
class Tiling:
    plan: KindPlan | FormulaPlan
    fields: tuple[Field, ...]
    variants: tuple[str, ...]  # by key
    rules: tuple[Rule, ...] = ()  # those that read the platform, so that the guard function cannot apply them


class Param(NamedTuple):
    operand: Operand
    ctype: str


@dataclass(frozen=True, slots=True)
class Entry:
    contract: Contract  # its name is the API's: aclnnAbs
    summary: str
    params: tuple[Param, ...]  # in C order
    run: tuple[Expr, ...] | None  # one for each output; None for `run: manual`
    launches: Mapping[str, str]  # the folder of each operator of the project that it calls
    foreign: Mapping[str, L0Function]  # the stock and hand-written l0 functions that it calls

    span: Span = field(compare=False)

    @property
    def name(self) -> str:
        return self.contract.name


class Example(NamedTuple):
    case: Mapping[str, Any]
    span: Span


@dataclass(frozen=True, slots=True)
class Operator:
    contract: Contract
    folder: str
    summary: str
    rows: Mapping[str, tuple[Row, ...]]  # by chip; empty if the spec leaves a dtype out
    config: Mapping[str, Mapping[str, bool | str]]
    facts: tuple[Ref, ...]  # what the guard function hands to a tiling
    tiling: Tiling | None
    max_lengths: Mapping[str, Mapping[str, int]]  # of each list operand, by chip
    no_l0: str  # why it can have no l0 function; empty if it can
    generate: tuple[str, ...]
    examples: tuple[Example, ...]
    span: Span = field(compare=False)
    entries: tuple[Entry, ...] = ()
    depends_on: tuple[Path, ...] = field(default=(), compare=False)

    @property
    def name(self) -> str:
        return self.contract.name

    @property
    def l0_params(self) -> list[Operand]:
        return [*self.contract.inputs, *(attr for attr in self.contract.attrs if "private" not in attr.flags)]

    @property
    def exports(self) -> tuple[tuple[str, Span], ...]:
        """The names that no other spec of the project may use."""
        own = ((f"operator {self.name}", self.span), (f"folder {self.folder}", self.span))
        return (*own, *((f"entry {entry.name}", entry.span) for entry in self.entries))
