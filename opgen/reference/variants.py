"""The variant of a built-in tiling kind that an operator's shapes call for."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

Shape = Sequence[int]


def variant_of(
    kind: str, input_shapes: Sequence[Shape | None], output_shapes: Sequence[Shape | None], axis: int = 0
) -> str | None:
    """The variant's name, or None where it also depends on the platform.

    The inputs are the streamed ones, with lists flattened and None for an absent operand. `axis` is read by concat and
    split alone; it is non-negative and counts the whole tensor's dims.
    """
    inputs = [shape for shape in input_shapes if shape is not None]
    outputs = [shape for shape in output_shapes if shape is not None]
    if all(0 in shape for shape in outputs):
        return "empty"
    if kind == "elementwise":
        return "flat"
    if kind == "broadcast":
        return _broadcast_variant(inputs, outputs[0])
    if kind == "reduce":
        if 0 in inputs[0]:
            return "empty"
        return "split_outputs" if prod(inputs[0]) == prod(outputs[0]) else None
    whole = {"concat": outputs, "split": inputs}[kind][0]
    return "one_row" if prod(whole[:axis]) == 1 else "many_rows"


def is_scalar(shape: Shape) -> bool:
    return all(dim == 1 for dim in shape)


def padded(shape: Shape, rank: int) -> tuple[int, ...]:
    """The shape with leading dims of 1 added, as broadcasting sees it."""
    return (1,) * (rank - len(shape)) + tuple(shape)


def _broadcast_variant(inputs: Sequence[Shape], output: Shape) -> str:
    tensors = [shape for shape in inputs if not is_scalar(shape)]
    if not tensors:
        return "all_scalar"
    if any(padded(shape, len(output)) != tuple(output) for shape in tensors):
        return "broadcast"
    return "some_scalar" if len(tensors) < len(inputs) else "same_shape"
