"""Holds the outputs of an entry with one launch to the row of a `dtypes` table that the launch will take."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from opgen.expr.build import literal, read, same_format
from opgen.expr.nodes import FALSE, TRUE, Call, Expr, Ref, anything, is_call, rewrite, test
from opgen.ir.operator import Operator, Result
from opgen.ir.rules import Stage
from opgen.lower.draft import Draft, TensorSubject
from opgen.lower.operator import Core
from opgen.lower.tables import counts_when
from opgen.spec.model import Param

_FACTS = (("dtype", "dtype"), ("format", "storage_format"))  # each as a key of the spec, and as an accessor


def inferred_kind_rules(draft: Draft, core: Core, mapped: Mapping[str, Param], given: Mapping[str, Expr]) -> None:
    """`mapped` has the param, and `given` the launch's argument, for each of the operator's operands that has one."""
    operator = core.operator
    for result in operator.contract.results if core.spec.interface.rows else ():
        param = mapped.get(result.output.name)
        output = next((each for each in draft.outputs if param and each.name == param.name), None)
        if param is None or output is None or result.output.in_place:
            continue
        for fact, (key, accessor) in enumerate(_FACTS):
            inferred = result.format if fact else result.dtype
            if inferred and key not in param.given and not _is_implied(draft, operator, mapped, result, fact):
                _add_rule(draft, output, key, read(output.each, accessor), _in_entry(inferred, operator, given))


def _is_implied(draft: Draft, operator: Operator, mapped: Mapping[str, Param], result: Result, fact: int) -> bool:
    """Whether the rows leave the output no choice, once the inputs that are always there have been held to them."""
    always = {each.name for each in draft.columns if not counts_when(each)}
    inputs = operator.contract.inputs
    held = [each.index for each in inputs if each.name in mapped and mapped[each.name].name in always]
    position = len(inputs) + result.output.index
    return all(
        len({_key(row, held, fact) for row in rows})
        == len({(_key(row, held, fact), row[position][fact]) for row in rows})
        for rows in operator.rows.values()
    )


def _key(row: Sequence[tuple[str, str]], positions: Sequence[int], fact: int) -> tuple[object, ...]:
    return tuple(row[position][: fact + 1] for position in positions)


def _add_rule(draft: Draft, output: TensorSubject, key: str, actual: Expr, inferred: Expr) -> None:
    condition = same_format(actual, inferred) if key == "format" else test("==", actual, inferred)
    message = (f" has {key} ", actual, ", but the kernel gives ", inferred, " for these inputs")
    draft.about(output, f"{key}.inferred", condition, message, Stage.DTYPES)


def _in_entry(expr: Expr, operator: Operator, given: Mapping[str, Expr]) -> Expr:
    """An expression of the operator's, over the arguments of its launch."""
    contract = operator.contract

    def replacement(node: Expr) -> Expr | None:
        if isinstance(node, Ref) and node.space == "let":
            return rewrite(contract.lets[node.name], replacement)
        if isinstance(node, Ref) and node.space in ("input", "attr"):
            return given.get(node.name) or _left_out(node, operator)
        subject = node.args[0] if isinstance(node, Call) and node.args else None
        if isinstance(subject, Ref) and subject.space == "input" and not isinstance(given.get(subject.name), Ref):
            # It is absent, or is made from numbers in a dtype that its rows have.
            is_there = TRUE if subject.name in given else FALSE
            return is_there if is_call(node, "present") else anything(node.type)
        return None

    return rewrite(expr, replacement)


def _left_out(attr: Ref, operator: Operator) -> Expr:
    default = next(each.default for each in operator.contract.operands if each.name == attr.name)
    return anything(attr.type) if default is None else literal(default, attr.type)
