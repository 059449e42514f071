"""One small call that an entry accepts, for its example program.

The search starts from plain arguments. While a rule refuses them, it changes one that the rule reads, to a usual value
or to one that the rule itself computes, and goes on from whichever call got furthest through the rules.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from math import prod
from typing import Any

from opgen.cases.examples import example_calls
from opgen.cases.nearby import Arguments, changes, first_guess, with_facts
from opgen.cases.write import case_of
from opgen.expr import nodes
from opgen.expr.nodes import INDEX, Const, Expr, is_call, refs, walk
from opgen.expr.types import Type
from opgen.ir.lets import reads_through, walk_through
from opgen.ir.operator import Entry, Operator, Result
from opgen.ir.programs import exact_lets
from opgen.ir.rules import Rule
from opgen.reference.calls import Call, Tensor
from opgen.reference.engine import ReferenceEngine
from opgen.reference.evaluate import Evaluator
from opgen.reference.execute import variables_of
from opgen.reference.node import tensors_of

_MOST_TRIES = 600
_MOST_MEMBERS = 64
_MOST_ELEMENTS = 1 << 20


def sample_case(operator: Operator, entry: Entry, launched: Callable[[str], Operator]) -> Mapping[str, Any] | None:
    """The spec's first small example that the entry accepts, or else what the search finds."""
    engine = ReferenceEngine([operator], launched)
    written = (call for call in example_calls(entry.name, operator, engine) if _is_small(call, entry))
    call = next((each for each in written if engine.run_one(each).ok), None)
    full = first_guess(entry)
    call = call or _Search(entry, engine).find(full)
    if not call and (optional := [each.name for each, _ in entry.params if each.optional and each.role != "output"]):
        call = _Search(entry, engine).find({**full, **dict.fromkeys(optional)})
    return case_of(call, entry.contract) if call else None


def _is_small(call: Call, entry: Entry) -> bool:
    lists = [call.args[each.name] for each, _ in entry.params if each.is_list and call.args[each.name] is not None]
    tensors = tensors_of([each for each, _ in entry.params if each.kind.startswith("tensor")], call.args)
    return all(0 < len(each) <= _MOST_MEMBERS for each in lists) and all(
        prod(each.shape) <= _MOST_ELEMENTS for each in tensors if each
    )


class _Search:
    def __init__(self, entry: Entry, engine: ReferenceEngine) -> None:
        self._entry = entry
        self._engine = engine
        self._contract = contract = entry.contract
        self._lets = exact_lets(contract)
        self._soc = contract.socs[0]
        self._rules = [rule for rule in contract.rules if self._soc in (rule.socs or contract.socs)]

    def find(self, start: Arguments) -> Call | None:
        order = count()
        # Each item holds the changes still to be tried from a call. The best got furthest, with the fewest changes.
        pending: list[tuple[int, int, int, Iterator[Arguments]]] = [(0, 0, 0, iter([start]))]
        seen: set[str] = set()
        while pending and len(seen) < _MOST_TRIES:
            _, depth, _, candidates = pending[0]
            if (args := next(candidates, None)) is None:
                heapq.heappop(pending)
            elif (key := repr(args)) not in seen:
                seen.add(key)
                call = Call(self._entry.name, "aclnn", self._soc, self._with_outputs(args))
                if not _is_small(call, self._entry):
                    continue
                outcome = self._engine.run_one(call)
                outputs = tensors_of(self._contract.outputs, call.args)
                if outcome.ok and any(each and 0 not in each.shape for each in outputs):
                    return call
                passed = next((i for i, rule in enumerate(self._rules) if rule.id == outcome.rule), None)
                rule = None if passed is None else self._rules[passed]
                progress = len(self._rules) - 1 if passed is None else passed
                heapq.heappush(pending, (-progress, depth + 1, next(order), self._changes(args, call, rule)))
        return None

    def _evaluator(self, args: Arguments) -> Evaluator:
        evaluate = Evaluator(variables_of(self._contract, args, args, "aclnn", self._soc), self._lets)
        evaluate.bind(INDEX, 0)
        return evaluate

    def _with_outputs(self, args: Arguments) -> Arguments:
        """The arguments with the outputs' lengths and shapes as the rules compute them, where they can be."""
        args = dict(args)
        for result in self._contract.results:
            if not result.output.in_place and args[result.output.name] is not None:
                args[result.output.name] = _output(result, args[result.output.name], self._evaluator(args))
        return args

    def _changes(self, args: Arguments, call: Call, rule: Rule | None) -> Iterator[Arguments]:
        """Without a rule, a launch has failed or the outputs are empty, and any argument may be the cause."""
        if rule is not None and isinstance(rule.condition, nodes.Call) and rule.condition.function == "in_rows":
            yield _first_row(args, *rule.condition.args)
        exprs = [each for each in (rule.condition, rule.when) if each] if rule else []
        read = {ref.name for expr in exprs for ref in reads_through(expr, self._lets) if ref.space != "let"}
        evaluate = self._evaluator(call.args)
        hints: dict[Type, list[Any]] = {}
        for part in (node for expr in exprs for node in walk_through(expr, self._lets) if _is_closed(node)):
            if _is_plain(value := evaluate(part)):
                hints.setdefault(part.type, []).append(value)
        names = [each.name for each, _ in self._entry.params if each.name in read or rule is None]
        yield from changes(self._entry, args, names, hints)
        if rule is not None:  # an output's shape follows from other arguments
            yield from changes(self._entry, args, [name for name in args if name not in names], hints)


def _first_row(args: Arguments, table: Expr, *cells: Expr) -> Arguments:
    """The arguments with the dtypes and formats of a table's first row, which single changes may never reach."""
    assert isinstance(table, Const)
    args = dict(args)
    for cell, name in zip(cells, table.value[0], strict=True):
        read = next(node for node in walk(cell) if is_call(node, "dtype") or is_call(node, "storage_format"))
        for ref in refs(read):
            args[ref.name] = with_facts(args[ref.name], {"dtype" if is_call(read, "dtype") else "format": name})
    return args


def _output(result: Result, guess: Any, evaluate: Evaluator) -> Any:
    def member(tensor: Tensor, index: int) -> Tensor:
        evaluate.bind(INDEX, index)
        shape = result.shape and evaluate(result.shape)
        return replace(tensor, shape=shape) if isinstance(shape, tuple) and _is_plain(shape) else tensor

    if result.when and evaluate(result.when) is False:
        return None
    if not result.output.is_list:
        return member(guess, 0)
    length = evaluate(result.length) if result.length else len(guess)
    length = length if isinstance(length, int) and 0 < length <= _MOST_MEMBERS else len(guess)
    return tuple(member(guess[0], index) for index in range(length))


def _is_closed(expr: Expr) -> bool:
    """Whether it can be evaluated outside the loop that it may be part of."""
    return not is_call(expr, "spread") and all(ref.space != "local" or ref == INDEX for ref in refs(expr))


def _is_plain(value: Any) -> bool:
    return all(map(_is_plain, value)) if isinstance(value, tuple) else isinstance(value, int | float | str)
