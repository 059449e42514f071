"""A spec as it was written: well-formed, with names not yet resolved and expressions not yet parsed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from opgen.diagnostics import Span
from opgen.spec.source import Source

T = TypeVar("T")
# A value for each chip of the spec, in the order of `socs`. Empty if the key was left out; a limit may skip chips.
PerChip = Mapping[str, T]
# An attr's value: int, float, bool, str (a dtype by its canonical name), or a tuple of values.
Value = Any

LAYERS = ("infershape", "tiling", "aclnn")
PARTS = ("def", "proto", "infershape", "tiling", "l0", "aclnn", "docs", "example", "cmake")


@dataclass(frozen=True, slots=True)
class Limits:
    """`rank`, `numel` or `list`. A plain number and `size` both give `exact`."""

    min: PerChip[Source] = field(default_factory=dict)
    max: PerChip[Source] = field(default_factory=dict)
    exact: PerChip[Source] = field(default_factory=dict)
    at: tuple[str, ...] = LAYERS


@dataclass(frozen=True, slots=True)
class Tensor:
    name: str
    span: Span = field(compare=False)
    dtype: PerChip[tuple[Source, ...]] = field(default_factory=dict)
    format: PerChip[tuple[Source, ...]] = field(default_factory=dict)
    rank: Limits | None = None
    numel: Limits | None = None
    shape: Source | None = None
    list: Limits | None = None  # `list: true` is Limits()
    optional: bool = False
    when: Source | None = None
    flags: tuple[str, ...] = ()
    doc: str = ""


@dataclass(frozen=True, slots=True)
class Attr:
    name: str
    span: Span = field(compare=False)
    type: str = "int"  # int, float, bool, string, dtype, list_list_int; on an aclnn param also uint and scalar
    list: Limits | None = None
    default: Value = None  # None: the attr is required
    min: PerChip[Source] = field(default_factory=dict)
    max: PerChip[Source] = field(default_factory=dict)
    one_of: PerChip[tuple[Value, ...]] = field(default_factory=dict)
    length_of: Source | None = None
    dtype: PerChip[tuple[Source, ...]] = field(default_factory=dict)  # a scalar param's
    optional: bool = False  # an aclnn array or scalar that may be null
    flags: tuple[str, ...] = ()
    doc: str = ""


@dataclass(frozen=True, slots=True)
class Broadcast:
    kind: str  # none, scalar or numpy
    span: Span = field(compare=False)
    of: tuple[Source, ...] = ()  # empty: every input


@dataclass(frozen=True, slots=True)
class Let:
    name: str
    span: Span = field(compare=False)
    value: PerChip[Source] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Check:
    require: Source
    id: Source | None = None
    when: Source | None = None
    message: Source | None = None
    at: tuple[str, ...] = LAYERS


@dataclass(frozen=True, slots=True)
class Row:
    """One row of `dtypes`: a canonical (dtype, format) for each operand. The format is None where none was written."""

    cells: tuple[tuple[str, str | None], ...]
    span: Span = field(compare=False)


@dataclass(frozen=True, slots=True)
class Interface:
    """Operands and their rules: what an operator and an aclnn entry have in common."""

    inputs: tuple[Tensor, ...] = ()
    attrs: tuple[Attr, ...] = ()
    outputs: tuple[Tensor, ...] = ()
    broadcast: Broadcast | None = None
    lets: tuple[Let, ...] = ()
    checks: tuple[Check, ...] = ()
    rows: PerChip[tuple[Row, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class KindTiling:
    kind: str  # elementwise, broadcast, reduce, concat or split
    span: Span = field(compare=False)
    axis: Source | None = None
    of: tuple[Source, ...] = ()  # the inputs that stream through UB; empty: those whose contents the host does not read
    buffers: Source | None = None  # temporary UB buffers that the kernel needs beside its operands


@dataclass(frozen=True, slots=True)
class FormulaTiling:
    span: Span = field(compare=False)
    data: tuple[Let, ...] = ()
    block_dim: PerChip[Source] = field(default_factory=dict)
    variants: tuple[Let, ...] = ()
    workspace: PerChip[Source] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Param:
    """An aclnn parameter. `own` holds the keys written on it, and `given` names them."""

    own: Tensor | Attr
    given: frozenset[str]
    like: Source | None = None
    out: bool = False  # written, or `like` an output
    ctype: Source | None = None  # its C type, where the default is not the one wanted

    @property
    def name(self) -> str:
        return self.own.name


@dataclass(frozen=True, slots=True)
class InPlace:
    """`inplace: self`, or `inplace: {param: self, ctype: ...}`."""

    param: Source
    ctype: Source | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    name: str  # without the `aclnn` prefix
    span: Span = field(compare=False)
    params: tuple[Param, ...] = ()
    summary: str = ""
    socs: tuple[str, ...] = ()  # the operator's, unless the entry lists some of them
    broadcast: Broadcast | None = None
    lets: tuple[Let, ...] = ()
    checks: tuple[Check, ...] = ()
    run: tuple[Let, ...] = ()  # one for each output
    manual: bool = False
    inplace: InPlace | None = None


@dataclass(frozen=True, slots=True)
class Use:
    """A hand-written l0 function that returns one tensor."""

    name: str
    span: Span = field(compare=False)
    header: str = ""
    params: tuple[str, ...] = ()  # tensor, tensor_list, int, int_list, float, bool, string, dtype or scalar


@dataclass(frozen=True, slots=True)
class Example:
    case: Mapping[str, Any]  # plain JSON values
    span: Span = field(compare=False)


@dataclass(frozen=True, slots=True)
class Spec:
    path: str
    op: Source
    socs: tuple[str, ...]
    interface: Interface
    summary: str = ""
    max_kernel_args: PerChip[Source] = field(default_factory=dict)
    tiling: KindTiling | FormulaTiling | None = None
    # Keys are setter names without `Flag` (DynamicFormat), or hold a dot (opFile.value).
    config: PerChip[Mapping[str, bool | str]] = field(default_factory=dict)
    entries: tuple[Entry, ...] = ()
    uses: tuple[Use, ...] = ()
    generate: tuple[str, ...] = PARTS
    examples: tuple[Example, ...] = ()
