"""Checks a built-in kind's plan by arithmetic alone, so the time taken does not grow with the tensors."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from opgen.ir.kinds import KINDS
from opgen.reference.variants import variant_of
from opgen.verify.plans.flows import check_broadcast, check_concat, check_elementwise, check_split
from opgen.verify.plans.model import Operand, Operands, Platform, Review, present
from opgen.verify.plans.reduce import check_reduce

__all__ = ["Operand", "Operands", "Platform", "Verdict", "judge_plan"]

_CHECKS = {
    "elementwise": check_elementwise,
    "broadcast": check_broadcast,
    "reduce": check_reduce,
    "concat": check_concat,
    "split": check_split,
}


class Verdict(NamedTuple):
    faults: list[str]
    # The busiest core's work over the mean, where there are at least 20 units for each of the chip's cores.
    balance: Fraction | None = None


def judge_plan(
    kind: str,
    operands: Operands,
    axes: Sequence[int],
    platform: Platform,
    key: int,
    block_dim: int,
    workspace: int,
    data: Mapping[str, Any],
) -> Verdict:
    """What is wrong with a plan's coverage, alignment, UB use, balance, workspace or variant; nothing if it is sound.

    `axes` are non-negative: the reduced ones, the one axis of concat or split in the whole tensor's dims, or none.
    The members of a concat are its inputs and those of a split are its outputs.
    """
    variants = KINDS[kind].variants
    if not 0 <= key < len(variants):
        return Verdict([f"key {key} is not a variant of {kind}"])
    variant = variants[key].name
    wanted = variant_of(kind, _shapes(operands.inputs), _shapes(operands.outputs), axes[0] if axes else 0)
    if variant != wanted and (wanted is not None or variant == "empty"):
        return Verdict([f"the variant is {variant}, but the shapes call for {wanted or 'another'}"])
    most = 1 if variant == "empty" else platform.cores
    if not 1 <= block_dim <= most:
        return Verdict([f"the block dim is {block_dim}, outside 1 to {most}"])

    review = Review(operands, axes, platform, variant, block_dim, workspace, data)
    if any(output.elements for output in present(operands.outputs)):
        balance = _CHECKS[kind](review)
        return Verdict(review.faults, balance)
    review.expect_blank(*data)
    review.expect_workspace(0)
    return Verdict(review.faults)


def _shapes(operands: Sequence[Operand | None]) -> list[Sequence[int] | None]:
    return [operand.shape if operand else None for operand in operands]
