"""Holds what compiled code made of one call against the evaluator, and against the rules of plans and launches."""

from __future__ import annotations

import json
from collections.abc import Iterator
from math import prod
from typing import Any

from opgen.cann.chips import CHIPS
from opgen.cann.dtypes import DTYPES
from opgen.cases.edits import members
from opgen.cases.write import result_of
from opgen.ir.operator import KindPlan
from opgen.reference.api import TOO_WIDE
from opgen.reference.calls import LAUNCH_FAILED, Call, Outcome, Tensor
from opgen.reference.engine import ReferenceEngine
from opgen.reference.node import Node, tensors_of
from opgen.verify import plans
from opgen.verify.report import Fault

# No address space holds a larger tensor, so an entry need not refuse one before its launches do.
_MOST_ELEMENTS = 2**48


def call_faults(call: Call, compiled: Outcome, reference: ReferenceEngine) -> Iterator[Fault]:
    expected = reference.run_one(call)
    if compiled.error:
        yield Fault("crash", compiled.error, call)
    elif _launch_failed(compiled) and _launch_failed(expected):
        # CANN looks for a kernel before it tiles, so only the evaluator is sure to name the rule.
        if _could_exist(call):
            yield Fault("launch_refused", f"{call.target} accepts the call, and then: {expected.message}", call)
    elif compiled.rule == "tiling" and expected.ok:
        yield Fault("plan", f"the rules accept the call, and then: {compiled.message}", call)
    elif difference := _first_difference(compiled, expected):
        yield Fault("mismatch", difference, call)
    elif compiled.tiling and (faults := _plan_faults(call, compiled, reference.nodes[call.target])):
        yield Fault("plan", "; ".join(faults), call)


def _launch_failed(outcome: Outcome) -> bool:
    if TOO_WIDE.reason in (outcome.message or ""):  # the entry's own refusal, though it comes among the launches
        return False
    return outcome.status == LAUNCH_FAILED or bool(outcome.status and outcome.rule and outcome.rule.endswith(".run"))


def _could_exist(call: Call) -> bool:
    tensors = (each for value in call.args.values() for each in members(value))
    return all(prod(filter(None, each.shape)) <= _MOST_ELEMENTS for each in tensors)


def _first_difference(compiled: Outcome, expected: Outcome) -> str | None:
    """The evaluator moves no data and plans no built-in kind, so only what it gives is compared."""
    if compiled == expected:
        return None
    got, wanted = _facts(compiled), _facts(expected)
    for key, value in wanted.items():
        if got.get(key) != value:
            logged = (compiled.message or expected.message) if key in ("ok", "rule") else None
            return f"{key} is {got.get(key)} in C++, but {value} in the evaluator" + (f" ({logged})" if logged else "")
    return None


def _facts(outcome: Outcome) -> dict[str, str]:
    """As text, in which NaN equals itself."""
    result = result_of(outcome)
    result |= {f"tiling.{key}": value for key, value in result.pop("tiling", {}).items()}
    return {key: json.dumps(value, sort_keys=True) for key, value in result.items()}


def _plan_faults(call: Call, outcome: Outcome, node: Node) -> list[str]:
    plan = node.operator.tiling and node.operator.tiling.plan
    if not isinstance(plan, KindPlan):
        return []
    tiling: Any = outcome.tiling
    arguments = node.planner_arguments(call)["planner"]
    operands = plans.Operands(
        [_operand(each) for each in tensors_of(plan.inputs, call.args)],
        [_operand(each) for each in node.planned_outputs(call)],
        arguments["buffers"],
    )
    axes = arguments.get("axis", ())
    chip = CHIPS[call.soc]
    platform = plans.Platform(chip.cores, chip.ub_bytes, chip.lib_workspace)
    request = (plan.kind, operands, axes if isinstance(axes, tuple) else (axes,), platform)
    return plans.judge_plan(*request, tiling.key, tiling.block_dim, tiling.workspace, tiling.data).faults


def _operand(tensor: Tensor | None) -> plans.Operand | None:
    return plans.Operand(tensor.shape, DTYPES[tensor.dtype].bits) if tensor else None
