"""Which calls are fair to put to hand-written code, and what the spec says of each."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from math import prod
from typing import NamedTuple

from opgen.cann.formats import PLAIN
from opgen.cases.boundary import with_true_lengths
from opgen.cases.edits import members
from opgen.cases.read import contract_of
from opgen.expr.types import MAX_RANK
from opgen.ir.operator import Contract, Operator
from opgen.ir.rules import Rule, Stage
from opgen.reference.calls import LAUNCH_FAILED, Call, Outcome, Tensor
from opgen.reference.engine import ReferenceEngine

LARGEST_TENSOR = 2**40  # elements; no device holds more


class Trial(NamedTuple):
    call: Call
    expected: Outcome  # of `known`, if there is one
    broken: tuple[str, ...] = ()  # the rules that the call breaks, in the spec's order
    known: Call | None = None  # for a dynamic call: the accepted call that it hides facts of
    hidden: str = ""  # which facts


def tensors_in(call: Call) -> list[Tensor]:
    values = (*call.args.values(), *(call.outputs.values() if call.layer == "tiling" else ()))
    return [each for value in values for each in members(value)]


class Oracle:
    def __init__(self, operator: Operator, launched: Callable[[str], Operator]) -> None:
        self.operator = operator
        self._launched = launched
        self.engine = ReferenceEngine([operator], launched)
        self._relaxed: dict[frozenset[str], ReferenceEngine] = {}

    def contract(self, call: Call) -> Contract:
        return contract_of(call, self.engine)

    def rules_to_apply(self, call: Call) -> list[str]:
        """The rules that code of the call's layer has to enforce itself, less those that only ask for a result."""
        rules = (rule for rule in self.contract(call).rules if call.layer in rule.layers and rule.stage < Stage.OUTPUTS)
        return list(dict.fromkeys(rule.id for rule in rules if not _is_beyond_the_code(rule, call.layer)))

    def trial(self, call: Call) -> Trial | None:
        """None for a call that CANN would not pass on, or on which the spec binds only generated code."""
        if not self._can_arrive(call):
            return None
        call = with_true_lengths(call, self.engine)
        expected = self.engine.run_one(call)
        broken = self._broken(call, expected)
        if broken is None or (call.layer == "infershape" and not self._is_meant_for_a_kernel(call, expected.ok)):
            return None
        return Trial(call, expected, broken)

    def _can_arrive(self, call: Call) -> bool:
        for tensor in tensors_in(call):
            if len(tensor.shape) > MAX_RANK or min(tensor.shape, default=0) < 0:
                return False
            if prod(dim or 1 for dim in tensor.shape) > LARGEST_TENSOR:
                return False
            if call.layer != "aclnn" and tensor.format not in PLAIN and tensor.storage_shape is None:
                return False  # the framework would have laid it out
        if call.layer == "aclnn":
            return True
        contract = self.operator.contract
        read = (
            tensor for each in contract.inputs if each.value_dependent for tensor in members(call.args.get(each.name))
        )
        has_outputs = all(call.outputs.get(each.name) is not None for each in contract.outputs)
        return has_outputs and all(each.value is not None for each in read)

    def _broken(self, call: Call, outcome: Outcome) -> tuple[str, ...] | None:
        """Takes rules out of the spec one at a time, until it accepts the call."""
        rules = {rule.id: rule for rule in self.contract(call).rules}
        broken: list[str] = []
        while not outcome.ok:
            rule = rules.get(outcome.rule or "")
            if rule is None and outcome.rule == "socs.limits":  # several rules folded into one
                return (*broken, outcome.rule)
            if rule is None or outcome.status == LAUNCH_FAILED or _is_beyond_the_code(rule, call.layer):
                return None
            if rule.id in broken or (broken and rule.stage >= Stage.OUTPUTS):  # a result falls with what it rests on
                break
            broken.append(rule.id)
            if rule.null:  # the other rules have nothing to read
                break
            outcome = self._without(frozenset(broken)).run_one(call)
        return tuple(broken)

    def _without(self, ids: frozenset[str]) -> ReferenceEngine:
        def relaxed(contract: Contract) -> Contract:
            """Computes no results, since those may rest on the rules."""
            rules = tuple(rule for rule in contract.rules if rule.id not in ids and rule.stage < Stage.TILING)
            return replace(contract, rules=rules, results=())

        if ids not in self._relaxed:
            whole = self.operator
            entries = tuple(replace(entry, contract=relaxed(entry.contract), run=None) for entry in whole.entries)
            operator = replace(whole, contract=relaxed(whole.contract), facts=(), tiling=None, entries=entries)
            self._relaxed[ids] = ReferenceEngine([operator], self._launched)
        return self._relaxed[ids]

    def _is_meant_for_a_kernel(self, call: Call, accepted: bool) -> bool:
        """InferShape may refuse early what tiling would refuse, so such calls say nothing about it."""
        node = self.engine.nodes[call.target]
        tables = {rule.id for rule in self.operator.contract.rules if rule.stage == Stage.DTYPES}
        lengths = {name: len(each) for name, each in call.outputs.items() if isinstance(each, tuple)}
        for soc in self.operator.contract.socs:
            tiling = replace(call, layer="tiling", soc=soc)
            outcome = self._without(frozenset()).run_one(
                replace(tiling, outputs=node.computed_outputs(tiling, lengths))
            )
            if outcome.ok or not (accepted or outcome.rule in tables):
                return True
        return False


def _is_beyond_the_code(rule: Rule, layer: str) -> bool:
    """Whether the framework enforces the rule first, or it is a limit of opgen's own tiling."""
    if rule.stage == Stage.CHIP or rule.stage >= Stage.TILING or rule.id.endswith(".known"):
        return True
    return layer != "aclnn" and (rule.null or (rule.stage == Stage.DTYPES and rule.id.endswith(".format")))
