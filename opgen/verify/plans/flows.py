"""The kinds whose work is one run of elements: elementwise, broadcast, concat and split."""

from __future__ import annotations

from bisect import bisect_right
from fractions import Fraction
from itertools import accumulate
from math import prod

from opgen.reference.variants import is_scalar, padded
from opgen.verify.plans.dims import Loop, merged, stride_of
from opgen.verify.plans.model import BLOCK_BITS, Operand, Review, present, unit_of
from opgen.verify.plans.shares import check_balance, checked_cuts


def check_elementwise(review: Review) -> Fraction | None:
    return _check_pointwise(review, has_scalars=present(review.operands.outputs)[0].elements > 1)


def check_broadcast(review: Review) -> Fraction | None:
    output = present(review.operands.outputs)[0].shape
    shapes = [padded(operand.shape if operand else (), len(output)) for operand in review.operands.inputs]
    loops = merged(Loop(size, tuple(stride_of(shape, dim) for shape in shapes)) for dim, size in enumerate(output))
    unused = [0] * (len(review.data["dims"]) - len(loops))
    review.expect(
        rank=max(1, len(loops)),
        dims=[loop.size for loop in loops] or [1],
        strides=[stride for i in range(len(shapes)) for stride in [loop.strides[i] for loop in loops] + unused],
    )
    return _check_pointwise(review, has_scalars=True)


def _check_pointwise(review: Review, has_scalars: bool) -> Fraction | None:
    inputs, outputs = review.operands.inputs, present(review.operands.outputs)
    scalars = {i for i, operand in enumerate(inputs) if has_scalars and operand and is_scalar(operand.shape)}
    review.expect(scalar_mask=sum(1 << i for i in scalars))
    streamed = [operand.bits for operand in present(x for i, x in enumerate(inputs) if i not in scalars) + outputs]
    widest = max(operand.bits for operand in present(inputs) + outputs)
    unit = unit_of([*streamed, widest])
    _check_tile(review, unit, 2 * sum(streamed) + review.operands.buffers * widest, len(scalars))
    cuts = checked_cuts(review, outputs[0].elements, unit, step=unit)
    return check_balance(review, cuts, unit) if cuts else None


def check_concat(review: Review) -> Fraction | None:
    whole = present(review.operands.outputs)[0]
    unit = _check_copy(review, whole, len(review.operands.inputs))
    cuts = checked_cuts(review, whole.elements, unit, step=unit)
    return check_balance(review, cuts, unit) if cuts else None


def check_split(review: Review) -> Fraction | None:
    whole = present(review.operands.inputs)[0]
    unit = _check_copy(review, whole, len(review.operands.outputs))
    cuts = checked_cuts(review, whole.elements, unit, step=1)
    if not cuts:
        return None
    # The kernel moves each cut down to a block boundary of the output that it falls in.
    starts = list(accumulate((member.elements for member in present(review.operands.outputs)), initial=0))
    return check_balance(review, [cut - (cut - starts[bisect_right(starts, cut) - 1]) % unit for cut in cuts], unit)


def _check_copy(review: Review, whole: Operand, members: int) -> int:
    """Checks what concat and split have in common, and returns their unit."""
    (axis,) = review.axes
    review.expect(rows=prod(whole.shape[:axis]), row_elements=prod(whole.shape[axis:]), members=members)
    unit = unit_of([whole.bits])
    _check_tile(review, unit, (2 + review.operands.buffers) * whole.bits, scalars=0)
    return unit


def _check_tile(review: Review, unit: int, element_bits: int, scalars: int) -> None:
    review.require_whole_units("tile", unit)
    review.require_ub(review.data["tile"] * element_bits + scalars * BLOCK_BITS)
    review.expect_workspace(0)
