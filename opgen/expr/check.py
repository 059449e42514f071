"""The type checker: from a syntax tree to a typed expression."""

from __future__ import annotations

import ast
import math
from collections.abc import Iterator
from contextlib import contextmanager

from opgen.cann.chips import find_chip
from opgen.cann.dtypes import DTYPES, find_dtype
from opgen.cann.formats import PLAIN, find_format
from opgen.diagnostics import Span, did_you_mean
from opgen.expr.build import all_of, chained, read
from opgen.expr.calls import article, check_call, check_items, list_literal
from opgen.expr.coerce import coerce, unify
from opgen.expr.names import Names, Places
from opgen.expr.nodes import (
    ACCESSORS,
    INDEX,
    Clause,
    Cond,
    Const,
    Expr,
    Loop,
    Ref,
    call,
    children,
    item_type,
    number,
    test,
)
from opgen.expr.operators import check_arithmetic, check_comparison, integer
from opgen.expr.presence import present_when
from opgen.expr.types import (
    BOOL,
    DTYPE,
    FLOAT,
    FORMAT,
    INT,
    INT_MAX,
    NOTHING,
    SCALAR,
    SHAPE,
    STRING,
    TENSOR,
    TENSORS,
    Type,
    innermost,
    list_of,
)

MAX_CLAUSES = 8
_MOST_STEPS = 20_000  # the middle of `a < b < c` counts twice, so nesting multiplies
_FLOAT32_MAX = 3.4028235e38
_CONSTANTS = ("True", "False", "None")


class Checker:
    """Checks one expression, stopping at its first error."""

    def __init__(self, places: Places, names: Names, present: frozenset[str] = frozenset()) -> None:
        self.places = places
        self.names = names
        self.unguarded: dict[str, Span] = {}  # optional inputs read without a test for None
        self._present = present
        self._steps = 0
        self._operands_of_lets: dict[Ref, set[Ref]] = {}
        self._locals: dict[str, Ref] = {}
        self._local_sources: dict[Ref, Expr] = {}

    def expect(self, node: ast.expr, wanted: Type) -> Expr:
        return self.convert(node, self.check(node), wanted)

    def convert(self, node: ast.expr, expr: Expr, wanted: Type) -> Expr:
        if converted := coerce(expr, wanted):
            return converted
        hint = ""
        if wanted == BOOL and expr.type in (INT, TENSOR):
            hint = "compare it with something" if expr.type == INT else "write `is not None` to test for it"
        elif wanted.item == expr.type:
            hint = "put it in brackets"
        raise self.places.error(node, "type", f"{article(wanted)} is needed, but this is {article(expr.type)}", hint)

    def as_list(self, node: ast.expr) -> Expr:
        expr = self.check(node)
        if expr.type.item == NOTHING or expr.type == TENSOR:
            return self.convert(node, expr, SHAPE)
        if expr.type.item is None:
            raise self.places.error(node, "type", f"a list is needed, but this is {article(expr.type)}")
        return expr

    def maybe_absent(self, node: ast.expr) -> Expr:
        """Checks an expression that stands where an absent input may."""
        with self.assuming(frozenset({node.id, node.id.removesuffix("_")} if isinstance(node, ast.Name) else ())):
            return self.check(node)

    @contextmanager
    def assuming(self, present: frozenset[str]) -> Iterator[None]:
        before, self._present = self._present, self._present | present
        yield
        self._present = before

    def check(self, node: ast.expr) -> Expr:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise self.places.error(node, "limit", "the expression is too large", "move parts of it into `let`")
        match node:
            case ast.Constant():
                return self._constant(node)
            case ast.Name():
                return self._name(node)
            case ast.Attribute():
                return self._attribute(node)
            case ast.Subscript():
                return self._subscript(node)
            case ast.UnaryOp():
                return self._unary(node)
            case ast.BinOp():
                return check_arithmetic(self, node)
            case ast.Compare():
                pairs = zip(node.ops, [node.left, *node.comparators], node.comparators, strict=False)
                return all_of([check_comparison(self, node, *pair) for pair in pairs])
            case ast.BoolOp():
                return self._logic(node)
            case ast.IfExp():
                return self._conditional(node)
            case ast.List() | ast.Tuple():
                return list_literal(self, node, check_items(self, node.elts))
            case ast.ListComp() | ast.GeneratorExp():
                return self.comprehension(node)
            case ast.Call():
                return check_call(self, node)
        hint = "write a list as [a, b]" if isinstance(node, ast.Set) else ""
        raise self.places.error(node, "unsupported", "this part of Python is not supported in a spec", hint)

    def _constant(self, node: ast.Constant) -> Expr:
        value = node.value
        if value is None:
            return Const(None, TENSOR)
        if isinstance(value, bool):
            return Const(value, BOOL)
        if isinstance(value, int):
            return integer(self, node, value)
        if isinstance(value, float):
            if not math.isfinite(value) or value > _FLOAT32_MAX:
                raise self.places.error(node, "overflow", "this number does not fit in float32")
            return Const(value, FLOAT)
        if isinstance(value, str) and not any(c == "\0" or "\ud800" <= c <= "\udfff" for c in value):
            return Const(value, STRING)
        raise self.places.error(node, "unsupported", "this kind of constant is not supported")

    def _name(self, node: ast.Name) -> Expr:
        name = node.id
        if found := self._locals.get(name) or self.names.lookup(name):
            if isinstance(found, Ref) and found.space != "local":
                self._note_use(found, node)
            return found
        if dtype := find_dtype(name):
            return Const(dtype, DTYPE)
        if format := find_format(name):
            return Const(format, FORMAT)
        if name in ("true", "false"):  # as YAML spells them
            return Const(name == "true", BOOL)
        if find_chip(name):
            hint = f"a chip is written in quotes: '{name}'"
        elif name == "index":
            hint = "`index` exists only in the keys of a list operand"
        elif name in ("cores", "ub_bytes", "lib_workspace"):
            hint = "only the formulas of `tiling` can read it"
        else:
            constants = [*DTYPES, *PLAIN, *_CONSTANTS] if len(name) > 2 else []
            hint = did_you_mean(name, [*self._locals, *self.names.known(), *constants])
        raise self.places.error(node, "unknown-name", f"'{name}' is not defined", hint)

    def _note_use(self, ref: Ref, node: ast.expr) -> None:
        needs = {ref.name: self.places.span(node)} if self.names.is_optional(ref) else self.names.needs(ref)
        for name, span in needs.items():
            if name not in self._present:
                self.unguarded.setdefault(name, span)

    def _attribute(self, node: ast.Attribute) -> Expr:
        subject, name = self.check(node.value), node.attr
        offered = {TENSOR: sorted(ACCESSORS), TENSORS: ["dtype"], SCALAR: ["dtype", "value"]}.get(subject.type, [])
        if name not in offered:
            hint = did_you_mean(name, offered) or ("it has ." + ", .".join(offered) if offered else "")
            if subject.type == TENSORS and name in ACCESSORS:
                hint = f"pick a member first, as in {ast.unparse(node.value)}[0].{name}"
            raise self.places.error(node, "unknown-attribute", f"{article(subject.type)} has no .{name}", hint)
        if name != "value":
            return read(subject, name)
        item = self.names.read_contents(self._operands_in(subject), self.places.span(node))
        return call("value", item if subject.type == SCALAR else list_of(item), subject)

    def _operands_in(self, expr: Expr) -> set[Ref]:
        """The operands that a tensor-valued expression may give."""
        if innermost(expr.type) not in (TENSOR, SCALAR):
            return set()
        if not isinstance(expr, Ref):
            return {operand for child in children(expr) for operand in self._operands_in(child)}
        if expr.space == "local":
            source = self._local_sources.pop(expr, None)  # taken out meanwhile, as `for x in x` is legal
            found = self._operands_in(source) if source else set()
            self._local_sources.update({expr: source} if source else {})
            return found
        if expr not in self._operands_of_lets:
            definition = self.names.definition(expr)
            self._operands_of_lets[expr] = self._operands_in(definition) if definition else {expr}
        return self._operands_of_lets[expr]

    def _subscript(self, node: ast.Subscript) -> Expr:
        source, key = self.as_list(node.value), node.slice
        if not isinstance(key, ast.Slice):
            return call("at", item_type(source), source, self.expect(key, INT))
        if key.step is not None:
            if key.lower is None and key.upper is None and self.check(key.step) == number(-1) and source.type == SHAPE:
                return call("reversed", SHAPE, source)
            hint = "write [s[i] for i in range(start, stop, step)]"
            raise self.places.error(key.step, "unsupported", "a slice takes no step, except [::-1] on ints", hint)
        start = self.expect(key.lower, INT) if key.lower else number(0)
        return call("slice", source.type, source, start, self.expect(key.upper, INT) if key.upper else number(INT_MAX))

    def _unary(self, node: ast.UnaryOp) -> Expr:
        if isinstance(node.op, ast.Not):
            return test("not", self.expect(node.operand, BOOL))
        if isinstance(node.op, ast.Invert):
            raise self.places.error(node, "unsupported", "`~` is not supported", "write `not`")
        sign = -1 if isinstance(node.op, ast.USub) else 1
        if isinstance(node.operand, ast.Constant) and type(node.operand.value) is int:
            return integer(self, node, sign * node.operand.value)
        operand = self.check(node.operand)
        if operand.type != FLOAT:
            operand = self.convert(node.operand, operand, INT)
        if isinstance(operand, Const):
            return (
                Const(sign * operand.value, FLOAT)
                if operand.type == FLOAT
                else integer(self, node, sign * operand.value)
            )
        return call("negate", operand.type, operand) if sign < 0 else operand

    def _logic(self, node: ast.BoolOp) -> Expr:
        goes_on_if = isinstance(node.op, ast.And)
        terms = []
        with self.assuming(frozenset()):  # what a term shows to be present holds for the later terms only
            for value in node.values:
                terms.append(self.expect(value, BOOL))
                self._present |= present_when(terms[-1], goes_on_if, self.names)
        return chained("and" if goes_on_if else "or", terms)

    def _conditional(self, node: ast.IfExp) -> Expr:
        condition = self.expect(node.test, BOOL)
        branches = []
        for outcome, branch in ((True, node.body), (False, node.orelse)):
            with self.assuming(present_when(condition, outcome, self.names)):
                branches.append(self.check(branch))
        unified = unify(branches)
        if unified is None:
            message = f"one branch is {article(branches[0].type)} and the other {article(branches[1].type)}"
            raise self.places.error(node, "type", message, "both must have one type")
        return Cond(condition, unified[0], unified[1], unified[0].type)

    def comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> Expr:
        if len(node.generators) > MAX_CLAUSES:
            raise self.places.error(node, "limit", f"a comprehension can have at most {MAX_CLAUSES} `for` clauses")
        outer = dict(self._locals), self._present
        clauses = tuple(map(self._clause, node.generators))
        element = self.check(node.elt)
        self._locals, self._present = outer
        return Loop("list", clauses, element, list_of(element.type))

    def _clause(self, node: ast.comprehension) -> Clause:
        target, source, counter = node.target, node.iter, None
        if (inner := _arguments_of("enumerate", source)) is not None:
            if len(inner) != 1:
                raise self.places.error(source, "arity", f"enumerate(list) takes 1 argument, not {len(inner)}")
            (counter, target), source = self._unpack(target, 2), inner[0]
        zipped = _arguments_of("zip", source)
        sources = tuple(map(self.as_list, zipped or [source]))
        names = self._unpack(target, len(sources)) if zipped else [target]
        targets = tuple(self._bind(name, item_type(each)) for name, each in zip(names, sources, strict=True))
        self._local_sources.update(zip(targets, sources, strict=True))
        position = self._bind(counter, INT) if counter else None
        tests = []
        for each in node.ifs:
            tests.append(self.expect(each, BOOL))
            self._present |= present_when(tests[-1], True, self.names)
        return Clause(targets, sources, position, all_of(tests) if tests else None)

    def _unpack(self, target: ast.expr, count: int) -> list[ast.expr]:
        if not (isinstance(target, ast.Tuple | ast.List) and len(target.elts) == count):
            raise self.places.error(target, "type", f"each item has {count} parts, so {count} names are needed")
        return target.elts

    def _bind(self, target: ast.expr, type: Type) -> Ref:
        if not (isinstance(target, ast.Name) and target.id.isascii()):
            raise self.places.error(target, "type", "one plain name is needed here", "only zip and enumerate unpack")
        # A loop variable must not pass for a member's `index`, which is known to be small and in range.
        name = f"{target.id}_" if target.id.rstrip("_") == INDEX.name else target.id
        self._locals[target.id] = Ref(name, "local", type)
        return self._locals[target.id]


def _arguments_of(function: str, node: ast.expr) -> list[ast.expr] | None:
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == function:
        return None if node.keywords else node.args
    return None
