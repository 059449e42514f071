"""Puts one call to both sides, as `opgen run` would, and says how the outcomes differ."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Set
from typing import Any, NamedTuple

from opgen.cases.read import read_call
from opgen.cases.values import CaseError
from opgen.cases.write import case_of, result_of, to_json
from opgen.diff.change import Witness
from opgen.diff.planned import Planned, planned, telling_arguments
from opgen.ir.operator import Contract, KindPlan, Operator
from opgen.reference.calls import Call, Outcome
from opgen.reference.engine import ReferenceEngine

Case = dict[str, Any]
STATUS = "status"  # the kind of an effect by which both sides refuse, with different return codes
_SECTIONS = ("inputs", "attrs", "outputs", "args")


class Effect(NamedTuple):
    kind: str
    name: str  # of the rule or result at which the sides part


_OF_PLANNERS = (Effect("tiling", "tiling.axis"), Effect("tiling", "tiling.buffers"))


class Probe:
    """For an operator, or for its entry `api`. Side 0 is the old one."""

    def __init__(
        self, old: Operator, new: Operator, engines: tuple[ReferenceEngine, ReferenceEngine], api: str | None
    ) -> None:
        self.operators = (old, new)
        self.engines = engines
        self.api = api
        self.contracts: list[Contract] = [
            engine.apis[api].entry.contract if api else operator.contract
            for engine, operator in zip(engines, self.operators, strict=True)
        ]
        before, after = (
            {(each.name, each.role, each.kind, each.default) for each in c.operands} for c in self.contracts
        )
        self._compares_planners = all(each.tiling and isinstance(each.tiling.plan, KindPlan) for each in (old, new))
        self._latest: dict[int, tuple[Call, Outcome]] = {}
        self.has_same_operands = before == after
        self._shared = {each[0] for each in before} & {each[0] for each in after}
        self._other_defaults = {each[0] for each in before ^ after if each[1] == "attr" and not api} & self._shared

    def effects(self, call: Call, side: int, known: Set[Effect] = frozenset()) -> dict[Effect, Witness]:
        """`call` was made for `side`. One that shows only `known` effects need not be written down as a case."""
        if self.has_same_operands and known >= {*self._compared(call, call)}:
            return {}
        found: dict[Effect, Witness] = {}
        for case in self._cases(call, side):
            try:
                old, new = (read_call(case, engine) for engine in self.engines)
            except CaseError:
                continue
            effects = list(self._compared(old, new))
            if effects and (defaulted := sorted(a for a in self._other_defaults if old.args[a] != new.args[a])):
                effects = [Effect("abi", f"{defaulted[0]}.default")] if len(defaulted) == 1 else []
            for effect in effects:
                found.setdefault(effect, Witness(case, self._result(old, 0, effect), self._result(new, 1, effect)))
        return found

    def _compared(self, old: Call, new: Call) -> Iterator[Effect]:
        before, after = self._run(old, 0), self._run(new, 1)
        yield from self._effects(before, after)
        if self._compares_planners and before.tiling and after.tiling:
            first, second = self._planned(old, 0), self._planned(new, 1)
            yield from (Effect("tiling", f"tiling.{name}") for name in telling_arguments(first, second))

    def _planned(self, call: Call, side: int) -> Planned:
        return planned(call, self.engines[side].nodes[call.target])

    def _result(self, call: Call, side: int, effect: Effect) -> dict[str, Any]:
        result = result_of(self._run(call, side))
        if effect in _OF_PLANNERS:
            result["planner"] = to_json(self._planned(call, side).arguments)
        return result

    def _run(self, call: Call, side: int) -> Outcome:
        """A call usually reads back as itself once it is written down, and need not be run again."""
        if side not in self._latest or self._latest[side][0] != call:
            self._latest[side] = call, self.engines[side].run_one(call)
        return self._latest[side][1]

    def _cases(self, call: Call, side: int) -> Iterator[Case]:
        """The ways to write the call down, shortest first. What one leaves out, each side fills in for itself."""
        contract = self.contracts[side]
        whole = case_of(call, contract)
        for key in (key for key in _SECTIONS if key in whole):
            whole[key] = {name: value for name, value in whole[key].items() if name in self._shared}
        cases = [whole]
        if call.layer == "tiling":
            lengths = {name: len(each) for name, each in call.outputs.items() if isinstance(each, tuple)}
            computed = self.engines[side].nodes[contract.name].computed_outputs(call, lengths)
            cases.insert(
                0, _without(whole, {name for name, each in computed.items() if each == call.outputs.get(name)})
            )
        yield from cases
        if defaults := {each.name: each.default for each in contract.attrs if each.name in self._other_defaults}:
            yield from ({**case, "attrs": to_json(defaults) | case.get("attrs", {})} for case in cases)
            for case in (case for case in cases if defaults.keys() & case.get("attrs", {})):
                yield {**case, "attrs": {name: each for name, each in case["attrs"].items() if name not in defaults}}

    def _effects(self, before: Outcome, after: Outcome) -> Iterator[Effect]:
        if before.error or after.error:
            return
        if not (before.ok or after.ok):
            if before.status != after.status:
                yield self._refusal(min(before, after, key=lambda each: each.status or 0), STATUS)._replace(kind=STATUS)
            return
        if before.ok != after.ok:
            yield self._refusal(after, "narrowed") if before.ok else self._refusal(before, "widened")
            return
        for suffix, facts in (("shape", "shapes"), ("shape", "ranges"), ("dtype", "dtypes")):
            changed = _differing(getattr(before, facts), getattr(after, facts))
            yield from (Effect("output", f"{name}.{suffix}") for name in changed)
        if before.launches != after.launches:
            yield Effect("output", "run")
        if (old := before.tiling) and (new := after.tiling):
            yield from (Effect("tiling", f"tiling.data.{name}") for name in _differing(old.data, new.data))
            if old.data and new.data and old.data.keys() != new.data.keys():
                yield Effect("abi", "tiling.data")
            if old.variant and new.variant and old.variant != new.variant and old.key == new.key:
                yield Effect("abi", "tiling.variants")
            for name in ("key", "block_dim", "workspace"):
                if None not in (values := {getattr(old, name), getattr(new, name)}) and len(values) == 2:
                    yield Effect("tiling", f"tiling.{name}")

    def _refusal(self, outcome: Outcome, kind: str) -> Effect:
        rule, refuser = outcome.rule or "", (outcome.message or "").partition(":")[0]
        if refuser != self.contracts[0].name:
            return Effect(kind, f"{refuser}.{rule.removesuffix('.given')}")
        if rule.endswith(".shape.given"):  # the call is fine, but its result is another
            return Effect("output", rule.removesuffix(".given"))
        return Effect(kind, rule)


def _without(case: Case, outputs: set[str]) -> Case:
    """A list keeps its length."""
    kept: Case = {
        name: [{}] * len(each) if name in outputs else each
        for name, each in case.get("outputs", {}).items()
        if name not in outputs or isinstance(each, list)
    }
    return {key: value for key, value in {**case, "outputs": kept}.items() if value != {}}


def _differing(before: Mapping[str, Any] | None, after: Mapping[str, Any] | None) -> list[str]:
    # Not `!=`, by which a NaN differs from itself.
    return [
        name for name in before or () if after and name in after and before and repr(before[name]) != repr(after[name])
    ]
