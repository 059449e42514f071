"""Rules that relate the shapes of inputs: patterns, the dims that they bind, and broadcasting."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import partial

from opgen.diagnostics import did_you_mean
from opgen.expr.build import length, read
from opgen.expr.nodes import (
    INDEX,
    Call,
    Clause,
    Cond,
    Expr,
    Loop,
    Ref,
    anything,
    call,
    items,
    number,
    spread,
    test,
    walk,
)
from opgen.expr.parse import Parsed
from opgen.expr.types import BOOL, INT, SHAPE, SHAPES, TENSOR, Type
from opgen.ir.rules import Part, Reads, Stage
from opgen.lower.draft import Draft, TensorSubject, listed
from opgen.lower.limits import described
from opgen.lower.patterns import Dims, Matcher, Pattern, Whole, binders, read_pattern
from opgen.lower.scope import Context

BROADCAST = "broadcast.shape"


class Shapes:
    """Reads the patterns, and declares the names that they bind."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.patterns: dict[TensorSubject, tuple[Parsed, Pattern]] = {}
        self.binders: dict[str, list[TensorSubject]] = {}
        self.broadcast_of: list[TensorSubject] = []
        scope = draft.scope
        declared = {*scope.known(), "index", "true", "false"}
        types: dict[str, Type] = {}
        for tensor in draft.inputs:
            if tensor.declared.shape:
                with scope.collecting():
                    parsed = Parsed(tensor.declared.shape)
                    pattern = read_pattern(parsed, parsed.tree, declared, set(self.binders))
                    self._bind(tensor, parsed, pattern, types)
                    self.patterns[tensor] = parsed, pattern
        self._declare_broadcast()

    def _bind(self, tensor: TensorSubject, parsed: Parsed, pattern: Pattern, types: dict[str, Type]) -> None:
        for item in binders(pattern):
            name, type = str(item.binds), SHAPE if item.starred else INT
            if name not in types:
                self._draft.scope.define(name, parsed.span(item.node), partial(self._dim, name, type))
            if types.setdefault(name, type) != type:
                raise parsed.error(item.node, "pattern", f"'{name}' is used both as one dim and as a run of dims")
            if tensor not in self.binders.setdefault(name, []):
                self.binders[name].append(tensor)

    def _matcher(self, tensor: TensorSubject) -> Matcher:
        parsed = self.patterns[tensor][0]
        return Matcher(tensor.each, lambda node, type: self._draft.scope.check(parsed, node, type, tensor.context))

    def _dim(self, name: str, type: Type, context: Context) -> Expr:
        tensors = [each for each in self.binders[name] if each in self.patterns]
        values = []
        for tensor in tensors:
            value = self._matcher(tensor).bound(self.patterns[tensor][1], name, type)
            if tensor.is_list:
                value = Loop("merge", (Clause((INDEX,), (call("range", SHAPE, length(tensor.ref)),)),), value, type)
            values.append(Cond(tensor.when, value, anything(type), type) if tensor.when else value)
        if len(tensors) == 1 and tensors[0].when and context.needs is not None:
            context.needs[tensors[0].name] = self.patterns[tensors[0]][0].span(self.patterns[tensors[0]][0].tree)
        return values[0] if len(values) == 1 else Call("merge", tuple(values), type)

    def pattern_rules(self) -> None:
        draft = self._draft
        for tensor, (parsed, pattern) in self.patterns.items():
            with draft.scope.collecting():
                matcher = self._matcher(tensor)
                has = (" has shape ", read(tensor.each, "shape"))
                unlike = (*has, f", which does not match {ast.unparse(parsed.tree)}")
                draft.about(tensor, "shape.rank", matcher.rank_fits(pattern), unlike, Stage.PATTERNS)
                fits = matcher.dims_fit(pattern)
                message: Sequence[Part] = (*unlike, Reads(fits))
                if isinstance(pattern, Whole) and isinstance(fits, Call):
                    message = (*has, ", but must have ", *described(fits.args[1]))
                draft.about(tensor, "shape", fits, message, Stage.PATTERNS)
        for name, tensors in self.binders.items():
            with draft.scope.collecting():
                dim = draft.scope.resolve(name)
                if any(
                    each.function == "merge" for each in walk(draft.scope.lets[name]) if isinstance(each, Call | Loop)
                ):
                    message = (f"{name} must be the same throughout ", *_with_shapes(tensors))
                    draft.add(f"dim.{name}", test("ok", dim), message, Stage.DIMS, tensors[-1].span, explained=True)

    def _declare_broadcast(self) -> None:
        draft, broadcast = self._draft, self._draft.interface.broadcast
        if broadcast is None:
            return
        self.broadcast_of = [] if broadcast.of else list(draft.inputs)
        for source in broadcast.of:
            if tensor := draft.input_named(source.text):
                self.broadcast_of.append(tensor)
            else:
                hint = did_you_mean(source.text, [each.name for each in draft.inputs])
                draft.scope.report(source.span, "unknown-name", f"'{source.text}' is not an input", hint)
        if not self.broadcast_of:
            if not broadcast.of:
                draft.scope.report(broadcast.span, "broadcast", "there are no inputs to broadcast")
            return
        function = "merge" if broadcast.kind == "none" else "broadcast"
        neutral = anything(SHAPE) if broadcast.kind == "none" else items(INT)
        args = [_shapes_of(tensor, neutral) for tensor in self.broadcast_of]
        alone = len(args) == 1 and not self.broadcast_of[0].is_list
        draft.scope.add_let(BROADCAST, args[0] if alone else Call(function, tuple(args), SHAPE))

    def broadcast_rule(self) -> None:
        draft, broadcast = self._draft, self._draft.interface.broadcast
        if broadcast is None or not self.broadcast_of:
            return
        condition: Expr = test("ok", Ref(BROADCAST, "let", SHAPE))
        demand = {"none": "must be equal", "numpy": "cannot be broadcast together"}.get(broadcast.kind)
        if demand is None:
            demand = "must be equal, but for tensors of one element"
            condition = test("ok", Call("merge", tuple(map(_unless_single, self.broadcast_of)), SHAPE))
        message = ("the shapes of ", *_with_shapes(self.broadcast_of), f" {demand}")
        draft.add("broadcast", condition, message, Stage.BROADCAST, broadcast.span, explained=True)

    def expected(self, tensor: TensorSubject) -> Expr | None:
        """The shape that a pattern gives a tensor in full, if it does."""
        if tensor not in self.patterns or tensor.when or tensor.is_list:
            return None
        parsed, pattern = self.patterns[tensor]
        if isinstance(pattern, Whole) or (
            isinstance(pattern, Dims) and all(each.binds != "_" for each in pattern.items)
        ):
            with self._draft.scope.collecting():
                return self._draft.scope.check(parsed, parsed.tree, SHAPE, Context(needs={}))
        return None

    def equals(self, tensor: TensorSubject) -> list[Expr]:
        """Other shapes that the rules make equal to a required input's."""
        shape, broadcast = read(tensor.ref, "shape"), self._draft.interface.broadcast
        found: list[Expr] = [read(other.ref, "shape") for other in self._draft.inputs if self.expected(other) == shape]
        if own := self.expected(tensor):
            found.append(own)
        if broadcast and broadcast.kind == "none" and tensor in self.broadcast_of:
            found.append(Ref(BROADCAST, "let", SHAPE))
        return found


def _shapes_of(tensor: TensorSubject, if_absent: Expr) -> Expr:
    if tensor.is_list:
        return spread(call("shapes", SHAPES, tensor.ref))
    shape = read(tensor.ref, "shape")
    return Cond(tensor.when, shape, if_absent, SHAPE) if tensor.when else shape


def _unless_single(tensor: TensorSubject) -> Expr:
    each = Ref("t", "local", TENSOR) if tensor.is_list else tensor.ref
    ones = Loop(
        "all",
        (Clause((Ref("dim", "local", INT),), (read(each, "shape"),)),),
        test("==", Ref("dim", "local", INT), number(1)),
        BOOL,
    )
    shape: Expr = Cond(ones, anything(SHAPE), read(each, "shape"), SHAPE)
    if tensor.is_list:
        return Loop("merge", (Clause((each,), (tensor.ref,)),), shape, SHAPE)
    return Cond(tensor.when, shape, anything(SHAPE), SHAPE) if tensor.when else shape


def _with_shapes(tensors: Sequence[TensorSubject]) -> list[Part]:
    shapes = [call("shapes", SHAPES, each.ref) if each.is_list else read(each.ref, "shape") for each in tensors]
    return listed([(f"{each.name} ", shape) for each, shape in zip(tensors, shapes, strict=True)], "and")
