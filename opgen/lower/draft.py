"""A contract while it is being lowered: its operands, its scope and the rules found so far."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal

from opgen.diagnostics import Span
from opgen.expr.build import all_of, member
from opgen.expr.nodes import FALSE, INDEX, SOC, TRUE, Const, Expr, Ref, call, number, test
from opgen.expr.presence import present_when
from opgen.expr.simplify import simplify
from opgen.expr.types import BOOL, FLOAT, TENSOR
from opgen.ir.operands import KIND_TYPES, Operand
from opgen.ir.rules import Part, Rule
from opgen.lower.scope import Context, Scope
from opgen.spec.model import LAYERS, Attr, Interface, Tensor


def kind_of(declared: Tensor | Attr) -> str:
    base = "tensor" if isinstance(declared, Tensor) else declared.type
    return base if declared.list is None else f"{base}_list"


class Subject:
    """An operand, with what the spec says of it."""

    def __init__(self, operand: Operand, scope: Scope) -> None:
        self.operand = operand
        self.name = operand.name
        self.ref = operand.ref
        self.span = operand.span
        self.is_list = operand.ref.type.item is not None
        self.when: Expr | None = test("present", self.ref) if scope.is_optional(self.ref) else None
        self.context = Context(frozenset({self.name}) if self.when else frozenset(), member=self.is_list)

    @property
    def each(self) -> Expr:
        """The operand, or for a list its member at `index`."""
        return member(self.ref)

    @property
    def label(self) -> tuple[Part, ...]:
        return (f"{self.name}[", INDEX, "]") if self.is_list else (self.name,)

    @property
    def whole(self) -> Context:
        """The context of the keys that describe a list itself."""
        return self.context._replace(member=False)


class TensorSubject(Subject):
    def __init__(self, operand: Operand, scope: Scope, declared: Tensor) -> None:
        super().__init__(operand, scope)
        self.declared = declared

    @property
    def first(self) -> Expr:
        """The tensor, or for a list its first member."""
        return call("at", TENSOR, self.ref, number(0)) if self.is_list else self.ref

    def exists_when(self, condition: Expr, scope: Scope) -> None:
        self.when = condition = all_of([self.when or TRUE, condition])
        self.context = self.context._replace(present=present_when(condition, True, scope) | {self.name})


class AttrSubject(Subject):
    def __init__(self, operand: Operand, scope: Scope, declared: Attr) -> None:
        super().__init__(operand, scope)
        self.declared = declared


class Draft:
    def __init__(
        self, name: str, socs: tuple[str, ...], interface: Interface, is_entry: bool, columns: Sequence[str] = ()
    ) -> None:
        self.name = name
        self.socs = socs
        self.interface = interface
        self.is_entry = is_entry
        self.scope = Scope(socs, inherits=is_entry)
        self.rules: list[Rule] = []
        self.inputs = [self._tensor(each, "input", i) for i, each in enumerate(interface.inputs)]
        self.attrs = [self._attr(each, i) for i, each in enumerate(interface.attrs)]
        self.outputs = [self._tensor(each, "output", i) for i, each in enumerate(interface.outputs)]
        # The operands that a row of `dtypes` lists. An entry names those whose columns it inherits.
        order = list(columns or dict.fromkeys(each.name for each in self.tensors)) if interface.rows else []
        by_name = {each.name: each for each in reversed(self.tensors)}
        self.columns = [by_name[name] for name in order]

    @property
    def tensors(self) -> list[TensorSubject]:
        return self.inputs + self.outputs

    def subjects(self) -> Iterator[TensorSubject | AttrSubject]:
        yield from self.inputs
        yield from self.attrs
        yield from self.outputs

    def input_named(self, name: str) -> TensorSubject | None:
        return next((each for each in self.inputs if each.name == name), None)

    def type_conditions(self) -> None:
        for output in self.outputs:
            if output.declared.when:
                output.exists_when(self.scope.typed(output.declared.when, BOOL), self.scope)

    def _tensor(self, declared: Tensor, role: Literal["input", "output"], index: int) -> TensorSubject:
        kind = kind_of(declared)
        updated = self.input_named(declared.name) if role == "output" else None
        ref = updated.ref if updated and self.is_entry else Ref(declared.name, role, KIND_TYPES[kind])
        if not updated:
            self.scope.declare(declared.name, ref, declared.optional)
        optional = declared.optional or declared.when is not None
        operand = Operand(declared.name, role, kind, index, ref, declared.span, optional, in_place=bool(updated))
        return TensorSubject(replace(operand, flags=declared.flags, doc=declared.doc), self.scope, declared)

    def _attr(self, declared: Attr, index: int) -> AttrSubject:
        kind = kind_of(declared)
        ref = Ref(declared.name, "attr", KIND_TYPES[kind])
        self.scope.declare(declared.name, ref, declared.optional)
        operand = Operand(
            declared.name,
            "attr",
            kind,
            index,
            ref,
            declared.span,
            declared.optional,
            default=declared.default,
            length_of=declared.length_of.text if declared.length_of else None,
            flags=declared.flags,
            doc=declared.doc,
        )
        return AttrSubject(operand, self.scope, declared)

    def add(
        self,
        id: str,
        condition: Expr,
        message: Sequence[Part],
        stage: int,
        span: Span,
        at: tuple[str, ...] = LAYERS,
        **scope: Any,
    ) -> None:
        """Adds a rule, unless it always holds. `scope` gives the optional fields of Rule."""
        if (condition := simplify(condition)) == FALSE and not scope.get("when"):
            chips = f" on {' and '.join(socs)}" if (socs := scope.get("socs")) else ""
            self.scope.report(span, "never-holds", f"the rule {id} refuses every call{chips}")
        elif condition != TRUE:
            self.rules.append(Rule(id, condition, _joined(message), stage, at, span, **scope))

    def about(
        self,
        subject: Subject,
        key: str,
        condition: Expr,
        message: Sequence[Part],
        stage: int,
        socs: tuple[str, ...] | None = None,
        *,
        whole: bool = False,
        at: tuple[str, ...] = LAYERS,
        **scope: Any,
    ) -> None:
        """Adds a rule on each member of an operand that exists, or with `whole` on the operand itself."""
        chip: tuple[Part, ...] = () if socs is None else (" on ", socs[0] if len(socs) == 1 else SOC)
        label = (subject.name,) if whole else subject.label
        each = subject.ref if subject.is_list and not whole else None
        scope = {"socs": socs, "each": each, "when": subject.when, **scope}
        self.add(f"{subject.name}.{key}", condition, (*label, *message, *chip), stage, subject.span, at, **scope)


def _joined(message: Sequence[Part]) -> tuple[Part, ...]:
    """The message with its constants written out."""
    parts: list[Part] = []
    for part in message:
        if isinstance(part, Const) and part.type != FLOAT and part.value is not None:
            part = str(part.value)
        if isinstance(part, str) and parts and isinstance(parts[-1], str):
            parts[-1] += part
        else:
            parts.append(part)
    return tuple(parts)


def listed(items: Sequence[Sequence[Part]], conjunction: str) -> list[Part]:
    """`a, b or c`."""
    parts: list[Part] = []
    for position, item in enumerate(items):
        parts += [] if position == 0 else [", "] if position < len(items) - 1 else [f" {conjunction} "]
        parts += item
    return parts
