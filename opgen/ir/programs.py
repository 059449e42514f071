"""The statements of each generated function, drawn from an operator's rules and results."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from opgen.expr.build import length
from opgen.expr.nodes import Call, Cond, Const, Expr, Ref, items, rewrite, test
from opgen.expr.types import TENSOR
from opgen.ir.any_chip import for_any_chip
from opgen.ir.effects import has_effect, sink_effects
from opgen.ir.lets import Lets, reads_through
from opgen.ir.operator import Contract, Entry, KindPlan, Operator, Result
from opgen.ir.placement import Action, Step, place
from opgen.ir.rules import Rule, Stage
from opgen.ir.statements import Export, Let, Produce, Program, Store


def rules_in(contract: Contract, layer: str) -> list[Rule]:
    return [rule for rule in contract.rules if layer in rule.layers]


def infer_shape(contract: Contract) -> Program:
    """InferShape and InferShapeRange."""
    lets = {**contract.lets, **contract.sharper_lets}
    rules = for_any_chip(rules_in(contract, "infershape"), contract.socs, lets)
    writes = [
        _for_output(result, Produce(result.output, shape=result.shape)) for result in contract.results if result.shape
    ]
    return place([*rules, *writes], lets, _ranks(contract))


def infer_dtype(contract: Contract) -> Program:
    """InferDataType. It leaves the guards to InferShape, but for the attrs that it reads."""
    results = [result for result in contract.results if result.dtype]
    needed = {ref for result in results if result.dtype for ref in reads_through(result.dtype, contract.lets)}
    rules = [
        rule
        for rule in rules_in(contract, "infershape")
        if rule.stage <= Stage.ATTRS and rule.socs is None and (read := reads_through(rule.condition, contract.lets))
        if all(ref.space == "attr" and ref in needed for ref in read)
    ]
    writes = [_for_output(result, Produce(result.output, dtype=result.dtype)) for result in results]
    return place([*rules, *writes], contract.lets, {})


def guard(operator: Operator) -> Program:
    """The tiling guard function."""
    exports = [Action(Export("facts", fact.name, fact), Stage.TILING + 1) for fact in operator.facts]
    return _exact([*rules_in(operator.contract, "tiling"), *exports], operator.contract)


def plan(operator: Operator) -> Program:
    """What TilingFunc computes once the guard function has passed."""
    assert operator.tiling is not None
    formulas = operator.tiling.plan
    if isinstance(formulas, KindPlan):
        exports = [Export("planner", "buffers", formulas.buffers)]
        exports += [Export("planner", "axis", formulas.axis)] if formulas.axis else []
        exports += [Export("wanted", each.output.name, each.when) for each in operator.contract.results if each.when]
    else:
        exports = [Export("data", name, value) for name, value in formulas.data]
        launch = {"key": formulas.key, "block_dim": formulas.block_dim, "workspace": formulas.workspace}
        exports += [Export("launch", name, value) for name, value in launch.items()]
    return _exact([*operator.tiling.rules, *(Action(each, Stage.TILING + 1) for each in exports)], operator.contract)


def allocate(contract: Contract) -> Program:
    """How the l0 function makes its outputs. It leaves the other guards to its caller and to tiling."""
    steps: list[Step] = [rule for rule in contract.rules if rule.null and not _reads_output(rule.condition, contract)]
    for result in contract.results:
        if not result.output.in_place:
            produce = Produce(result.output, result.shape, result.dtype, result.format)
            steps.append(Action(produce, Stage.OUTPUTS + result.output.index, times=result.length))
    return _exact(steps, contract)


def entry_guard(entry: Entry) -> Program:
    return _exact(rules_in(entry.contract, "aclnn"), entry.contract)


def entry_run(entry: Entry) -> Program:
    assert entry.run is not None
    values = sink_effects(entry.run, entry.contract.lets)
    results, steps = entry.contract.results, []
    if _launches_late(values, entry.contract.lets):
        for position, (result, value) in enumerate(zip(results, values, strict=True)):
            values[position] = name = Ref(f"{result.output.name}.result", "local", value.type)
            nothing = items(TENSOR) if result.output.is_list else Const(None, TENSOR)
            value = Cond(wanted, value, nothing, value.type) if (wanted := _wanted(result)) else value
            steps.append(Action(Let(name, value), Stage.OUTPUTS))
    for result, value in zip(results, values, strict=True):
        steps.append(Action(Store(result.output, value), Stage.OUTPUTS, when=_wanted(result)))
    return _exact(steps, entry.contract)


def _launches_late(values: Sequence[Expr], lets: Lets) -> bool:
    """Whether a launch would follow the first store, and so might read an input that this has overwritten."""
    done = {ref for value in values[:1] for ref in reads_through(value, lets)}
    pending = {name: value for name, value in lets.items() if Ref(name, "let", value.type) not in done}
    return any(has_effect(value, pending) for value in values[1:])


def _wanted(result: Result) -> Expr | None:
    return result.when or (test("present", result.output.ref) if result.output.optional else None)


def _for_output(result: Result, produce: Produce) -> Action:
    output = result.output
    return Action(produce, Stage.OUTPUTS + output.index, times=length(output.ref) if output.is_list else None)


def _reads_output(expr: Expr, contract: Contract) -> bool:
    return any(ref.space == "output" for ref in reads_through(expr, contract.lets))


def _ranks(contract: Contract) -> dict[Ref, int]:
    return {operand.ref: operand.rank for operand in contract.inputs if operand.rank}


def _exact(steps: Iterable[Step], contract: Contract) -> Program:
    return place(steps, exact_lets(contract), _ranks(contract))


def exact_lets(contract: Contract) -> dict[str, Expr]:
    """The lets of a layer in which everything is known, so that `upto(n)` is n."""
    return {name: _allocated(value) for name, value in contract.lets.items()}


def _allocated(expr: Expr) -> Expr:
    return rewrite(
        expr, lambda node: _allocated(node.args[0]) if isinstance(node, Call) and node.function == "upto" else None
    )
