"""Tiling by a built-in kind: which operands stream, and the checks that the kind's planner relies on."""

from __future__ import annotations

from opgen.cann.dtypes import DTYPES
from opgen.cann.formats import PLAIN
from opgen.diagnostics import SpecError, did_you_mean, fault
from opgen.expr.build import read
from opgen.expr.nodes import Call, Clause, Cond, Const, Expr, Loop, Ref, call, is_call, items, number
from opgen.expr.parse import Parsed
from opgen.expr.show import show
from opgen.expr.types import INT, MAX_RANK, SHAPE
from opgen.ir.kinds import KINDS
from opgen.ir.lets import walk_through
from opgen.ir.operator import KindPlan
from opgen.lower.contract import Lowering
from opgen.lower.draft import TensorSubject
from opgen.lower.limits import KERNEL_LAYERS, constant_max
from opgen.lower.scope import ANYWHERE, spelled
from opgen.lower.shapes import BROADCAST
from opgen.lower.tables import column
from opgen.spec.model import Check, KindTiling
from opgen.spec.source import Source


class KindLowering:
    """The checks are spec text, so that an entry inherits them as it does any other."""

    def __init__(self, lowering: Lowering, tiling: KindTiling) -> None:
        self._lowering = lowering
        self._draft = lowering.draft
        self._tiling = tiling
        self._kind = KINDS[tiling.kind]
        self.checks: list[Check] = []
        self._inputs = self._streamed()
        self._outputs = self._draft.outputs
        self._check_operands()
        axis = self._axis()
        self._relate(axis)
        self._limit()
        buffers = self._draft.scope.typed(tiling.buffers, INT) if tiling.buffers else number(0)
        self.plan = KindPlan(tiling.kind, tuple(each.operand for each in self._inputs), self._from_front(axis), buffers)

    def _error(self, message: str, hint: str = "") -> SpecError:
        return fault(self._tiling.span, "tiling", f"{self._kind.name} tiling {message}", hint)

    def _streamed(self) -> list[TensorSubject]:
        draft, chosen = self._draft, []
        for source in self._tiling.of:
            if (tensor := draft.input_named(source.text)) is None:
                hint = did_you_mean(source.text, [each.name for each in draft.inputs])
                raise fault(source.span, "unknown-name", f"'{source.text}' is not an input", hint)
            chosen.append(tensor)
        on_host = self._lowering.read_contents
        return chosen or [
            each for each in draft.inputs if each.ref not in on_host and "value" not in each.operand.flags
        ]

    def _check_operands(self) -> None:
        inputs, outputs, name = self._inputs, self._outputs, self._kind.name
        shape = [each.is_list for each in inputs], [each.is_list for each in outputs]
        if name == "concat" and shape != ([True], [False]):
            raise self._error("needs one list input and one output", "name the list with `of`")
        if name == "split" and shape != ([False], [True]):
            raise self._error("needs one input and one list output", "name the input with `of`")
        if not outputs or outputs[0].when or (name != "split" and any(shape[1])):
            raise self._error("needs a first output that always exists, and no list output")
        if name != "elementwise" and (not inputs or inputs[0].when):
            raise self._error("needs a first input that is not optional", "order the inputs with `of`")
        if (most := self._kind.limits.max_inputs) and len(inputs) > most:
            raise self._error(f"streams at most {most} inputs", "name them with `of`")
        for tensor in (*inputs, *outputs) if name != "elementwise" else ():
            choices = column(self._draft, tensor, 1) or self._lowering.table.formats(tensor)
            for choice in (choice for each in choices.values() for choice in each):
                if is_call(choice, "anything") or (isinstance(choice, Const) and choice.value not in PLAIN):
                    raise self._error(f"needs plain formats, and '{tensor.name}' admits others")

    def _axis(self) -> Expr | None:
        source, name = self._tiling.axis, self._kind.name
        if source is None:
            if name in ("concat", "split"):
                raise self._error("needs an `axis`")
            return None
        if name in ("elementwise", "broadcast"):
            raise fault(source.span, "tiling", f"{name} tiling takes no axis")
        parsed = Parsed(source)
        axis = self._draft.scope.check(parsed, parsed.tree, None, ANYWHERE)
        if name == "reduce" and axis.type == INT:
            return items(INT, axis)
        return self._draft.scope.check(parsed, parsed.tree, SHAPE if name == "reduce" else INT, ANYWHERE)

    def _from_front(self, axis: Expr | None) -> Expr | None:
        whole = self._outputs[0] if self._kind.name == "concat" else (self._inputs or self._outputs)[0]
        rank = read(call("at", whole.each.type, whole.ref, number(0)) if whole.is_list else whole.ref, "rank")
        if self._kind.name != "reduce":
            return axis and call("axis", INT, axis, rank)
        if axis is None:
            return call("range", SHAPE, rank)
        each = Ref("a", "local", INT)
        return Loop(
            "list", (Clause((each,), (axis,)),), call("axis", INT, each, call("max", INT, rank, number(1))), SHAPE
        )

    def _require(self, tensor: TensorSubject, key: str, condition: str, message: str) -> None:
        """`condition` calls the tensor, or each member of it, {t}."""
        name, span = spelled(tensor.name), self._tiling.span
        text = f"all({condition.format(t='t_')} for t_ in {name})" if tensor.is_list else condition.format(t=name)
        when = tensor.declared.when or (Source(f"{name} is not None", span) if tensor.when else None)
        fact = f"{name}.dtype" if key == "dtype" else name
        said = Source(f"{self._kind.name} tiling needs {tensor.name} ({{{fact}}}) {message}", span)
        self.checks.append(
            Check(Source(text, span), Source(f"tiling.{tensor.name}.{key}", span), when, said, KERNEL_LAYERS)
        )

    def _formula(self, tensor: TensorSubject) -> Expr | None:
        """One expression for all the tensors that the rules give the same shape."""
        lets, shapes = self._draft.scope.lets, self._lowering.shapes
        if tensor.operand.role == "output":
            let = self._lowering.results[tensor.operand.index].shape
            formula = let and lets[let.name]
            formula = formula.then if isinstance(formula, Cond) and formula.test == tensor.when else formula
        else:
            broadcast = self._draft.interface.broadcast
            if (
                broadcast
                and tensor in shapes.broadcast_of
                and (broadcast.kind == "none" or (len(shapes.broadcast_of) == 1 and not tensor.is_list))
            ):
                return Ref(BROADCAST, "let", SHAPE)
            formula = shapes.expected(tensor)
        if isinstance(formula, Call) and formula.function == "shape":
            source = next((each for each in self._draft.inputs if each.ref == formula.args[0]), None)
            if source and (tensor.operand.role == "output" or source.operand.index < tensor.operand.index):
                return self._formula(source)
        return formula or (None if tensor.is_list else read(tensor.ref, "shape"))

    def _alike(self, tensor: TensorSubject, other: TensorSubject) -> bool:
        return self._formula(tensor) is not None and self._formula(tensor) == self._formula(other)

    def _relate(self, axis: Expr | None) -> None:
        """Checks that the operands fit the kind, where the spec's own rules do not plainly say so."""
        kind, first = self._kind.name, self._outputs[0]
        y = spelled(first.name)
        for output in self._outputs[1:]:
            if not self._alike(output, first):
                self._require(output, "shape", f"{{t}}.shape == {y}.shape", f"to have the shape of {first.name}")
        broadcasts = self._formula(first) == Ref(BROADCAST, "let", SHAPE)
        for tensor in self._inputs if kind in ("elementwise", "broadcast") else ():
            fitted = broadcasts and tensor in self._lowering.shapes.broadcast_of
            declared = self._draft.interface.broadcast
            single = set(constant_max(self._draft, tensor.declared.numel, tensor.context).values()) == {1}
            if self._alike(tensor, first) or (
                fitted and (kind == "broadcast" or (declared and declared.kind != "numpy"))
            ):
                continue
            if kind == "broadcast":
                self._require(tensor, "shape", f"broadcast({{t}}, {y}) == {y}.shape", f"to broadcast to {first.name}")
            elif not (single and tensor.declared.numel and tensor.declared.numel.exact):
                self._require(
                    tensor, "numel", f"{{t}}.numel in [1, {y}.numel]", f"to have 1 element or as many as {first.name}"
                )
        if kind == "reduce":
            self._relate_reduce(axis)
        formula = self._formula(first)
        if kind == "concat" and not (
            isinstance(formula, Call) and formula.function in ("concat", "stack") and formula.args[1] == axis
        ):
            x = spelled(self._inputs[0].name)
            self._require(
                first, "numel", f"{{t}}.numel == sum(t_.numel for t_ in {x})", f"to hold just the elements of {x}"
            )
        if kind == "split" and not self._is_split(axis):
            self._require(
                self._inputs[0],
                "numel",
                f"{{t}}.numel == sum(t_.numel for t_ in {y})",
                f"to hold just the elements of {y}",
            )

    def _is_split(self, axis: Expr | None) -> bool:
        lets = self._draft.scope.lets
        formula = self._formula(self._outputs[0])
        if not (isinstance(formula, Call) and formula.function == "replace" and formula.args[1] == axis):
            return False
        return any(is_call(node, "split") for node in walk_through(formula.args[2], lets))

    def _relate_reduce(self, axis: Expr | None) -> None:
        source, output = self._inputs[0], self._outputs[0]
        x = f"{spelled(source.name)}[0]" if source.is_list else spelled(source.name)
        for tensor in self._inputs:
            if not self._alike(tensor, source) and (tensor is not source or tensor.is_list):
                self._require(tensor, "shape", f"{{t}}.shape == {x}.shape", f"to have the shape of {x}")
        formula = self._formula(output)
        if axis is None:
            if formula != items(INT):
                self._require(output, "numel", "{t}.numel == 1", "to have one element")
        elif not (
            isinstance(formula, Call)
            and formula.function == "reduce"
            and formula.args[:2] == (read(source.ref, "shape"), axis)
        ):
            axes = show(axis).replace("{", "{{").replace("}", "}}")
            self._require(
                output,
                "numel",
                f"{{t}}.numel == prod(reduce({x}, {axes}, False))",
                "to have one element for each that is kept",
            )

    def _limit(self) -> None:
        limits, draft = self._kind.limits, self._draft
        for tensor in (*self._inputs, *self._outputs):
            bits = [DTYPES[name].bits for name in self._lowering.possible_dtypes(tensor.ref)] or [0]
            if not all(bits) or (not limits.sub_byte and any(each % 8 for each in bits)):
                whole = "" if limits.sub_byte else " and bits_of({t}) % 8 == 0"
                size = "a fixed size" if limits.sub_byte else "a whole number of bytes"
                self._require(tensor, "dtype", f"bits_of({{t}}) > 0{whole}", f"to have a dtype of {size}")
        for tensor in self._inputs:
            ranks = constant_max(draft, tensor.declared.rank, tensor.context)
            if limits.max_rank and any(ranks.get(soc, MAX_RANK) > limits.max_rank for soc in draft.socs):
                self._require(
                    tensor, "rank", f"{{t}}.rank <= {limits.max_rank}", f"to have at most {limits.max_rank} dims"
                )
        if (
            limits.max_rank
            and self._kind.name == "broadcast"
            and self._formula(self._outputs[0]) != Ref(BROADCAST, "let", SHAPE)
        ):
            self._require(
                self._outputs[0], "rank", f"{{t}}.rank <= {limits.max_rank}", f"to have at most {limits.max_rank} dims"
            )
        largest = {"reduce": [self._inputs[:1], self._outputs[:1]], "split": [self._inputs]}.get(
            self._kind.name, [self._outputs[:1]]
        )
        for tensor in (each for group in largest for each in group):
            if not (self._kind.name == "reduce" and self._tiling.axis is None and tensor in self._outputs):
                power = f"2^{limits.max_elements.bit_length() - 1}"
                self._require(
                    tensor, "size", f"{{t}}.numel <= {limits.max_elements}", f"to have at most {power} elements"
                )
        self._limit_count()

    def _limit_count(self) -> None:
        lists = [each for each in self._inputs if each.is_list]
        if lists and self._kind.limits.max_inputs:
            most, span = self._kind.limits.max_inputs, self._tiling.span
            count = " + ".join([*(f"len({spelled(each.name)})" for each in lists), str(len(self._inputs) - len(lists))])
            message = Source(f"{self._kind.name} tiling streams at most {most} tensors, not {{{count}}}", span)
            require = Source(f"{count} <= {most}", span)
            self.checks.append(Check(require, Source("tiling.inputs", span), None, message, KERNEL_LAYERS))
