"""The calls of one layer of an operator or entry, and how far each gets through the rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from opgen.cann.chips import CHIPS
from opgen.cases.edits import CHIP_KEY, MAX_LENGTH, Change, Edit, Key, State, Unwritable, changed, key_of
from opgen.cases.effort import Ration
from opgen.cases.values import CaseError, read_value
from opgen.cases.write import to_json
from opgen.expr import nodes
from opgen.expr.nodes import INDEX, Const, Expr, walk
from opgen.expr.types import FLOAT, INT, MAX_RANK, STRING, TENSOR
from opgen.ir import programs
from opgen.ir.any_chip import for_any_chip
from opgen.ir.lets import reads_through
from opgen.ir.operator import Contract, Entry, FormulaPlan, Operator, Result
from opgen.ir.rules import Rule
from opgen.reference.calls import Call, Tensor
from opgen.reference.engine import ReferenceEngine
from opgen.reference.evaluate import Evaluator
from opgen.reference.execute import variables_of
from opgen.reference.values import UNKNOWN, Fault, Value, is_known


class Failed(NamedTuple):
    rule: int  # its position among the space's rules
    member: int
    reason: str  # why the rule could not be computed; empty if it is plainly false


@dataclass(frozen=True, slots=True)
class Point:
    state: State
    failed: Failed | None  # the first rule that refuses it
    passed: int  # a bit for each rule that is known to pass


class Space:
    """`formulas` are expressions other than rules whose branches are worth visiting."""

    def __init__(
        self,
        contract: Contract,
        layer: str,
        rules: Sequence[Rule],
        lets: Mapping[str, Expr],
        formulas: Sequence[Expr] = (),
        ctypes: Mapping[str, str] | None = None,
    ) -> None:
        self.contract = contract
        self.layer = layer
        self.rules = sorted(rules, key=lambda rule: rule.stage)
        self.lets = lets
        self.ctypes = ctypes or {}
        self.longest = MAX_LENGTH  # of the lists that edits may make, as time grows with them
        self.ration = Ration()
        self.operands = {key_of(each.ref): each for each in contract.operands if each.ref.space == each.role}
        self.reads = [self.keys_read(rule.condition, rule.when, rule.each) for rule in self.rules]
        self._readers = {key: self._mask(key) for key in (*self.operands, CHIP_KEY)}
        # An entry's in-place output is one of its inputs, so nothing is computed for it.
        self._results = [each for each in contract.results if each.output.ref.space == "output"]
        self._result_reads = [set(self.keys_read(each.shape, each.length)) for each in self._results]
        computed = (part for each in contract.results for part in (each.shape, each.dtype, each.when) if part)
        self.formulas = [*formulas, *computed]
        written = [*(rule.condition for rule in self.rules), *lets.values(), *self.formulas]
        found = [node for expr in written for node in walk(expr) if isinstance(node, Const)]
        self.constants = {kind: sorted({c.value for c in found if c.type == kind}) for kind in (INT, FLOAT, STRING)}

    def with_rules(self, rules: Sequence[Rule], lets: Mapping[str, Expr] | None = None) -> Space:
        """The same calls under other rules, and on the same ration."""
        space = Space(self.contract, self.layer, rules, self.lets if lets is None else lets, ctypes=self.ctypes)
        space.ration = self.ration
        return space

    def keys_read(self, *exprs: Expr | None) -> list[Key]:
        read = {key_of(ref) for expr in exprs if expr for ref in reads_through(expr, self.lets)}
        if any(space == "platform" for space, _ in read):
            read.add(CHIP_KEY)
        return [key for key in (*self.operands, CHIP_KEY) if key in read]

    def _mask(self, key: Key) -> int:
        rules = enumerate(zip(self.rules, self.reads, strict=True))
        return sum(1 << i for i, (rule, read) in rules if key in read or (key == CHIP_KEY and rule.socs))

    def call(self, state: State, layer: str | None = None) -> Call:
        args: dict[str, Any] = {}
        outputs: dict[str, Any] = {}
        for key, operand in self.operands.items():
            (outputs if key[0] == "output" and self.layer != "aclnn" else args)[operand.name] = state[key]
        return Call(self.contract.name, layer or self.layer, state[CHIP_KEY], args, outputs)

    def state(self, call: Call) -> State:
        outputs = call.args if self.layer == "aclnn" else call.outputs
        given = {key: (outputs if key[0] == "output" else call.args).get(key[1]) for key in self.operands}
        return {**given, CHIP_KEY: call.soc}

    def evaluator(self, state: State) -> Evaluator:
        call = self.call(state)
        outputs = call.args if self.layer == "aclnn" else call.outputs
        variables = variables_of(self.contract, call.args, outputs, self.layer, call.soc)
        chip = CHIPS[call.soc]
        variables |= {("platform", name): getattr(chip, name) for name in ("cores", "ub_bytes", "lib_workspace")}
        variables[key_of(INDEX)] = 0
        return Evaluator(variables, self.lets, _without_launches)

    def judge(self, state: State, passed: int = 0) -> Point:
        evaluate = self.evaluator(state)
        for position, rule in enumerate(self.rules):
            if not passed >> position & 1:
                if failure := breach(rule, state, evaluate):
                    return Point(state, Failed(position, *failure), passed)
                passed |= 1 << position
        return Point(state, None, passed)

    def moved(self, point: Point, edit: Edit) -> Point | None:
        """Where the edit leads; None if nowhere."""
        state = self.edited(point.state, edit)
        if state is None:
            return None
        passed = point.passed
        for key, readers in self._readers.items():
            if state[key] is not point.state[key]:
                passed &= ~readers
        return self.judge(state, passed)

    def edited(self, before: State, edit: Edit) -> State | None:
        """The outputs' shapes follow the inputs. None if nothing changes, or if no case could hold the result."""
        state = dict(before)
        try:
            for change in edit:
                state[change.key] = self._changed(state[change.key], change)
            keys = {change.key for change in edit if state[change.key] != before[change.key]}
            if not (keys and self.ration.allows(state)):
                return None
            self.fit(state, keys)
        except (Unwritable, CaseError):
            return None
        if not self.ration.allows(state):  # the outputs may be long too
            return None
        self.ration.spend(state)
        return state

    def _changed(self, value: Any, change: Change) -> Any:
        if change.key == CHIP_KEY:
            return change.value
        operand = self.operands[change.key]
        if change.fact == "length" and change.value > self.longest:
            raise Unwritable
        value = changed(value, change, operand.value_dependent and self.layer != "aclnn")
        if operand.kind == "tensor":
            return value
        if operand.is_list:
            if self.layer != "aclnn" and change.fact == "whole" and _has_null(change):
                raise Unwritable
            return value if self.layer == "aclnn" else value or ()
        return read_value(to_json(value), operand, self.ctypes.get(operand.name))

    def fit(self, state: State, keys: set[Key] | None = None) -> None:
        """Gives the outputs that depend on `keys` the shapes and lengths that the inputs call for."""
        evaluate = None
        for result, reads in zip(self._results, self._result_reads, strict=True):
            key = key_of(result.output.ref)
            if state[key] is None or (keys is not None and (key in keys or not keys & reads)):
                continue
            if evaluate is None or any(space == "output" for space, _ in reads):
                evaluate = self.evaluator(state)
            if (fitted := self._fitted(result, state[key], evaluate)) != state[key]:
                state[key] = fitted

    def _fitted(self, result: Result, given: Any, evaluate: Evaluator) -> Any:
        if not result.output.is_list:
            return _with_shape(given, result.shape and evaluate(result.shape))
        if result.length and is_known(count := evaluate(result.length)) and count >= 0:
            given = self._changed(given, Change(key_of(result.output.ref), "length", count))
        fitted = []
        for index, member in enumerate(given):
            evaluate.bind(INDEX, index)
            fitted.append(_with_shape(member, result.shape and evaluate(result.shape)))
        return tuple(fitted)


def _has_null(change: Change) -> bool:
    """Whether a change of a whole list, or of a whole member, leaves a null in the list."""
    return any(each is None for each in (change.value or () if change.member is None else [change.value]))


def _with_shape(tensor: Tensor | None, shape: Value) -> Tensor | None:
    if tensor is None or not isinstance(shape, tuple) or len(shape) > MAX_RANK or not all(map(is_known, shape)):
        return tensor
    return tensor if shape == tensor.shape else Tensor(shape, tensor.dtype, tensor.format, None, tensor.origin_format)


def breach(rule: Rule, state: State, evaluate: Evaluator) -> tuple[int, str] | None:
    """The member at which the rule refuses, and why it could not be computed if so."""
    if rule.socs is not None and state[CHIP_KEY] not in rule.socs:
        return None
    if rule.when and evaluate(rule.when) is not True:
        return None
    for index in range(len(state[key_of(rule.each)] or ()) if rule.each else 1):
        evaluate.bind(INDEX, index)
        verdict = evaluate(rule.condition)
        if verdict is not True and verdict is not UNKNOWN:
            return index, verdict.reason if isinstance(verdict, Fault) else ""
    return None


def tiling_space(operator: Operator) -> Space:
    contract, tiling = operator.contract, operator.tiling
    rules = [*programs.rules_in(contract, "tiling"), *(tiling.rules if tiling else ())]
    plan = tiling.plan if tiling else None
    formulas = [plan.key, plan.block_dim, *(value for _, value in plan.data)] if isinstance(plan, FormulaPlan) else []
    return Space(contract, "tiling", rules, programs.exact_lets(contract), formulas)


def infer_space(operator: Operator) -> Space:
    contract = operator.contract
    lets = {**contract.lets, **contract.sharper_lets}
    rules = for_any_chip(programs.rules_in(contract, "infershape"), contract.socs, lets)
    return Space(contract, "infershape", rules, lets)


def entry_space(entry: Entry) -> Space:
    contract = entry.contract
    ctypes = {operand.name: ctype for operand, ctype in entry.params}
    rules = programs.rules_in(contract, "aclnn")
    return Space(contract, "aclnn", rules, programs.exact_lets(contract), entry.run or (), ctypes)


def space_of(target: str, layer: str, engine: ReferenceEngine) -> Space:
    if layer == "aclnn":
        return entry_space(engine.apis[target].entry)
    operator = engine.nodes[target].operator
    return tiling_space(operator) if layer == "tiling" else infer_space(operator)


def _without_launches(node: nodes.Call | nodes.Launch, args: Sequence[Value]) -> Value:
    is_cast = node.function == "cast" and node.args[0].type == TENSOR
    return args[0] if is_cast else Fault("the search launches nothing")
