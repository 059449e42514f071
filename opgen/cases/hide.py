"""Variants of a call in which facts are unknown, as they are while a graph is compiled."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from opgen.expr.types import INT_MAX
from opgen.reference.calls import Call, Tensor


def map_inputs(call: Call, change: Callable[[Tensor], Tensor]) -> Call:
    def mapped(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(mapped, value))
        return change(value) if isinstance(value, Tensor) else value

    return replace(call, args={name: mapped(value) for name, value in call.args.items()})


def hidden(call: Call, rng: Random) -> Call:
    """An InferShape call with some of its dims, ranks and contents unknown."""
    chance = rng.choice((0.2, 0.5, 0.5, 1))
    ranks = rng.choice((0, 0, 0.3, 1))

    def hide(tensor: Tensor) -> Tensor:
        shape = tuple(-1 if rng.random() < chance else dim for dim in tensor.shape)
        if rng.random() < ranks * chance:
            shape = (-2,)
        elif tensor.value is not None and rng.random() < 0.6:
            return tensor if rng.random() < 0.5 else replace(tensor, value=None)
        return tensor if shape == tensor.shape else replace(tensor, shape=shape, value=None)

    return map_inputs(replace(call, layer="infershape"), hide)


def without_ranks(call: Call) -> Call:
    """An InferShape call in which only the tensors with contents keep their shapes."""
    return map_inputs(
        replace(call, layer="infershape"), lambda each: each if each.value else Tensor((-2,), each.dtype, each.format)
    )


def ranged(call: Call, rng: Random) -> Call:
    """An InferShapeRange call whose ranges hold the dims of `call`."""

    def around(dim: int) -> tuple[int, int]:
        if rng.random() < 0.4:
            return dim, dim
        least = rng.choice((0, min(dim, 1), dim // 2, dim))
        return least, rng.choice((-1, dim, min(dim + rng.randint(1, 9), INT_MAX), min(2 * dim + 1, INT_MAX)))

    def widen(tensor: Tensor) -> Tensor:
        if min(tensor.shape, default=0) < 0 or (tensor.value is not None and rng.random() < 0.8):
            return tensor
        ranges = tuple(map(around, tensor.shape))
        shape = tuple(least if least == most else -1 for least, most in ranges)
        return replace(tensor, shape=shape, range=ranges if -1 in shape else None, value=None)

    return map_inputs(replace(call, layer="range"), widen)
