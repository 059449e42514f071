"""Verifies one operator: its examples, its generated cases, and what those leave untried."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random

from opgen.cases.examples import example_call
from opgen.cases.expect import mismatches
from opgen.cases.generate import Family, generate_families, with_inference
from opgen.cases.shrink import shrink
from opgen.cases.values import CaseError
from opgen.cases.write import case_of, result_of
from opgen.harness.engine import CompiledEngine
from opgen.ir.operator import Contract, Operator
from opgen.reference.calls import Call, Outcome
from opgen.reference.engine import ReferenceEngine
from opgen.verify.agreement import call_faults
from opgen.verify.laws import Laws
from opgen.verify.report import Fault, Finding

_MOST_FAULTS = 20  # then the run ends, as each crash costs a process
_SHRINK_TRIES = 120
_VARIANTS_WHILE_SHRINKING = 12


class Examination:
    """Runs on creation. `compiled` must have built the operator and its entries."""

    def __init__(
        self, operator: Operator, reference: ReferenceEngine, compiled: CompiledEngine, seed: int, count: int
    ) -> None:
        self._operator = operator
        self._reference = reference
        self._compiled = compiled
        self._laws = Laws(operator)
        self._contracts = {each.name: each for each in (operator.contract, *(e.contract for e in operator.entries))}
        self.results: list[tuple[Call, Outcome]] = []
        self.findings = list(self._examples())
        first: dict[tuple[str, str], tuple[Family, Fault]] = {}
        families = generate_families(operator, reference, seed=seed, count=count)
        for family, fault in islice(self._faults(families, self.results), _MOST_FAULTS):
            first.setdefault((fault.kind, fault.call.target), (family, fault))
        self.findings += (self._finding(self._smallest(*each)) for each in first.values())
        if not first:
            self.findings += self._accepting_nothing()

    def unreached(self) -> list[str]:
        tiling = self._operator.tiling
        reached = {(call.target, outcome.rule) for call, outcome in self.results}
        names = (
            rule.id if contract is self._operator.contract else f"{contract.name}'s {rule.id}"
            for contract in self._contracts.values()
            for rule in (*contract.rules, *(tiling.rules if tiling and contract is self._operator.contract else ()))
            if (contract.name, rule.id) not in reached and contract.operands
        )
        return list(dict.fromkeys(names))

    def _examples(self) -> Iterator[Finding]:
        for example in self._operator.examples:
            place = f"{example.span.path}:{example.span.line}:{example.span.column}"
            try:
                call = example_call(example, self._operator, self._reference)
                outcome = next(self._compiled.run([call]))
                problems = [fault.message for fault in call_faults(call, outcome, self._reference)]
                problems = problems or mismatches(example.case.get("expect", {}), result_of(outcome))
                self.results.append((call, outcome))
            except CaseError as error:
                problems = [str(error)]
            yield from (Finding(kind="example", message=f"{place}: {each}", case=None) for each in problems)

    def _faults(self, families: Sequence[Family], seen: list[tuple[Call, Outcome]]) -> Iterator[tuple[Family, Fault]]:
        outcomes = self._compiled.run(call for family in families for call in family.calls)
        for family in families:
            results = [(call, next(outcomes)) for call in family.calls]
            seen += results
            own = [fault for call, outcome in results for fault in call_faults(call, outcome, self._reference)]
            for fault in own or self._laws.faults(family, [outcome for _, outcome in results]):
                yield family, fault

    def _smallest(self, family: Family, fault: Fault) -> Fault:
        """Shrinks the known input, and hides facts anew at each step."""
        found = [fault]

        def still_fails(call: Call) -> bool:
            smaller = Family(call)
            if fault.call.layer in ("infershape", "range") or fault.kind == "layers_disagree":
                smaller = with_inference(call, Random(0), _VARIANTS_WHILE_SHRINKING * (fault.call in family.vaguer))
            again = next((each for _, each in self._faults([smaller], []) if each.kind == fault.kind), None)
            found.extend(filter(None, [again]))
            return again is not None

        shrink(family.exact, still_fails, self._reference, _SHRINK_TRIES)
        return found[-1]

    def _finding(self, fault: Fault) -> Finding:
        return Finding(kind=fault.kind, message=fault.message, case=self._case(fault.call))

    def _case(self, call: Call) -> Mapping[str, object]:
        return case_of(call, self._contracts[call.target])

    def _accepting_nothing(self) -> Iterator[Finding]:
        exact = [(call, outcome) for call, outcome in self.results if call.layer in ("tiling", "aclnn")]
        accepted = {(call.target, call.soc) for call, outcome in exact if outcome.ok}
        for contract in (each for each in self._contracts.values() if each.operands):
            if chips := [soc for soc in contract.socs if (contract.name, soc) not in accepted]:
                tried = [each for each in exact if (each[0].target, each[0].soc) == (contract.name, chips[0])]
                call, outcome = max(tried, key=lambda each: _progress(contract, each[1]))
                message = (
                    f"no input was found that {contract.name} accepts on {', '.join(chips)}; "
                    f"if there is one, add it to `examples`. The nearest gets: {outcome.message}"
                )
                yield Finding(kind="accepts_nothing", message=message, case=self._case(call))


def _progress(contract: Contract, outcome: Outcome) -> int:
    """How late the rule comes that refused."""
    ids = [rule.id for rule in sorted(contract.rules, key=lambda rule: rule.stage)]
    return ids.index(outcome.rule) if outcome.rule in ids else len(ids)
