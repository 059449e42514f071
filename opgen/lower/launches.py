"""Type rules for what `run` may call: l0 functions, `cast`, `fold` and `max_len`."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping, Sequence

from opgen.cann.stock import STOCK, L0Function
from opgen.diagnostics import Span, did_you_mean, fault
from opgen.expr.build import length, literal, read
from opgen.expr.calls import article, check_arity
from opgen.expr.names import Typing
from opgen.expr.nodes import Call, Const, Expr, Launch, Ref, Rounds, call, number
from opgen.expr.types import BOOL, DTYPE, FLOAT, INT, NOTHING, SCALAR, TENSOR, TENSORS, innermost
from opgen.ir.operands import KIND_TYPES, Operand
from opgen.ir.operator import Operator
from opgen.lower.scope import chosen_by_chip
from opgen.spec.model import Use

ABSENT = Const(None, TENSOR)
_WHERE_OPERATORS_ARE = "put its spec beside this one or anywhere in the same op_specs/, or declare it under `uses`"


class Launcher:
    def __init__(self, find: Callable[[str], Operator | None], uses: Sequence[Use], socs: tuple[str, ...]) -> None:
        self._find = find
        self._declared = {use.name: L0Function(use.header, use.params) for use in uses}
        self._socs = socs
        self.operators: dict[str, Operator] = {}  # all that were asked for, launched or not
        self.foreign: dict[str, L0Function] = {}

    def __call__(self, checker: Typing, name: str, node: ast.Call) -> Expr | None:
        if name == "cast":
            return self._cast(checker, node)
        if name == "max_len":
            check_arity(checker, node, "max_len(Op.operand)", 1)
            if not isinstance(target := node.args[0], ast.Attribute):
                raise checker.places.error(target, "type", "max_len() takes a list operand, as in ConcatD.x")
            return self._max_len(checker, self._operator(checker, target.value), target.attr, target)
        if name == "fold":
            return self._fold(checker, node)
        if not name[0].isupper():
            return None
        # These two come first, so that adding a spec to the project cannot change what another one means.
        if function := self._declared.get(name) or (STOCK.get(name) if name not in self.operators else None):
            check_arity(checker, node, f"{name}({', '.join(function.kinds)})", len(function.kinds))
            self.foreign[name] = function
            args = tuple(
                self._foreign_argument(checker, arg, kind) for arg, kind in zip(node.args, function.kinds, strict=True)
            )
            return Launch(name, args, function.kinds, TENSOR)
        return self._call_operator(checker, node, self._operator(checker, node.func), node.args, {})

    def _operator(self, checker: Typing, node: ast.expr) -> Operator:
        name = node.id if isinstance(node, ast.Name) else ast.unparse(node)
        if (operator := self.operators.get(name) or self._find(name)) is None:
            hint = did_you_mean(name, [*STOCK, *self._declared]) or _WHERE_OPERATORS_ARE
            raise checker.places.error(node, "unknown-operator", f"found no spec that describes '{name}'", hint)
        self.operators[name] = operator
        return operator

    def _call_operator(
        self, checker: Typing, node: ast.Call, operator: Operator, args: Sequence[ast.expr], given: Mapping[str, Expr]
    ) -> Expr:
        params = [each for each in operator.l0_params if each.name not in given]
        usage = f"{operator.name}({', '.join(each.name for each in operator.l0_params)})"
        needed = [
            i for i, each in enumerate(params) if not (each.optional or each.length_of or each.default is not None)
        ]
        if not (needed[-1] + 1 if needed else 0) <= len(args) <= len(params):
            raise checker.places.error(node, "arity", f"the arguments do not match {usage}")
        if operator.no_l0:
            raise checker.places.error(node, "no-l0", f"{operator.name} cannot be launched: {operator.no_l0}")
        typed = {
            each.name: self._argument(checker, arg, each, operator) for each, arg in zip(params, args, strict=False)
        }
        return launch(operator, {**given, **typed})

    def _argument(self, checker: Typing, node: ast.expr, param: Operand, operator: Operator) -> Expr:
        if param.kind != "tensor":
            return checker.expect(node, param.ref.type)
        value = checker.maybe_absent(node) if param.optional else checker.check(node)
        if value == ABSENT and not param.optional:
            raise checker.places.error(node, "type", f"'{param.name}' of {operator.name} is not optional")
        if value.type.item == NOTHING:
            value = checker.as_list(node)
        if value.type == SCALAR:
            raise checker.places.error(
                node, "type", "a tensor is needed, but this is a scalar", "write cast(scalar, dtype)"
            )
        return as_input(value, param, operator, checker.places.span(node)) or checker.convert(node, value, TENSOR)

    def _foreign_argument(self, checker: Typing, node: ast.expr, kind: str) -> Expr:
        return checker.convert(node, checker.maybe_absent(node), KIND_TYPES[kind])

    def _cast(self, checker: Typing, node: ast.Call) -> Expr:
        check_arity(checker, node, "cast(t, dtype)", 2)
        value, dtype = checker.check(node.args[0]), checker.expect(node.args[1], DTYPE)
        if value.type in (TENSOR, SCALAR):
            return call("cast", TENSOR, value, dtype)
        if (value.type.item or value.type) in (INT, FLOAT, BOOL):
            return call("host_tensor", TENSOR, value, dtype)
        hint = "cast each member: [cast(t, dtype) for t in ...]" if value.type == TENSORS else ""
        raise checker.places.error(node.args[0], "type", f"cast() cannot make a tensor of {article(value.type)}", hint)

    def _max_len(self, checker: Typing, operator: Operator, name: str, node: ast.expr) -> Expr:
        if name not in operator.max_lengths:
            message = f"{operator.name} has no list named '{name}'"
            raise checker.places.error(node, "unknown-name", message, did_you_mean(name, operator.max_lengths))
        lengths = operator.max_lengths[name]
        return chosen_by_chip({soc: number(lengths.get(soc, min(lengths.values()))) for soc in self._socs}, self._socs)

    def _fold(self, checker: Typing, node: ast.Call) -> Expr:
        if len(node.args) < 2:
            raise checker.places.error(node, "arity", "fold(Op, list, ...) needs an operator and a list")
        operator = self._operator(checker, node.args[0])
        inputs, outputs = operator.contract.inputs, operator.contract.outputs
        if not (inputs and inputs[0].is_list and len(outputs) == 1 and not outputs[0].is_list):
            message = "fold() needs an operator whose first input is a list and whose only output is a tensor"
            raise checker.places.error(node.args[0], "type", message)
        group = Ref("group.", "local", TENSORS)
        body = self._call_operator(checker, node, operator, node.args[2:], {inputs[0].name: group})
        size = self._max_len(checker, operator, inputs[0].name, node)
        return Rounds(checker.expect(node.args[1], TENSORS), size, group, body, TENSOR)


def as_input(value: Expr, param: Operand, operator: Operator, span: Span) -> Expr | None:
    """Numbers given for an input become a host tensor: int64, unless the operator takes only something else."""
    if value.type == param.ref.type:
        return value
    if param.is_list or (value.type.item or value.type) not in (INT, BOOL):
        return None
    if param.rank not in (None, 1):
        message = (
            f"numbers are passed as a tensor of rank 1, but '{param.name}' of {operator.name} has rank {param.rank}"
        )
        raise fault(span, "type", message, "let it have rank 1 too, or write the body by hand with `run: manual`")
    natural = "bool" if innermost(value.type) == BOOL else "int64"
    taken = {soc: [row[param.index][0] for row in rows] for soc, rows in operator.rows.items()}
    dtypes = {soc: Const(natural if natural in names else names[0], DTYPE) for soc, names in taken.items()}
    dtype = chosen_by_chip(dtypes, list(dtypes)) if dtypes else Const(natural, DTYPE)
    return call("host_tensor", TENSOR, value, dtype)


def launch(operator: Operator, given: Mapping[str, Expr]) -> Launch:
    """A call of the operator's l0 function, with what is left out filled in."""
    params, outputs = operator.l0_params, operator.contract.outputs
    args = tuple(given.get(each.name) or _left_out(each, given) for each in params)
    several = len(outputs) > 1 or outputs[0].is_list
    return Launch(operator.name, args, tuple(each.kind for each in params), TENSORS if several else TENSOR)


def _left_out(param: Operand, given: Mapping[str, Expr]) -> Expr:
    if param.length_of and (source := given.get(param.length_of)):
        if isinstance(source, Call) and source.function == "host_tensor":
            return length(source.args[0]) if source.args[0].type.item else number(1)
        return length(source) if source.type == TENSORS else read(source, "numel")
    return ABSENT if param.role == "input" else literal(param.default, param.ref.type)
