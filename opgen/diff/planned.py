"""Tells from a built-in planner's arguments, without running it, when two sides must plan one call differently."""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd, prod
from typing import Any, NamedTuple

from opgen.cann.chips import CHIPS
from opgen.cann.dtypes import DTYPES
from opgen.ir.operator import KindPlan
from opgen.reference.calls import Call, Tensor
from opgen.reference.node import Node, tensors_of

# With this many elements each core's share exceeds its UB on any chip, so the UB alone decides the tile.
FILLS_EVERY_UB = 1 << max(chip.cores * chip.ub_bytes for chip in CHIPS.values()).bit_length()
_BLOCK_BITS = 256
_ACCUMULATOR_BITS = 32


class Planned(NamedTuple):
    """What a planner is given for an accepted call."""

    kind: str
    inputs: Sequence[Tensor]
    outputs: Sequence[Tensor]
    arguments: dict[str, Any]  # `buffers`, and `axis` if the kind has one
    ub_bits: int

    @property
    def shape(self) -> tuple[int, ...]:
        """Of the tensor that the axis counts in."""
        return (self.inputs if self.kind in ("reduce", "split") else self.outputs)[0].shape


def planned(call: Call, node: Node) -> Planned:
    plan = node.operator.tiling and node.operator.tiling.plan
    assert isinstance(plan, KindPlan)
    inputs, outputs = (
        [each for each in side if each] for side in (tensors_of(plan.inputs, call.args), node.planned_outputs(call))
    )
    return Planned(plan.kind, inputs, outputs, node.planner_arguments(call)["planner"], 8 * CHIPS[call.soc].ub_bytes)


def telling_arguments(old: Planned, new: Planned) -> list[str]:
    """The arguments whose change is sure to show in the tiling data."""
    if old[:3] != new[:3] or not old.outputs or not prod(old.shape):
        return []
    unit, before, after = _unit(old), _tile_room(old), _tile_room(new)
    if min(before, after) < 2 * unit * unit:  # there may be no plan at all
        return []
    if _cut(old) != _cut(new):
        return ["axis"]
    # A reduction shares a tile among its outputs.
    kept = prod(old.outputs[0].shape) if old.kind == "reduce" else 1
    step = unit * (1 if kept == 1 else kept + unit)
    # A tile is rounded down by up to a step. Twice that allows for the little UB that holds no tiles.
    return ["buffers"] if abs(before - after) >= 2 * step and prod(old.shape) >= kept * FILLS_EVERY_UB else []


def _cut(plan: Planned) -> object:
    """All that a plan shows of the axis: the rows before it, or the dims other than 1 that are reduced."""
    axis = plan.arguments.get("axis", 0)
    return {each for each in axis if plan.shape[each:][:1] > (1,)} if plan.kind == "reduce" else prod(plan.shape[:axis])


def _widths(plan: Planned) -> list[int]:
    return [DTYPES[each.dtype].bits for each in (*plan.inputs, *plan.outputs)]


def _unit(plan: Planned) -> int:
    return max(_BLOCK_BITS // gcd(_BLOCK_BITS, each) for each in _widths(plan))


def _tile_room(plan: Planned) -> int:
    """The elements that a tile has room for if every operand takes two tiles, which none exceeds."""
    widths, buffers = _widths(plan), int(plan.arguments["buffers"])
    widest = max(*widths, _ACCUMULATOR_BITS if plan.kind == "reduce" else 0)
    return plan.ub_bits // (2 * sum(widths) + buffers * widest) if buffers >= 0 else 0
