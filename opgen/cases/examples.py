"""A spec's examples, as calls."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

from opgen.cases.expect import read_expect
from opgen.cases.read import read_call
from opgen.cases.values import CaseError
from opgen.diagnostics import Diagnostic
from opgen.ir.operator import Example, Operator
from opgen.reference.calls import Call
from opgen.reference.engine import ReferenceEngine


def example_call(example: Example, operator: Operator, engine: ReferenceEngine) -> Call:
    """Raises CaseError."""
    case = dict(example.case)
    if case.get("layer") == "aclnn" or "api" in case or "args" in case:
        named = {"api": operator.entries[0].name} if len(operator.entries) == 1 else {}
        return read_call({"layer": "aclnn", **named, **case}, engine)
    return read_call({"op": operator.name, **case}, engine)


def malformed_examples(operator: Operator, launched: Callable[[str], Operator]) -> Iterator[Diagnostic]:
    engine = ReferenceEngine([operator], launched)
    for example in operator.examples:
        try:
            read_expect(example.case.get("expect", {}))
            example_call(example, operator, engine)
        except CaseError as error:
            yield Diagnostic(example.span, "example", str(error))


def example_calls(target: str, operator: Operator, engine: ReferenceEngine) -> Iterator[Call]:
    """Those of the operator itself, or of one of its entries, that can be read."""
    for example in operator.examples:
        with suppress(CaseError):  # `check` and `verify` report it
            if (call := example_call(example, operator, engine)).target == target:
                yield call
