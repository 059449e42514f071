"""An aclnn entry, evaluated in Python. It works out every launch, but moves no data."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from math import prod
from typing import Any

from opgen.cann.dtypes import DTYPES
from opgen.cann.stock import STOCK, VIEWS
from opgen.expr import nodes
from opgen.expr.types import INT, MAX_RANK, SCALAR, innermost
from opgen.ir import programs
from opgen.ir.operands import Operand
from opgen.ir.operator import Entry
from opgen.ir.rules import rule_suffix
from opgen.ir.statements import Program, read_by
from opgen.reference.calls import INVALID_PARAMETER, LAUNCH_FAILED, NULL_POINTER, Call, Launched, Outcome, Tensor
from opgen.reference.execute import Execution, Refusal, variables_of
from opgen.reference.node import Node, tensors_of
from opgen.reference.tensors import View
from opgen.reference.values import ABSENT, Fault, Value, is_known

NOT_LAUNCHED = Fault("an l0 function failed")
WRONG_COUNT = Fault("the launches give another number of tensors")
TOO_WIDE = Fault("a number does not fit the dtype in which it is passed on")
# What a hand-written l0 function returns: nothing is known of it.
_FOREIGN = View((), Tensor((), "undefined"), on_host=False)


class Api:
    def __init__(self, entry: Entry, node_of: Callable[[str], Node]) -> None:
        self.entry = entry
        self._node_of = node_of

    @cached_property
    def _guard(self) -> Program:
        return programs.entry_guard(self.entry)

    @cached_property
    def _run(self) -> Program:
        return programs.entry_run(self.entry)

    def run(self, call: Call) -> Outcome:
        contract = self.entry.contract
        variables = variables_of(contract, call.args, call.args, "aclnn", call.soc)
        queue = _Queue(self.entry, call.soc, self._node_of)
        try:
            Execution(contract.name, self._guard, variables)
            outputs = tensors_of(contract.outputs, call.args)
            if self.entry.run is not None and not (
                outputs and all(each is None or 0 in each.shape for each in outputs)
            ):
                targets = {each.name: variables[each.ref.space, each.name] for each in contract.outputs}
                for operand in contract.inputs:
                    if "strided" not in operand.flags and operand.ref in read_by(self._run):
                        variables["input", operand.name] = queue.contiguous(variables["input", operand.name])
                Execution(
                    contract.name,
                    self._run,
                    variables,
                    queue.effect,
                    lambda output, value: queue.store(output, value, targets[output.name]),
                )
        except Refusal as refusal:
            first = queue.refusal or refusal
            status = LAUNCH_FAILED if queue.failed else NULL_POINTER if refusal.null else INVALID_PARAMETER
            return Outcome(rule=first.rule, message=first.message, status=status, launches=())
        return Outcome(ok=True, status=0, launches=tuple(queue.launches))


class _Queue:
    def __init__(self, entry: Entry, soc: str, node_of: Callable[[str], Node]) -> None:
        self._entry = entry
        self._soc = soc
        self._node_of = node_of
        self.launches: list[Launched] = []
        self.refusal: Refusal | None = None  # the first by a launched operator
        self.failed = False

    def contiguous(self, value: Value) -> Value:
        if isinstance(value, tuple):
            return tuple(map(self.contiguous, value))
        if not isinstance(value, View) or 0 in value.shape:
            return value
        if _is_contiguous(value.tensor):
            return _dense_view(value, value.shape)
        self.launches.append(Launched("Contiguous", 1, 1))
        return _on_device(value.shape, value.dtype, value.tensor.format)

    def effect(self, node: nodes.Call | nodes.Launch, args: Sequence[Value]) -> Value:
        launch = isinstance(node, nodes.Launch)
        if fault := next((arg for arg in args if isinstance(arg, Fault) and not (launch and arg is ABSENT)), None):
            return fault
        if isinstance(node, nodes.Launch):
            return (
                self._operator(node.function, args)
                if node.function in self._entry.launches
                else self._foreign(node, args)
            )
        value, dtype = args
        if node.function == "cast" and node.args[0].type != SCALAR:
            return self._cast(value, dtype)
        items = value if isinstance(value, tuple) else (getattr(value, "value", value),)
        if innermost(node.args[0].type) == INT and DTYPES[dtype].category == "integer":
            least, most = DTYPES[dtype].bounds
            if not all(least <= each <= most for each in items):
                return TOO_WIDE
        shape = () if node.function == "cast" else (len(items),)
        return View(shape, Tensor(shape, dtype, value=items))

    def _cast(self, source: View, dtype: str) -> View:
        if source.dtype == dtype or source is _FOREIGN:
            return source
        self.launches.append(Launched("Cast", 1, 1))
        return _on_device(source.shape, dtype, source.tensor.format)

    def _foreign(self, node: nodes.Launch, args: Sequence[Value]) -> Value:
        if self._entry.foreign[node.function] != STOCK.get(node.function) or args[0] is _FOREIGN:
            count = sum(
                len(arg) if kind == "tensor_list" else kind == "tensor" and arg is not ABSENT
                for arg, kind in zip(args, node.kinds, strict=True)
            )
            self.launches.append(Launched(node.function, count, 1))
            return _FOREIGN
        shape = None if args[0] is ABSENT else _STOCK_SHAPES[node.function](args[0].shape, *args[1:])
        if shape is None:
            return NOT_LAUNCHED
        if node.function in VIEWS:
            return _dense_view(args[0], shape)
        self.launches.append(Launched(node.function, 1, 1))
        return _on_device(shape, args[0].dtype, args[0].tensor.format)

    def _operator(self, name: str, args: Sequence[Value]) -> Value:
        node = self._node_of(name)
        contract = node.operator.contract
        params = node.operator.l0_params
        given = {each.name: each.default for each in contract.attrs} | {
            p.name: _plain(a) for p, a in zip(params, args, strict=True)
        }
        call = Call(name, "tiling", self._soc, given)
        try:
            produced = Execution(name, node.allocation, node.variables(call)).produced
            outputs = {}
            for output in contract.outputs:
                made = tuple(Tensor(*each) for each in produced[output.name])
                if not all(all(map(is_known, each)) for each in produced[output.name]) or not all(
                    _allocatable(each.shape) for each in made
                ):
                    return NOT_LAUNCHED
                outputs[output.name] = given[output.name] if output.in_place else made if output.is_list else made[0]
            call = replace(call, outputs=outputs)
            node.tile(call, node.variables(call))
        except Refusal as refusal:
            self.refusal = self.refusal or refusal
            return NOT_LAUNCHED
        inputs, results = (
            [each for each in tensors_of(*side) if each]
            for side in ((contract.inputs, given), (contract.outputs, outputs))
        )
        self.launches.append(Launched(name, len(inputs), len(results)))
        passed = {param.name: arg for param, arg in zip(params, args, strict=True)}
        views: list[Value] = []
        for output in contract.outputs:
            if output.in_place:
                views += _members(passed[output.name])
            else:
                views += (_on_device(each.shape, each.dtype, each.format) for each in _members(outputs[output.name]))
        return tuple(views) if len(contract.outputs) > 1 or contract.outputs[0].is_list else views[0]

    def store(self, output: Operand, value: Value, target: Value) -> None:
        fault = value if isinstance(value, Fault) else None
        if output.is_list and not fault and len(value) != len(target):
            fault = WRONG_COUNT
        for source, tensor in () if fault else zip(value, target, strict=True) if output.is_list else [(value, target)]:
            fault = fault or self._copy(source, tensor)
        if fault:
            self.failed = fault is NOT_LAUNCHED
            rule = f"{output.name}.run"
            raise Refusal(rule, f"{self._entry.name}: cannot compute {output.name}: {fault.reason}{rule_suffix(rule)}")

    def _copy(self, source: Value, target: View) -> Fault | None:
        if isinstance(source, Fault):
            return source
        if 0 in target.shape or source is target:
            return None
        source = self._cast(source, target.dtype)
        if (
            source is not _FOREIGN
            and source.shape != target.shape
            and not prod(source.shape) == prod(target.shape) == 1
        ):
            return NOT_LAUNCHED
        self.launches.append(Launched("ViewCopy", 1, 1))
        return None


def _on_device(shape: Value, dtype: str, format: str) -> View:
    return View(shape, Tensor(shape, dtype, format), on_host=False)


def _members(operand: Any) -> tuple[Any, ...]:
    return operand if isinstance(operand, tuple) else (operand,)


def _dense_view(view: View, shape: Value) -> View:
    """A contiguous tensor under a shape: the very same object only if its storage has that shape too."""
    tensor = view.tensor
    stored = tensor.storage_shape
    if stored is None:
        stored = (tensor.offset + prod(tensor.shape),) if tensor.strides is not None or tensor.offset else tensor.shape
    return view if shape == view.shape == stored else _on_device(shape, view.dtype, tensor.format)


def _plain(value: Value) -> Any:
    """An argument as the launched operator's case would give it."""
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    if isinstance(value, View):
        return value.tensor if value.on_host else replace(value.tensor, value=None)
    return None if value is ABSENT else value


def _allocatable(shape: Value) -> bool:
    return len(shape) <= MAX_RANK and all(is_known(dim) and dim >= 0 for dim in shape)


def _is_contiguous(tensor: Tensor) -> bool:
    expected = 1
    for dim, stride in zip(reversed(tensor.shape), reversed(tensor.strides or ()), strict=False):
        if dim != 1 and stride != expected:
            return False
        expected *= dim
    return True


def _sliced(shape: Value, offsets: Value, sizes: Value) -> Value:
    if not len(shape) == len(offsets) == len(sizes):
        return None
    sizes = tuple(dim - offset if size == -1 else size for dim, offset, size in zip(shape, offsets, sizes, strict=True))
    fits = all(0 <= offset <= offset + size <= dim for dim, offset, size in zip(shape, offsets, sizes, strict=True))
    return sizes if fits else None


def _reshaped(shape: Value, dims: Value) -> Value:
    if dims.count(-1) > 1:
        return None
    given = prod(dim for dim in dims if dim != -1)
    dims = tuple(prod(shape) // given if dim == -1 and given else dim for dim in dims)
    return dims if prod(dims) == prod(shape) > 0 and _allocatable(dims) else None


def _transposed(shape: Value, perm: Value) -> Value:
    axes = [axis + len(shape) if axis < 0 else axis for axis in perm]
    return tuple(shape[axis] for axis in axes) if sorted(axes) == list(range(len(shape))) else None


_STOCK_SHAPES: dict[str, Callable[..., Value]] = {"Slice": _sliced, "Reshape": _reshaped, "Transpose": _transposed}
