"""A call of one layer, and what comes of it. Both engines take and give these."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Shape = tuple[int, ...]
NULL_POINTER = 161001
INVALID_PARAMETER = 161002
LAUNCH_FAILED = 561103


@dataclass(frozen=True, slots=True)
class Tensor:
    shape: Shape
    dtype: str
    format: str = "ND"  # the storage format
    value: tuple[Any, ...] | None = None  # flat; None if unknown
    origin_format: str | None = None  # by default `format`
    range: tuple[tuple[int, int], ...] | None = None  # each dim's least and greatest value; -1 is unbounded
    strides: Shape | None = None
    offset: int = 0
    storage_shape: Shape | None = None


@dataclass(frozen=True, slots=True)
class Scalar:
    value: Any
    dtype: str


@dataclass(frozen=True, slots=True)
class Call:
    """`layer` is infershape, range (InferShapeRange), tiling or aclnn.

    `args` has every input and attr, or every param of an API: a Tensor, a tuple for any list, a plain value, or None.
    `outputs` has every output of an operator, likewise. Inference reads only how many tensors each has.
    """

    target: str  # the operator or API
    layer: str
    soc: str
    args: Mapping[str, Any]
    outputs: Mapping[str, Any] = field(default_factory=dict)


class TilingResult(NamedTuple):
    """The evaluator knows of a built-in kind only the variant, and that only where the shapes decide it."""

    key: int | None
    variant: str | None
    block_dim: int | None = None
    workspace: int | None = None
    data: Mapping[str, Any] | None = None


class Launched(NamedTuple):
    op: str
    inputs: int
    outputs: int


@dataclass(frozen=True, slots=True)
class Outcome:
    """Outputs are keyed by name. A list output has a tuple of shapes or ranges, and one dtype."""

    ok: bool = False
    rule: str | None = None
    message: str | None = None
    shapes: Mapping[str, Any] | None = None
    dtypes: Mapping[str, str] | None = None
    ranges: Mapping[str, Any] | None = None  # a (least, greatest) for each dim; none if the rank is unknown
    tiling: TilingResult | None = None
    status: int | None = None
    launches: tuple[Launched, ...] | None = None
    values: Mapping[str, Any] | None = None
    error: str | None = None  # why the call could not be run, or how it crashed
