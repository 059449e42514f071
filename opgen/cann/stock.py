"""The l0 functions that CANN ships in aclnn_kernels/, which `run` may call without declaring them."""

from __future__ import annotations

from typing import NamedTuple


class L0Function(NamedTuple):
    header: str
    kinds: tuple[str, ...]  # of its parameters, as `uses` spells them


STOCK = {
    "Reshape": L0Function("aclnn_kernels/reshape.h", ("tensor", "int_list")),
    "Slice": L0Function("aclnn_kernels/slice.h", ("tensor", "int_list", "int_list")),
    "Transpose": L0Function("aclnn_kernels/transpose.h", ("tensor", "int_list")),
}
VIEWS = frozenset({"Reshape"})  # these launch nothing, and return the memory that they were given
