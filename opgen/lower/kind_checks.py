"""The checks that a built-in kind's planner relies on, less those that the spec's own rules plainly imply.

They are written as spec text, so that an entry inherits them as it does any other check.
"""

from __future__ import annotations

from collections.abc import Iterator

from opgen.cann.dtypes import DTYPES
from opgen.expr.build import read
from opgen.expr.nodes import Call, Cond, Expr, Ref, call, items
from opgen.expr.show import show
from opgen.expr.types import INT, MAX_RANK, SHAPE, SHAPES
from opgen.ir.kinds import KINDS
from opgen.lower.contract import Lowering
from opgen.lower.draft import TensorSubject
from opgen.lower.limits import KERNEL_LAYERS, constant_max
from opgen.lower.scope import spelled
from opgen.lower.shapes import BROADCAST
from opgen.spec.model import Check, KindTiling, Limits
from opgen.spec.source import restated

_BROADCAST_SHAPE = Ref(BROADCAST, "let", SHAPE)
_MEMBER = "t_"  # the loop variable of a check on each member of a list


def kind_checks(
    lowering: Lowering, tiling: KindTiling, inputs: list[TensorSubject], axis: Expr | None
) -> tuple[Check, ...]:
    """`inputs` are those that stream, and `axis` is as the spec wrote it."""
    writer = _Writer(lowering, tiling, inputs, axis)
    return (*writer.shapes(), *writer.dtypes(), *writer.ranks(), *writer.sizes(), *writer.input_count())


class _Writer:
    def __init__(self, lowering: Lowering, tiling: KindTiling, inputs: list[TensorSubject], axis: Expr | None) -> None:
        self._lowering = lowering
        self._draft = lowering.draft
        self._kind = tiling.kind
        self._limits = KINDS[tiling.kind].limits
        self._span = tiling.span
        self._inputs = inputs
        self._axis = axis
        self._output = self._draft.outputs[0]
        self._output_shape = _formula(lowering, self._output)

    def shapes(self) -> Iterator[Check]:
        first, *others = self._draft.outputs
        for output in others:
            if not self._alike(output, first):
                condition = f"{_each(output)}.shape == {spelled(first.name)}.shape"
                yield self._check(output, "shape", condition, f"to have the shape of {first.name}")
        by_kind = {
            "elementwise": self._elementwise,
            "broadcast": self._broadcast,
            "reduce": self._reduce,
            "concat": self._concat,
            "split": self._split,
        }
        yield from by_kind[self._kind]()

    def _elementwise(self) -> Iterator[Check]:
        broadcast, output = self._draft.interface.broadcast, self._output
        repeats_dims = broadcast is not None and broadcast.kind == "numpy"
        for tensor in self._inputs:
            fits = self._alike(tensor, output) or (self._is_broadcast(tensor) and not repeats_dims)
            if not (fits or self._has_one_element(tensor)):
                condition = f"{_each(tensor)}.numel in [1, {spelled(output.name)}.numel]"
                yield self._check(tensor, "numel", condition, f"to have 1 element or as many as {output.name}")

    def _broadcast(self) -> Iterator[Check]:
        y = spelled(self._output.name)
        for tensor in self._inputs:
            if not (self._alike(tensor, self._output) or self._is_broadcast(tensor)):
                condition = f"broadcast({_each(tensor)}, {y}) == {y}.shape"
                yield self._check(tensor, "shape", condition, f"to broadcast to {self._output.name}")

    def _reduce(self) -> Iterator[Check]:
        first, output = self._inputs[0], self._output
        x = spelled(first.name) + "[0]" * first.is_list
        for tensor in self._inputs:
            if not self._alike(tensor, first) and (tensor is not first or tensor.is_list):
                yield self._check(tensor, "shape", f"{_each(tensor)}.shape == {x}.shape", f"to have the shape of {x}")
        if self._axis is None:
            if self._output_shape != items(INT):
                yield self._check(output, "numel", f"{_each(output)}.numel == 1", "to have one element")
        elif not self._output_is(("reduce",), read(first.ref, "shape")):
            condition = f"{_each(output)}.numel == prod(reduce({x}, {show(self._axis)}, False))"
            yield self._check(output, "numel", condition, "to have one element for each that is kept")

    def _concat(self) -> Iterator[Check]:
        members = self._inputs[0]
        if not self._output_is(("concat", "stack"), call("shapes", SHAPES, members.ref)):
            yield self._holds_just(self._output, members)
            yield self._same_rows(self._output, members)

    def _split(self) -> Iterator[Check]:
        whole = self._inputs[0]
        yield self._holds_just(whole, self._output)
        if not self._output_is(("replace",), read(whole.ref, "shape")):
            yield self._same_rows(whole, self._output)

    def _same_rows(self, whole: TensorSubject, members: TensorSubject) -> Check:
        assert self._axis is not None
        before = f"shape[:axis({show(self._axis)}, {_each(whole)}.rank)]"
        condition = f"{_MEMBER}.numel == 0 or prod({_MEMBER}.{before}) == prod({_each(whole)}.{before})"
        return self._check(members, "rows", condition, f"to have as many rows before the axis as {whole.name}")

    def _holds_just(self, whole: TensorSubject, members: TensorSubject) -> Check:
        name = spelled(members.name)
        condition = f"{_each(whole)}.numel == sum({_MEMBER}.numel for {_MEMBER} in {name})"
        return self._check(whole, "numel", condition, f"to hold just the elements of {name}")

    def dtypes(self) -> Iterator[Check]:
        for tensor in (*self._inputs, *self._draft.outputs):
            widths = [DTYPES[name].bits for name in self._lowering.possible_dtypes(tensor.ref)]
            sized, bits = bool(widths) and all(widths), f"bits_of({_each(tensor)})"
            if self._limits.sub_byte:
                if not sized:
                    yield self._check(tensor, "dtype", f"{bits} > 0", "to have a dtype of a fixed size")
            elif not sized or any(width % 8 for width in widths):
                condition = f"{bits} > 0 and {bits} % 8 == 0"
                yield self._check(tensor, "dtype", condition, "to have a dtype of a whole number of bytes")

    def ranks(self) -> Iterator[Check]:
        if (most := self._limits.max_rank) is None:
            return
        tensors = [each for each in self._inputs if self._greatest_rank(each) > most]
        if self._kind == "broadcast" and self._output_shape != _BROADCAST_SHAPE:
            tensors.append(self._output)
        for tensor in tensors:
            yield self._check(tensor, "rank", f"{_each(tensor)}.rank <= {most}", f"to have at most {most} dims")

    def sizes(self) -> Iterator[Check]:
        """On the largest tensors only. An empty input can reduce to an output of any size."""
        largest = [self._inputs[0]] if self._kind in ("reduce", "split") else [self._output]
        if self._kind == "reduce" and self._axis is not None:
            largest.append(self._output)
        most = self._limits.max_elements
        for tensor in largest:
            demand = f"to have at most 2^{most.bit_length() - 1} elements"
            yield self._check(tensor, "size", f"{_each(tensor)}.numel <= {most}", demand)

    def input_count(self) -> Iterator[Check]:
        lengths = [f"len({spelled(each.name)})" for each in self._inputs if each.is_list]
        if lengths and (most := self._limits.max_inputs):
            count = " + ".join([*lengths, str(len(self._inputs) - len(lengths))])
            message = f"{self._kind} tiling streams at most {most} tensors, not {{{count}}}"
            require, id, said = (
                restated(text, self._span) for text in (f"{count} <= {most}", "tiling.inputs", message)
            )
            yield Check(require, id, None, said, KERNEL_LAYERS)

    def _check(self, tensor: TensorSubject, key: str, condition: str, demand: str) -> Check:
        """`condition` reads the tensor as `_each` spells it."""
        name, span = spelled(tensor.name), self._span
        require = f"all({condition} for {_MEMBER} in {name})" if tensor.is_list else condition
        when = tensor.declared.when or (restated(f"{name} is not None", span) if tensor.when else None)
        fact = f"{name}.dtype" if key == "dtype" else name
        message = restated(f"{self._kind} tiling needs {tensor.name} ({{{fact}}}) {demand}", span)
        return Check(
            restated(require, span), restated(f"tiling.{tensor.name}.{key}", span), when, message, KERNEL_LAYERS
        )

    def _alike(self, tensor: TensorSubject, other: TensorSubject) -> bool:
        formula = _formula(self._lowering, tensor)
        return formula is not None and formula == _formula(self._lowering, other)

    def _is_broadcast(self, tensor: TensorSubject) -> bool:
        """Whether the output's shape comes from broadcasting this input with others."""
        return self._output_shape == _BROADCAST_SHAPE and tensor in self._lowering.shapes.broadcast_of

    def _output_is(self, functions: tuple[str, ...], source: Expr) -> bool:
        """Whether the output's shape is one of these builtins, of `source` along the tiling's axis."""
        formula = self._output_shape
        return isinstance(formula, Call) and formula.function in functions and formula.args[:2] == (source, self._axis)

    def _has_one_element(self, tensor: TensorSubject) -> bool:
        exact = Limits(exact=numel.exact) if (numel := _in_tiling(tensor.declared.numel)) else None
        return constant_max(self._draft, exact, tensor.context) == dict.fromkeys(self._draft.socs, 1)

    def _greatest_rank(self, tensor: TensorSubject) -> int:
        by_chip = constant_max(self._draft, _in_tiling(tensor.declared.rank), tensor.context)
        return max(by_chip.get(soc, MAX_RANK) for soc in self._draft.socs)


def _in_tiling(limits: Limits | None) -> Limits | None:
    return limits if limits and "tiling" in limits.at else None


def _each(tensor: TensorSubject) -> str:
    return _MEMBER if tensor.is_list else spelled(tensor.name)


def _formula(lowering: Lowering, tensor: TensorSubject) -> Expr | None:
    """One expression for the shapes of all the tensors that the rules make equal; None if a list's may differ."""
    draft, is_output = lowering.draft, tensor.operand.role == "output"
    if is_output:
        let = lowering.results[tensor.operand.index].shape
        formula = let and draft.scope.lets[let.name]
        if isinstance(formula, Cond) and formula.test == tensor.when:
            formula = formula.then
    elif _has_the_broadcast_shape(lowering, tensor):
        return _BROADCAST_SHAPE
    else:
        formula = lowering.shapes.expected(tensor)
    for source in draft.inputs if is_output else draft.inputs[: tensor.operand.index]:
        if formula == read(source.ref, "shape"):
            return _formula(lowering, source)
    return formula or (None if tensor.is_list else read(tensor.ref, "shape"))


def _has_the_broadcast_shape(lowering: Lowering, tensor: TensorSubject) -> bool:
    broadcast, related = lowering.draft.interface.broadcast, lowering.shapes.broadcast_of
    if broadcast is None or tensor not in related:
        return False
    return broadcast.kind == "none" or (len(related) == 1 and not tensor.is_list)
