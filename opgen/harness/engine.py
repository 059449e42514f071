"""The compiled engine: calls go through the generated C++, built against the shim."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from opgen.harness import runner, translate, wire
from opgen.harness.build import build
from opgen.harness.program import Program
from opgen.harness.project import Project
from opgen.ir.operator import Operator
from opgen.reference.calls import Call, Outcome
from opgen.settings import Settings


class CompiledEngine:
    """`launched` gives an operator that an entry calls."""

    def __init__(
        self,
        operators: Sequence[Operator],
        launched: Callable[[str], Operator],
        settings: Settings | None = None,
        *,
        sanitize: bool = False,
    ) -> None:
        self._operators = {each.name: each for each in operators}
        self._by_entry = {entry.name: each for each in operators for entry in each.entries}
        self._sanitize = sanitize
        self._built: set[str] = set()
        self._executable: Program | None = None
        self.project = Project(settings or Settings(), lambda name: self._operators.get(name) or launched(name))

    def build(self, targets: Iterable[str], progress: Callable[[int, int], None] | None = None) -> Program:
        """The case runner, with at least these operators and APIs in it."""
        missing = [target for target in dict.fromkeys(targets) if target not in self._built]
        for target in missing:
            if target in self._by_entry:
                self.project.add_entries(self._by_entry[target])
            else:
                self.project.add_host(self._operators[target])
        if missing or self._executable is None:
            self._executable = build(
                self.project.files,
                list(self.project.units),
                sanitize=self._sanitize,
                werror=self._sanitize,
                progress=progress,
            )
            self._built.update(missing)
        return self._executable

    def request(self, call: Call) -> wire.NodeRequest | wire.ApiRequest:
        return translate.request(call, self._operator_of(call))

    def outcome(self, call: Call, reply: wire.Reply) -> Outcome:
        return translate.outcome(reply, call, self._operator_of(call))

    def _operator_of(self, call: Call) -> Operator:
        return (self._by_entry if call.layer == "aclnn" else self._operators)[call.target]

    def run(self, calls: Iterable[Call]) -> Iterator[Outcome]:
        if not (calls := list(calls)):
            return iter(())
        executable = self.build(call.target for call in calls)
        return map(self.outcome, calls, runner.run(executable, map(self.request, calls)))
