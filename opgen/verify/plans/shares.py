"""How work is shared among cores: coverage and balance."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from opgen.verify.plans.model import Review

BALANCED_FROM_UNITS = 20  # for each of the chip's cores
WORST_BALANCE = Fraction(21, 20)


def checked_cuts(review: Review, total: int, unit: int, step: int) -> list[int] | None:
    """Where each core's share starts, then `total`; None if the shares do not cover it once, in multiples of `step`."""
    if not review.expect(total=total, unit=unit, extra_elements=step):
        return None
    share, extra_cores, cores = review.data["core_elements"], review.data["extra_cores"], review.block_dim
    dealt = cores * share + extra_cores * step
    sound = [
        review.require(share > 0 and share % step == 0, f"core_elements ({share}) is no positive multiple of {step}"),
        review.require(0 <= extra_cores < cores, f"extra_cores is {extra_cores}, with a block dim of {cores}"),
        review.require(0 <= dealt - total < step, f"the shares add up to {dealt} elements, but there are {total}"),
    ]
    if not all(sound):
        return None
    return [core * share + min(core, extra_cores) * step for core in range(cores)] + [total]


def check_balance(review: Review, cuts: Sequence[int], unit: int) -> Fraction | None:
    """The busiest core's work over the mean of the chip's cores; None if there is too little work for it to matter."""
    work, cores = cuts[-1], review.platform.cores
    if work // unit < BALANCED_FROM_UNITS * cores:
        return None
    busiest = max(end - begin for begin, end in pairwise(cuts))
    balance = Fraction(busiest * cores, work)
    review.require(balance <= WORST_BALANCE, f"the busiest core has {float(balance):.4f} times its fair share")
    return balance
