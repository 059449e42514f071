"""What the case runner is asked and what it answers. Operands and attributes are positional, as in CANN."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

Number: TypeAlias = bool | int | float | complex
Shape: TypeAlias = tuple[int, ...]
AttrType: TypeAlias = Literal["int", "float", "bool", "string", "list_int", "list_float", "list_bool", "list_list_int"]

DEFAULT_SOC = "ascend910b"


@dataclass(frozen=True, slots=True)
class WireTensor:
    shape: Sequence[int] = ()  # the origin shape for a node, the view shape for an API
    dtype: str = "undefined"
    format: str = "ND"
    origin_format: str | None = None  # by default `format`
    value: Sequence[Number] | None = None  # the elements of `shape` in row-major order, wherever the strides put them
    strides: Sequence[int] | None = None
    offset: int = 0
    storage_shape: Sequence[int] | None = None  # by default `shape`; for a strided view, flat and just long enough
    range: Sequence[tuple[int, int]] | None = None  # (min, max) of each dim; by default (0, -1) for an unknown one


@dataclass(frozen=True, slots=True)
class WireAttr:
    type: AttrType
    value: Any


@dataclass(frozen=True, slots=True)
class WireScalar:
    value: Number
    dtype: str


@dataclass(frozen=True, slots=True)
class WireDType:
    """An aclDataType argument."""

    name: str


# A sequence becomes whichever list or array the API declares; None is a null pointer.
Arg: TypeAlias = "WireTensor | WireScalar | WireDType | bool | int | float | str | Sequence[Arg] | None"


@dataclass(frozen=True, slots=True)
class NodeRequest:
    op: str
    layer: Literal["infershape", "range", "tiling"]
    inputs: Sequence[Sequence[WireTensor]]  # the tensors of each IR input; none if it is absent
    outputs: Sequence[Sequence[WireTensor]]  # likewise; inference ignores their shapes
    attrs: Sequence[WireAttr] = ()
    soc: str = DEFAULT_SOC
    cores: int | None = None
    ub_bytes: int | None = None
    # By name; the others take their registered defaults. With None the node has no private attrs at all.
    private_attrs: Sequence[tuple[str, WireAttr]] | None = ()
    short_version: str | None = None  # another spelling of the chip's Short_SoC_version
    count_allocations: bool = False


@dataclass(frozen=True, slots=True)
class ApiRequest:
    api: str
    soc: str
    args: Sequence[Arg]  # without workspaceSize and executor
    outputs: Sequence[int] = ()  # the positions in `args` of the tensors and lists that the API writes
    short_version: str | None = None


@dataclass(frozen=True, slots=True)
class DefRequest:
    op: str


Request: TypeAlias = NodeRequest | ApiRequest | DefRequest


class Tiling(NamedTuple):
    """None stands for what the tiling function never set."""

    key: int | None
    block_dim: int | None
    workspaces: tuple[int | None, ...] | None
    data: bytes
    unset: tuple[int, ...]  # offsets in `data` that were never written, padding included; not measured for a launch


class LaunchTensor(NamedTuple):
    shape: Shape
    dtype: str
    format: str


class Launch(NamedTuple):
    op: str
    inputs: tuple[LaunchTensor, ...]  # lists are flattened
    outputs: tuple[LaunchTensor, ...]
    refused: bool  # by the definition's rows or by the tiling function
    tiling: Tiling | None


class Reply(NamedTuple):
    """Results are grouped like the request's outputs: one entry for each IR output, holding one for each tensor."""

    status: int | None = None  # None after an error or a crash
    log: tuple[str, ...] = ()  # error messages, in order
    error: str | None = None  # why the request could not be run
    crash: str | None = None  # a sanitizer report, signal, leak or hang
    shapes: tuple[tuple[Shape, ...], ...] | None = None
    dtypes: tuple[tuple[str, ...], ...] | None = None  # None without an InferDataType
    ranges: tuple[tuple[tuple[Shape, Shape], ...], ...] | None = None  # the min and the max shape
    tiling: Tiling | None = None
    allocations: int | None = None
    workspace_size: int | None = None  # None if the API did not write it
    launches: tuple[Launch, ...] = ()
    values: tuple[Any, ...] | None = None  # for each output argument: flat contents, a list of those, or None if null
    dfx_args: int | None = None  # how many arguments L2_DFX_PHASE_1 listed; CANN's cache tells calls apart by those
    definition: dict[str, Any] | None = None

    @property
    def ok(self) -> bool:
        return self.status == 0
