"""The built-in tiling kinds: the one statement of each one's tiling data, variants and limits.

The planners in templates/support/plan*.h fill these fields, and docs/tiling.md explains them to kernel authors.
"""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

_STRUCT_CODES = {"int64_t": "q", "uint64_t": "Q", "float": "f"}


class Field(NamedTuple):
    name: str
    ctype: str
    count: int  # type: ignore[assignment]  # 1 is a plain member; more is an array
    doc: str

    @property
    def member(self) -> str:
        """The name in C++."""
        first, *rest = self.name.split("_")
        return first + "".join(word.capitalize() for word in rest)


class Variant(NamedTuple):
    name: str
    doc: str
    syncs_cores: bool = False  # its cores wait for one another, so tiling must ask for them to be launched together


class Limits(NamedTuple):
    """What a kind asks of its streamed inputs and its outputs. No kind takes a dtype without a fixed size."""

    sub_byte: bool = False  # whether dtypes that are not a whole number of bytes are taken
    max_rank: int | None = None
    max_inputs: int | None = None  # streamed inputs; list members and absent optional inputs count one each
    max_elements: int = 2**56  # in one tensor, so that every byte offset fits int64


class Kind(NamedTuple):
    name: str
    fields: tuple[Field, ...]
    variants: tuple[Variant, ...]  # a variant's tiling key is its position
    uses_workspace: bool
    limits: Limits


def _int(name: str, doc: str, count: int = 1) -> Field:
    return Field(name, "int64_t", count, doc)


_MAX_RANK = 8
_BROADCAST_INPUTS = 8

_SHARES = (
    _int("total", "Elements that the cores share out."),
    _int("core_elements", "Elements in each core's share, before the extra ones."),
    _int("extra_cores", "How many cores, counted from the first, take extra elements."),
    _int("extra_elements", "How many more each of those takes."),
    _int("unit", "The fewest elements that fill whole 32-byte blocks in every streamed operand."),
    _int("tile", "Elements in one UB buffer; a multiple of unit."),
)
_SCALAR_MASK = Field("scalar_mask", "uint64_t", 1, "Bit i is set if streamed input i is read once, as a scalar.")
_EMPTY = Variant("empty", "The output has no elements: there is nothing to do.")

_JOIN_FIELDS = (
    *_SHARES,
    _int("rows", "The product of the whole tensor's dims before the axis."),
    _int("row_elements", "The product of its other dims. Each member holds its element count / rows of every row."),
    _int("members", "Tensors in the list, empty ones included."),
)
_JOIN_VARIANTS = (
    _EMPTY,
    Variant("one_row", "The members lie end to end in the whole tensor."),
    Variant("many_rows", "Each row of the whole tensor holds one row of every member."),
)

KINDS = {
    kind.name: kind
    for kind in (
        Kind(
            "elementwise",
            (*_SHARES, _SCALAR_MASK),
            (_EMPTY, Variant("flat", "Every operand but the scalars is a flat run of total elements.")),
            uses_workspace=False,
            limits=Limits(sub_byte=True, max_inputs=64),
        ),
        Kind(
            "broadcast",
            (
                *_SHARES,
                _SCALAR_MASK,
                _int("rank", "Dims of the output after merging; at least 1."),
                _int("dims", "The merged dims, outermost first.", _MAX_RANK),
                _int(
                    "strides",
                    f"Entry {_MAX_RANK} * i + d is input i's stride along dim d, in elements; 0 where it repeats.",
                    _BROADCAST_INPUTS * _MAX_RANK,
                ),
            ),
            (
                _EMPTY,
                Variant("all_scalar", "Every input is a scalar."),
                Variant("some_scalar", "Some inputs are scalars and the others have the output's shape."),
                Variant("same_shape", "Every input has the output's shape."),
                Variant("broadcast", "An input that is not a scalar repeats along some dim."),
            ),
            uses_workspace=False,
            limits=Limits(max_rank=_MAX_RANK, max_inputs=_BROADCAST_INPUTS),
        ),
        Kind(
            "reduce",
            (
                *_SHARES,
                _int("outputs", "Elements in each output."),
                _int("reduced", "Input elements that go into one output element."),
                _int("tile_outputs", "Output elements accumulated at once; a multiple of unit."),
                _int("tile_reduced", "Input elements that one tile holds for each of them."),
                _int("inner_reduced", "1 if the innermost merged dim is reduced, 0 if it is kept."),
                _int("accumulator_bytes", "Size of a running or partial result: the widest dtype's, and at least 4."),
                _int("kept_rank", "Kept dims after merging; 0 if there is one output element."),
                _int("reduced_rank", "Reduced dims after merging; 0 if nothing is reduced."),
                # Merged dims are kept and reduced by turns, so each sort has at most half of them.
                _int("kept_dims", "The merged kept dims, outermost first.", _MAX_RANK // 2),
                _int("kept_strides", "Their strides in the input, in elements.", _MAX_RANK // 2),
                _int("reduced_dims", "The merged reduced dims, outermost first.", _MAX_RANK // 2),
                _int("reduced_strides", "Their strides in the input, in elements.", _MAX_RANK // 2),
            ),
            (
                Variant("empty", "The input has no elements: write the identity to each output element, if any."),
                Variant("split_outputs", "Each core computes its own output elements from start to finish."),
                Variant(
                    "split_reduced",
                    "Cores share the input, leave partial results in workspace and combine them.",
                    syncs_cores=True,
                ),
            ),
            uses_workspace=True,
            limits=Limits(max_rank=_MAX_RANK, max_inputs=64),
        ),
        Kind("concat", _JOIN_FIELDS, _JOIN_VARIANTS, uses_workspace=False, limits=Limits()),
        Kind("split", _JOIN_FIELDS, _JOIN_VARIANTS, uses_workspace=False, limits=Limits()),
    )
}


def _layout(fields: Sequence[Field]) -> str:
    """The struct with each member at its natural alignment, as C++ lays it out."""
    codes = [_STRUCT_CODES[field.ctype] for field in fields]
    tail = "0q" if {"q", "Q"} & set(codes) else ""
    return "@" + "".join(f"{field.count}{code}" for field, code in zip(fields, codes, strict=True)) + tail


def size_of(fields: Sequence[Field]) -> int:
    return struct.calcsize(_layout(fields))


def decode(fields: Sequence[Field], raw: bytes) -> dict[str, Any]:
    """Tiling data by field name: an int, or a list for an array. Raises struct.error if `raw` has the wrong size."""
    values = iter(struct.unpack(_layout(fields), raw))
    return {
        field.name: next(values) if field.count == 1 else [next(values) for _ in range(field.count)] for field in fields
    }
