"""Runs a program's statements."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from opgen.cann.dtypes import REAL_DTYPES
from opgen.expr.nodes import INDEX
from opgen.expr.types import FLOAT, INT_MAX, MAX_ITEMS, innermost
from opgen.ir.operands import Operand
from opgen.ir.operator import Contract
from opgen.ir.statements import Export, For, If, Let, Produce, Program, Require, Store
from opgen.reference.calls import Scalar, Tensor
from opgen.reference.evaluate import Effects, Evaluator, Variables
from opgen.reference.tensors import as_stored, view
from opgen.reference.text import message
from opgen.reference.values import ABSENT, UNKNOWN, Value, float32, is_known


class Refusal(Exception):
    def __init__(self, rule: str, message: str, null: bool = False) -> None:
        super().__init__(message)
        self.rule = rule
        self.message = message
        self.null = null


class Produced(NamedTuple):
    shape: Value
    dtype: Value
    format: Value


def variables_of(
    contract: Contract, args: Mapping[str, Any], outputs: Mapping[str, Any], layer: str, soc: str
) -> Variables:
    variables: Variables = {("platform", "soc"): UNKNOWN if layer in ("infershape", "range") else soc}
    for operand in reversed(contract.operands):
        given = (outputs if operand.ref.space == "output" else args).get(operand.name)
        if given is None and operand.is_list and layer != "aclnn":
            given = ()
        variables[operand.ref.space, operand.name] = _value(given, operand, layer)
    return variables


def _value(given: Any, operand: Operand, layer: str) -> Value:
    if given is None or (operand.kind == "uint" and given > INT_MAX):
        return ABSENT
    if isinstance(given, tuple):
        return tuple(_value(each, operand, layer) for each in given)
    if isinstance(given, Tensor):
        return view(given, layer, operand.rank)
    if isinstance(given, Scalar) and given.dtype in REAL_DTYPES and given.dtype != "float64":
        return Scalar(as_stored(given.value, given.dtype), given.dtype)
    return float32(given) if innermost(operand.ref.type) == FLOAT else given


class Execution:
    """Runs on creation, and raises Refusal at the first guard that fires."""

    def __init__(
        self,
        name: str,
        program: Program,
        variables: Variables,
        effects: Effects | None = None,
        store: Callable[[Operand, Value], None] | None = None,
    ) -> None:
        self._name = name
        self._evaluate = Evaluator(dict(variables), effects=effects)
        self._store = store
        self.produced: dict[str, list[Produced]] = defaultdict(list)
        self.exports: dict[str, dict[str, Value]] = defaultdict(dict)
        self._run(program)

    def _run(self, program: Program) -> None:
        evaluate = self._evaluate
        for statement in program:
            if isinstance(statement, Require):
                verdict = evaluate(statement.condition)
                if verdict is not True and verdict is not UNKNOWN:
                    raise Refusal(statement.id, message(self._name, statement, verdict, evaluate), statement.null)
            elif isinstance(statement, Let):
                evaluate.bind(statement.name, evaluate(statement.value))
            elif isinstance(statement, If):
                if evaluate(statement.test) is True:
                    self._run(statement.body)
            elif isinstance(statement, For):
                count = evaluate(statement.count)
                for index in range(count if is_known(count) and count <= MAX_ITEMS else 0):
                    evaluate.bind(INDEX, index)
                    self._run(statement.body)
            else:
                self._act(statement)

    def _act(self, statement: Produce | Export | Store) -> None:
        evaluate = self._evaluate
        if isinstance(statement, Produce):
            facts = (each and evaluate(each) for each in (statement.shape, statement.dtype, statement.format))
            self.produced[statement.output.name].append(Produced(*facts))
        elif isinstance(statement, Export):
            self.exports[statement.group][statement.name] = evaluate(statement.value)
        else:
            assert self._store is not None
            self._store(statement.output, evaluate(statement.value))
