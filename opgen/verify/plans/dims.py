"""Strides, and the shortest loop nest that visits the same elements in the same order."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple


class Loop(NamedTuple):
    size: int
    strides: tuple[int, ...]  # one for each tensor that the loop walks


def stride_of(shape: Sequence[int], dim: int) -> int:
    """The stride of a contiguous tensor, in elements; 0 along a dim of 1, which repeats."""
    return 0 if shape[dim] == 1 else prod(shape[dim + 1 :])


def merged(loops: Iterable[Loop]) -> list[Loop]:
    result: list[Loop] = []
    for loop in loops:
        if loop.size == 1:
            continue
        if result and result[-1].strides == tuple(stride * loop.size for stride in loop.strides):
            result[-1] = Loop(result[-1].size * loop.size, loop.strides)
        else:
            result.append(loop)
    return result
