"""The reference engine: any call of a project's operators and entries, evaluated in Python."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from opgen.ir.operator import Operator
from opgen.reference.api import Api
from opgen.reference.calls import Call, Outcome
from opgen.reference.node import Node


class ReferenceEngine:
    """`launched` gives an operator that an entry calls but `operators` lacks."""

    def __init__(self, operators: Sequence[Operator], launched: Callable[[str], Operator]) -> None:
        self.nodes = {operator.name: Node(operator) for operator in operators}
        self.apis = {entry.name: Api(entry, self._node) for operator in operators for entry in operator.entries}
        self._launched = launched
        self._others: dict[str, Node] = {}

    def _node(self, name: str) -> Node:
        if name not in self.nodes and name not in self._others:
            self._others[name] = Node(self._launched(name))
        return self.nodes.get(name) or self._others[name]

    def run_one(self, call: Call) -> Outcome:
        return self.apis[call.target].run(call) if call.layer == "aclnn" else self.nodes[call.target].run(call)

    def run(self, calls: Iterable[Call]) -> Iterator[Outcome]:
        return map(self.run_one, calls)
