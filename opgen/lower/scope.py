"""The names of one operator or entry. Types its expressions, and collects every error that they have."""

from __future__ import annotations

import ast
import keyword
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from opgen.diagnostics import Diagnostic, Span, SpecError, fault
from opgen.expr.build import on_chips
from opgen.expr.check import Checker
from opgen.expr.names import Names, Typing
from opgen.expr.nodes import INDEX, SOC, Cond, Const, Expr, Ref, anything, children, walk
from opgen.expr.parse import Parsed
from opgen.expr.simplify import simplify
from opgen.expr.types import CHIP, NOTHING, SHAPE, Type
from opgen.spec.model import PerChip
from opgen.spec.source import Source

T = TypeVar("T")
U = TypeVar("U")
MAX_LET_DEPTH = 40  # of lets that wait for one that is written after them
# Of an expression with its lets written out, which bounds all that follows them or recurses.
MAX_PARTS = 100_000
MAX_NESTING = 150


class Context(NamedTuple):
    """Where an expression stands."""

    present: frozenset[str] = frozenset()  # the optional inputs that are there whenever it is computed
    member: bool = False  # whether it has `index`
    needs: dict[str, Span] | None = None  # if given, takes the unguarded optional inputs, which are then no error


ANYWHERE = Context()


class _Definition(NamedTuple):
    span: Span
    build: Callable[[Context], Expr]


class _Extent(NamedTuple):
    parts: int = 0
    nesting: int = 0

    def excess(self) -> str:
        if self.parts > MAX_PARTS:
            return f"with its lets written out, this has more than {MAX_PARTS:,} parts"
        if self.nesting > MAX_NESTING:
            return f"with its lets written out, this is nested more than {MAX_NESTING} deep"
        return ""


def spelled(name: str) -> str:
    """How an expression spells a name."""
    return f"{name}_" if keyword.iskeyword(name) else name


def by_chips(values: PerChip[T], socs: Sequence[str]) -> list[tuple[tuple[str, ...] | None, T]]:
    """Each distinct value with the chips that have it, or with None if all do."""
    groups: list[tuple[list[str], T]] = []
    for soc, value in values.items():
        if chips := next((chips for chips, other in groups if other == value), None):
            chips.append(soc)
        else:
            groups.append(([soc], value))
    return [(None if len(chips) == len(socs) else tuple(chips), value) for chips, value in groups]


def map_chips(values: PerChip[T], convert: Callable[[T], U]) -> dict[str, U]:
    """Converts each distinct value once."""
    converted: dict[str, U] = {}
    for chips, value in by_chips(values, ()):
        converted |= dict.fromkeys(chips or (), convert(value))
    return {soc: converted[soc] for soc in values}


def chosen_by_chip(values: PerChip[Expr], socs: Sequence[str]) -> Expr:
    *groups, (_, result) = by_chips(values, socs)
    for chips, value in reversed(groups):
        result = Cond(on_chips(chips or socs), value, result, result.type)
    return result


class Scope(Names):
    def __init__(self, socs: tuple[str, ...], inherits: bool = False) -> None:
        """Expressions that are inherited may name chips beyond `socs`."""
        self.socs = socs
        self._inherits = inherits
        self.lets: dict[str, Expr] = {}
        self.errors: list[Diagnostic] = []
        self.contents: Callable[[set[Ref], Span], Type] = super().read_contents
        self.launcher: Callable[[Typing, str, ast.Call], Expr | None] = super().call
        self.substitute: Callable[[Expr], Expr | None] = lambda node: None
        self._refs: dict[str, Expr] = {"soc": SOC}
        self._optional: set[Ref] = set()
        self._definitions: dict[str, _Definition] = {}
        self._needs: dict[str, dict[str, Span]] = {}
        self._resolving: list[str] = []
        self._extents: dict[str, _Extent] = {}
        self._broken: set[str] = set()
        self._member = False

    def declare(self, name: str, value: Expr, optional: bool = False) -> None:
        self._refs[spelled(name)] = value
        if optional and isinstance(value, Ref):
            self._optional.add(value)

    def define(self, name: str, span: Span, build: Callable[[Context], Expr]) -> None:
        """Adds a let, which is typed when it is first used."""
        self._definitions[name] = _Definition(span, build)

    def add_let(self, name: str, value: Expr) -> Ref:
        self.lets[name] = value
        return Ref(name, "let", value.type)

    def declares(self, name: str) -> bool:
        return name in self._refs or name in self._definitions

    def report(self, span: Span, id: str, message: str, hint: str = "") -> None:
        self.errors.append(Diagnostic(span, id, message, hint))

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except SpecError as error:
            self.errors += error.diagnostics

    def typed(self, source: Source, wanted: Type, context: Context = ANYWHERE) -> Expr:
        """The expression; after an error, a stand-in that lets the rest be checked."""
        with self.collecting():
            parsed = Parsed(source)
            return self.check(parsed, parsed.tree, wanted, context)
        return anything(wanted)

    def typed_per_chip(self, sources: PerChip[Source], wanted: Type, context: Context = ANYWHERE) -> dict[str, Expr]:
        return map_chips(sources, lambda source: self.typed(source, wanted, context))

    def check(self, parsed: Parsed, node: ast.expr, wanted: Type | None, context: Context) -> Expr:
        outer, self._member = self._member, context.member
        try:
            checker = Checker(parsed, self, context.present)
            expr = checker.expect(node, wanted) if wanted else checker.check(node)
            if expr.type.item == NOTHING:
                expr = checker.convert(node, expr, SHAPE)
        finally:
            self._member = outer
        if context.needs is None:
            self.report_unguarded(checker.unguarded)
        else:
            context.needs.update(checker.unguarded)
        if not self._inherits:
            self._refuse_other_chips(expr, parsed, node)
        expr = simplify(expr, self._known)
        if excess := self.excess(expr):
            raise parsed.error(node, "limit", excess)
        return expr

    def _refuse_other_chips(self, expr: Expr, parsed: Parsed, node: ast.expr) -> None:
        for part in walk(expr):
            if isinstance(part, Const) and part.type == CHIP and part.value not in self.socs:
                message = f"{part.value} is not among the spec's chips"
                raise parsed.error(node, "unknown-chip", message, "add it to `socs`, or take it out here")

    def excess(self, expr: Expr) -> str:
        """Which limit an expression is past, if any."""
        return self._extent(expr).excess()

    def _extent(self, expr: Expr) -> _Extent:
        parts = depth = nesting = 0
        level = [expr]
        while level and parts <= MAX_PARTS:
            parts, depth = parts + len(level), depth + 1
            for node in level:
                if type(node) is Ref and node.space == "let":
                    own = self._extents.get(node.name, _Extent())
                    parts, nesting = parts + own.parts, max(nesting, depth + own.nesting)
            level = [child for node in level for child in children(node)]
        return _Extent(parts, max(depth, nesting))

    def _known(self, node: Expr) -> Expr | None:
        return Const(self.socs[0], CHIP) if len(self.socs) == 1 and node == SOC else self.substitute(node)

    def report_unguarded(self, uses: Mapping[str, Span]) -> None:
        for name, span in uses.items():
            hint = f"test `{spelled(name)} is not None` first, in the expression or in a `when`"
            self.report(span, "unguarded-optional", f"'{name}' is optional and may be absent here", hint)

    def resolve(self, name: str) -> Ref:
        """The let of this name. Raises an empty SpecError if its own error has been reported."""
        if name not in self.lets and name not in self._broken:
            with self.collecting():
                self._build(name)
        if name not in self.lets:
            self._broken.add(name)
            raise SpecError([])
        return Ref(name, "let", self.lets[name].type)

    def _build(self, name: str) -> None:
        span, build = self._definitions[name]
        if name in self._resolving:
            cycle = " -> ".join([*self._resolving[self._resolving.index(name) :], name])
            raise fault(span, "cycle", f"'{name}' is defined in terms of itself: {cycle}")
        if len(self._resolving) >= MAX_LET_DEPTH:
            message = f"more than {MAX_LET_DEPTH} lets each wait for a later one"
            raise fault(span, "limit", message, "write each after those that it reads")
        self._resolving.append(name)
        try:
            value = build(Context(needs=self._needs.setdefault(name, {})))
        finally:
            self._resolving.pop()
        self._extents[name] = self._extent(value)
        if excess := self._extents[name].excess():
            raise fault(span, "limit", excess)
        self.lets[name] = value

    def lookup(self, name: str) -> Expr | None:
        if name == "index" and self._member and not self.declares(name):
            return INDEX
        if name in self._refs:
            return self._refs[name]
        escaped = name not in self._definitions and name.endswith("_") and keyword.iskeyword(name[:-1])
        own = name[:-1] if escaped else name
        return self.resolve(own) if own in self._definitions else None

    def known(self) -> Iterable[str]:
        return [*self._refs, *(name for name in self._definitions if "." not in name)]

    def is_optional(self, ref: Ref) -> bool:
        return ref in self._optional

    def needs(self, ref: Ref) -> Mapping[str, Span]:
        return self._needs.get(ref.name, {}) if ref.space == "let" else {}

    def definition(self, ref: Ref) -> Expr | None:
        return self.lets.get(ref.name) if ref.space == "let" else None

    def read_contents(self, operands: set[Ref], span: Span) -> Type:
        return self.contents(operands, span)

    def call(self, checker: Typing, name: str, node: ast.Call) -> Expr | None:
        return self.launcher(checker, name, node)
