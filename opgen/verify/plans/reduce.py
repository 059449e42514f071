"""The reduce kind."""

from __future__ import annotations

from fractions import Fraction
from math import prod

from opgen.verify.plans.dims import Loop, merged, stride_of
from opgen.verify.plans.model import Review, ceil_div, present, unit_of
from opgen.verify.plans.shares import check_balance, checked_cuts

_MIN_ACCUMULATOR_BITS = 32


def check_reduce(review: Review) -> Fraction | None:
    reads = [operand.bits for operand in present(review.operands.inputs)]
    writes = [operand.bits for operand in present(review.operands.outputs)]
    shape = present(review.operands.inputs)[0].shape
    outputs = prod(size for dim, size in enumerate(shape) if dim not in review.axes)
    reduced = prod(size for dim, size in enumerate(shape) if dim in review.axes)
    unit = unit_of(reads + writes)
    accumulator_bits = max(_MIN_ACCUMULATOR_BITS, *reads, *writes)
    review.expect(outputs=outputs, reduced=reduced, accumulator_bytes=accumulator_bits // 8)
    if not review.require_whole_units("tile_outputs", unit):
        return None
    group = review.data["tile_outputs"]
    review.require_ub(
        review.data["tile"] * (2 * sum(reads) + review.operands.buffers * accumulator_bits)
        + group * (2 * sum(writes) + 2 * len(writes) * accumulator_bits)
    )
    if reduced == 0:
        review.expect_blank("tile", "tile_reduced", "inner_reduced")
        _expect_loops(review, [], [])
    else:
        _check_traversal(review, outputs, unit)

    if review.variant != "split_reduced":
        review.expect_workspace(0)
        cuts = checked_cuts(review, outputs, unit, step=unit)
        return check_balance(review, [cut * reduced for cut in cuts], unit) if cuts else None

    slots = review.block_dim + ceil_div(outputs, group) - 1
    review.expect_workspace(review.platform.lib_workspace + slots * len(writes) * group * accumulator_bits // 8)
    cuts = checked_cuts(review, outputs * reduced, unit, step=unit if outputs == 1 else 1)
    if not cuts:
        return None
    return check_balance(review, [_whole_step(cut, outputs, reduced, group) for cut in cuts], unit)


def _whole_step(cut: int, outputs: int, reduced: int, group: int) -> int:
    """A cut as the kernel rounds it: down, to where every output of its group has had as many elements."""
    first, offset = cut // (group * reduced) * group, cut % (group * reduced)
    return cut - offset % min(group, outputs - first) if offset else cut


def _check_traversal(review: Review, outputs: int, unit: int) -> None:
    shape = present(review.operands.inputs)[0].shape
    loops = {dim: Loop(size, (stride_of(shape, dim),)) for dim, size in enumerate(shape) if size != 1}
    _expect_loops(
        review,
        merged(loop for dim, loop in loops.items() if dim not in review.axes),
        merged(loop for dim, loop in loops.items() if dim in review.axes),
    )
    inner_reduced = bool(loops) and max(loops) in review.axes
    review.require_whole_units("tile_reduced", unit if inner_reduced else 1)
    width = min(review.data["tile_outputs"], outputs) if inner_reduced else review.data["tile_outputs"]
    review.expect(inner_reduced=int(inner_reduced), tile=width * review.data["tile_reduced"])


def _expect_loops(review: Review, kept: list[Loop], reduced: list[Loop]) -> None:
    review.expect(
        kept_rank=len(kept),
        kept_dims=[loop.size for loop in kept],
        kept_strides=[loop.strides[0] for loop in kept],
        reduced_rank=len(reduced),
        reduced_dims=[loop.size for loop in reduced],
        reduced_strides=[loop.strides[0] for loop in reduced],
    )
