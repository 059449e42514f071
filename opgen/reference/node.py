"""One operator's host layers, evaluated in Python."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from opgen.cann.chips import CHIPS
from opgen.expr.nodes import INDEX, Expr
from opgen.expr.types import MAX_RANK
from opgen.ir import programs
from opgen.ir.operands import Operand
from opgen.ir.operator import KindPlan, Operator
from opgen.ir.rules import rule_suffix
from opgen.ir.statements import Program
from opgen.reference.calls import Call, Outcome, Shape, Tensor, TilingResult
from opgen.reference.evaluate import Evaluator, Variables
from opgen.reference.execute import Execution, Produced, Refusal, variables_of
from opgen.reference.tensors import view
from opgen.reference.values import UNKNOWN, Value, bounds, first_fault, is_known
from opgen.reference.variants import variant_of

# A bound above this comes only from arithmetic on an unbounded dim, and is reported as unbounded.
LARGEST_BOUND = 2**48
MAX_OUTPUTS = 100_000  # that are made up for one list


class Node:
    def __init__(self, operator: Operator) -> None:
        self.operator = operator
        self._contract = operator.contract

    @cached_property
    def _infer_shape(self) -> Program:
        return programs.infer_shape(self._contract)

    @cached_property
    def _infer_dtype(self) -> Program:
        return programs.infer_dtype(self._contract)

    @cached_property
    def _guard(self) -> Program:
        return programs.guard(self.operator)

    @cached_property
    def _plan(self) -> Program:
        return programs.plan(self.operator)

    @cached_property
    def allocation(self) -> Program:
        return programs.allocate(self._contract)

    @cached_property
    def _exact_lets(self) -> dict[str, Expr]:
        return programs.exact_lets(self._contract)

    def run(self, call: Call) -> Outcome:
        variables = self.variables(call)
        try:
            return self.tile(call, variables) if call.layer == "tiling" else self._infer(call, variables)
        except Refusal as refusal:
            return Outcome(rule=refusal.rule, message=refusal.message)

    def variables(self, call: Call) -> Variables:
        """Attrs go by position, so all that follow a missing one are missing too."""
        names = [attr.name for attr in self._contract.attrs]
        gap = next((i for i, name in enumerate(names) if call.args.get(name) is None), None)
        args = call.args if gap is None else {**call.args, **dict.fromkeys(names[gap:])}
        return variables_of(self._contract, args, call.outputs, call.layer, call.soc)

    def _infer(self, call: Call, variables: Variables) -> Outcome:
        name = self.operator.name
        shapes = _kept(Execution(name, self._infer_shape, variables), call)
        if call.layer == "range":
            return Outcome(ok=True, ranges=self._by_output(shapes, lambda each: _ranges(each.shape)))
        produced = _kept(Execution(name, self._infer_dtype, variables), call)
        dtypes = {
            output: each[0].dtype if is_known(each[0].dtype) else "undefined" for output, each in produced.items()
        }
        return Outcome(ok=True, shapes=self._by_output(shapes, lambda each: _written(each.shape)), dtypes=dtypes)

    def _by_output(self, produced: Mapping[str, Sequence[Produced]], fact: Callable[[Produced], Any]) -> dict[str, Any]:
        return {
            output.name: tuple(map(fact, produced[output.name])) if output.is_list else fact(produced[output.name][0])
            for output in self._contract.outputs
            if output.is_list or produced[output.name]
        }

    def tile(self, call: Call, variables: Variables) -> Outcome:
        """Raises Refusal."""
        operator = self.operator
        Execution(operator.name, self._guard, variables)
        shapes, dtypes = given_outputs(call)
        return Outcome(
            ok=True, shapes=shapes, dtypes=dtypes, tiling=self._tiling(call, variables) if operator.tiling else None
        )

    def planner_arguments(self, call: Call, variables: Variables | None = None) -> dict[str, dict[str, Value]]:
        """What TilingFunc computes from an accepted call. For a kind: `axis` and `buffers`, under "planner"."""
        chip = CHIPS[call.soc]
        platform = {"cores": chip.cores, "ub_bytes": chip.ub_bytes, "lib_workspace": chip.lib_workspace}
        known = {**(variables or self.variables(call)), **{("platform", name): each for name, each in platform.items()}}
        return Execution(self.operator.name, self._plan, known).exports

    def _tiling(self, call: Call, variables: Variables) -> TilingResult:
        tiling = self.operator.tiling
        assert tiling is not None
        exports = self.planner_arguments(call, variables)
        if not isinstance(tiling.plan, KindPlan):
            launch = exports["launch"]
            data = {field.name: _field(exports["data"][field.name], field.count) for field in tiling.fields}
            return TilingResult(
                launch["key"], tiling.variants[launch["key"]], launch["block_dim"], launch["workspace"], data
            )
        if fault := first_fault(*exports["planner"].values()):
            raise Refusal("tiling", f"{self.operator.name}: no tiling exists: {fault.reason}{rule_suffix('tiling')}")
        inputs = [each.shape if each else None for each in tensors_of(tiling.plan.inputs, call.args)]
        outputs = [each.shape if each else None for each in self.planned_outputs(call, variables)]
        axis = exports["planner"].get("axis")
        variant = variant_of(tiling.plan.kind, inputs, outputs, axis if isinstance(axis, int) else 0)
        return TilingResult(tiling.variants.index(variant) if variant else None, variant)

    def planned_outputs(self, call: Call, variables: Variables | None = None) -> list[Tensor | None]:
        """The output tensors, with None for one whose `when` is false."""
        wanted = self.planner_arguments(call, variables)["wanted"]
        given = {name: each for name, each in call.outputs.items() if wanted.get(name, True) is True}
        return tensors_of(self._contract.outputs, given)

    def computed_outputs(self, call: Call, lengths: Mapping[str, int]) -> dict[str, Any]:
        """The outputs that the inputs call for, with stand-ins for what cannot be worked out."""
        evaluate = Evaluator(self.variables(replace(call, layer="tiling")), self._exact_lets)
        outputs: dict[str, Any] = {}
        for result in self._contract.results:
            output = result.output
            count = lengths.get(output.name, evaluate(result.length) if result.length else 1)
            members = []
            for index in range(count if is_known(count) and 0 <= count <= MAX_OUTPUTS else 1):
                evaluate.bind(INDEX, index)
                members.append(
                    _tensor(*(each and evaluate(each) for each in (result.shape, result.dtype, result.format)))
                )
            outputs[output.name] = tuple(members) if output.is_list else members[0]
            views = tuple(view(each, "tiling") for each in members)
            evaluate.bind(output.ref, views if output.is_list else views[0])
        return outputs


def _kept(execution: Execution, call: Call) -> Mapping[str, Sequence[Produced]]:
    """What was inferred, less the optional outputs that the node does not have."""
    for name, given in call.outputs.items():
        if given is None:
            execution.produced.pop(name, None)
    return execution.produced


def _tensor(shape: Value, dtype: Value, format: Value) -> Tensor:
    valid = isinstance(shape, tuple) and len(shape) <= MAX_RANK
    dims = tuple(dim if is_known(dim) else -1 for dim in shape) if valid else ()
    return Tensor(dims, dtype if isinstance(dtype, str) else "undefined", format if isinstance(format, str) else "ND")


def tensors_of(operands: Sequence[Operand], given: Mapping[str, Any]) -> list[Tensor | None]:
    """The operands' tensors with lists flattened, and None for an absent one."""
    return [each for op in operands for each in (given.get(op.name) or () if op.is_list else [given.get(op.name)])]


def given_outputs(call: Call) -> tuple[dict[str, Any], dict[str, str]]:
    """The shapes and dtypes of a tiling call's outputs."""
    present = {name: each for name, each in call.outputs.items() if each is not None}
    shapes = {
        name: tuple(t.shape for t in each) if isinstance(each, tuple) else each.shape for name, each in present.items()
    }
    return shapes, {
        name: (each[0] if isinstance(each, tuple) else each).dtype for name, each in present.items() if each
    }


def _written(shape: Value) -> Shape:
    return (-2,) if shape is UNKNOWN else tuple(dim if is_known(dim) else -1 for dim in shape)


def _ranges(shape: Value) -> tuple[tuple[int, int], ...]:
    limits = () if shape is UNKNOWN else map(bounds, shape)
    return tuple((max(low, 0), high if low == high or high <= LARGEST_BOUND else -1) for low, high in limits)


def _field(value: Value, count: int) -> Any:
    return [*value, *[0] * (count - len(value))] if count > 1 else int(value) if isinstance(value, bool) else value
