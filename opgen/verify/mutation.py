"""Removes each guard in turn, to show that the cases would notice a guard that went missing."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from opgen.cases.space import space_of
from opgen.harness import runner
from opgen.harness.build import Unit, build
from opgen.harness.engine import CompiledEngine
from opgen.ir.operator import Operator
from opgen.reference.calls import Call, Outcome
from opgen.reference.engine import ReferenceEngine
from opgen.verify.implication import Evidence, evidence_on
from opgen.verify.report import Survivor

_LAYERS = {
    "op_host/infershape.cpp": "infershape",
    "op_host/tiling_guard.cpp": "tiling",
    "op_host/tiling.cpp": "tiling",
    "op_api/aclnn.cpp": "aclnn",
    "op_api/aclnn_guard.cpp": "aclnn",
}
# Before formatting, a guard is one line.
_GUARD = re.compile(r'^[ ]*OP_CHECK_IF\(.*?OP_LOGE\(\w+, "(\w+): .* \[rule ([^\]]+)\]"', re.MULTILINE)
# These state no rule: they pass on a failure of the platform, of a planner or of a launch.
_PLUMBING = re.compile(r"tiling|.*\.run")
_VARIABLE = "OPGEN_REMOVED_GUARD"
_DECLARATION = "bool OpgenKeepsGuard(const char* name);\n"
_SWITCH = f"""#include <cstdlib>
#include <cstring>
{_DECLARATION}
bool OpgenKeepsGuard(const char* name)
{{
    static const char* removed = std::getenv("{_VARIABLE}");
    return std::strcmp(name, removed) != 0;
}}
"""

Results = Sequence[tuple[Call, Outcome]]


class Guard(NamedTuple):
    target: str
    layer: str
    rule: str
    switch: str


class Mutants:
    """One executable, in which a variable of the environment says which guard is gone."""

    def __init__(
        self, operators: Sequence[Operator], compiled: CompiledEngine, progress: Callable[[int, int], None]
    ) -> None:
        self._compiled = compiled
        self.guards: dict[str, list[Guard]] = {operator.name: [] for operator in operators}
        files = {**compiled.project.files, "switch.cpp": _SWITCH}
        for operator in operators:
            for file in compiled.project.generated(operator):
                if layer := _LAYERS.get(file.template):
                    files[file.path] = _DECLARATION + self._with_switches(file.text, operator.name, layer)
        units = [*compiled.project.units, Unit("switch.cpp")]
        self._executable = build(files, units, sanitize=False, progress=progress)

    def _with_switches(self, text: str, operator: str, layer: str) -> str:
        guards = self.guards[operator]

        def switched(found: re.Match[str]) -> str:
            if _PLUMBING.fullmatch(found[2]):
                return found[0]
            guards.append(Guard(found[1], layer, found[2], f"{operator} {len(guards)}"))
            return f'if (OpgenKeepsGuard("{guards[-1].switch}")) {found[0]}'

        return _GUARD.sub(switched, text)

    def survivors(self, operator: Operator, reference: ReferenceEngine, results: Results) -> list[Survivor]:
        """`results` are those of the code as generated."""
        refused = defaultdict(list)
        for call, outcome in results:
            refused[call.target, _layer(call), outcome.rule].append((call, outcome))
        survivors = []
        for guard in self.guards[operator.name]:
            if self._is_noticed(guard, refused[guard[:3]]):
                continue
            # If its rule refused some case, then another guard of the same rule did.
            found = Evidence([], [guard.rule]) if refused[guard[:3]] else _evidence(guard, reference, results)
            tried = zip(found.witnesses, self._compiled.run(found.witnesses), strict=True)
            further = [(call, outcome) for call, outcome in tried if outcome.rule == guard.rule]
            if not self._is_noticed(guard, further):
                name = f"{guard.target}'s {guard.rule} in {guard.layer}"
                survivors.append(Survivor(guard=name, implied_by=found.earlier))
        return survivors

    def _is_noticed(self, guard: Guard, refused: Results) -> bool:
        """Only a call that the guard's rule refused can come out differently without it."""
        requests = (self._compiled.request(call) for call, _ in refused)
        replies = runner.run(self._executable, requests, environment={_VARIABLE: guard.switch})
        return any(
            reply.ok or self._compiled.outcome(call, reply) != outcome
            for (call, outcome), reply in zip(refused, replies, strict=True)
        )


def _layer(call: Call) -> str:
    return "infershape" if call.layer == "range" else call.layer


def _evidence(guard: Guard, reference: ReferenceEngine, results: Results) -> Evidence:
    accepted = (call for call, outcome in results if outcome.ok and (call.target, call.layer) == guard[:2])
    return evidence_on(guard.rule, space_of(guard.target, guard.layer, reference), accepted, Random(guard.switch))
