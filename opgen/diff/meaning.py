"""Numbers that stand for expressions: two get the same number only if they always give the same value."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from opgen.expr.nodes import Bind, Call, Cond, Const, Expr, Launch, Loop, Ref, is_call
from opgen.expr.types import FLOAT, INT, TABLE, TENSORS
from opgen.ir.lets import Lets
from opgen.reference.values import float32

Form = tuple[Any, ...]  # a tag, then the numbers of the parts
_MIRRORED = {">": "<", ">=": "<="}
# These give a value whenever their arguments do, so it does not matter which of them is computed first.
_NEVER_FAIL = frozenset({"<", "<=", "==", "!=", "in", "not", "and", "or", "rank", "dtype", "format", "len"})


class Meanings:
    """Forms hold numbers in place of their parts, so inlining a let costs the same however often it is read."""

    def __init__(self) -> None:
        self._numbers: dict[Form, int] = {}
        self.forms: list[Form] = []
        self.total: set[int] = set()  # those that cannot fail

    def number(self, *form: Any, total: bool = False) -> int:
        if form not in self._numbers:
            self._numbers[form] = len(self.forms)
            self.forms.append(form)
            if total:
                self.total.add(self._numbers[form])
        return self._numbers[form]

    def constant(self, value: Any, type: str) -> int:
        return self.number("const", type, value, total=True)

    def integer(self, number: int) -> int | None:
        form = self.forms[number]
        return form[2] if form[:2] == ("const", INT.name) else None

    def implies(self, first: int, second: int) -> bool:
        """True only for a tighter constant bound or fewer choices. It spares a search that must fail."""
        a, b = self.forms[first], self.forms[second]
        if a[0] == b[0] == "in":
            return bool(a[1] == b[1] and a[2] <= b[2])
        if a[0] == b[0] == "<=":
            return self._at_most(b[1], a[1]) and self._at_most(a[2], b[2])
        return first == second or a == ("const", "bool", False) or b == ("const", "bool", True)

    def _at_most(self, first: int, second: int) -> bool:
        a, b = self.integer(first), self.integer(second)
        return first == second or (a is not None and b is not None and a <= b)


class Reader:
    """Numbers the expressions of one contract. `renamed` gives an operand's name on the other side."""

    def __init__(self, meanings: Meanings, lets: Lets, renamed: Mapping[str, str]) -> None:
        self._meanings = meanings
        self._lets = lets
        self._renamed = renamed
        self._by_let: dict[str, int] = {}
        for name in lets:  # in order, so that a long chain of them does not recurse
            self._let(name)

    def __call__(self, expr: Expr) -> int:
        return self._read(expr, ())

    def _let(self, name: str) -> int:
        if name not in self._by_let:
            self._by_let[name] = self._read(self._lets[name], ())
        return self._by_let[name]

    def _read(self, expr: Expr, bound: tuple[Ref, ...]) -> int:
        """`bound` has the variables in scope, innermost first. One is known by its place there, not by its name."""
        number = self._meanings.number
        if isinstance(expr, Const):
            return self._meanings.constant(_value(expr), expr.type.name)
        if isinstance(expr, Ref):
            return self._ref(expr, bound)
        if isinstance(expr, Call):
            return self._call(expr, bound)
        if isinstance(expr, Cond):
            parts = [self._read(each, bound) for each in (expr.test, expr.then, expr.otherwise)]
            return number("if", *parts, total=self._meanings.total.issuperset(parts))
        if isinstance(expr, Loop):
            return self._loop(expr, bound)
        if isinstance(expr, Bind):
            return number("bind", self._read(expr.value, bound), self._read(expr.body, (expr.name, *bound)))
        if isinstance(expr, Launch):
            return number("launch", expr.function, expr.kinds, *(self._read(each, bound) for each in expr.args))
        heads = (self._read(expr.items, bound), self._read(expr.size, bound))
        return number("rounds", *heads, self._read(expr.body, (expr.group, *bound)))

    def _ref(self, ref: Ref, bound: tuple[Ref, ...]) -> int:
        if ref.space == "let":
            return self._let(ref.name)
        if ref in bound:
            return self._meanings.number("bound", bound.index(ref))
        name = ref.name if ref.space in ("local", "platform") else self._renamed.get(ref.name, ref.name)
        # An empty list has no dtype.
        return self._meanings.number("ref", ref.space, name, ref.type, total=ref.type != TENSORS)

    def _loop(self, loop: Loop, bound: tuple[Ref, ...]) -> int:
        clauses = []
        for clause in loop.clauses:
            sources = tuple(self._read(each, bound) for each in clause.sources)
            bound = (*clause.targets, *([clause.position] if clause.position else ()), *bound)
            test = clause.test and self._read(clause.test, bound)
            clauses.append((sources, len(clause.targets), clause.position is not None, test))
        return self._meanings.number("loop", loop.function, tuple(clauses), self._read(loop.element, bound))

    def _call(self, call: Call, bound: tuple[Ref, ...]) -> int:
        meanings, function = self._meanings, call.function
        args = [self._read(each, bound) for each in call.args]
        total = meanings.total.issuperset(args)
        if function in _MIRRORED:
            function, args = _MIRRORED[function], args[::-1]
        if function == "<":
            function, args = self._inclusive(args)
        if function == "in" and (choices := meanings.forms[args[1]])[0] == "list()":
            return self._one_of(args[0], frozenset(choices[1:]))
        if function == "==" and (choice := [each for each in args if meanings.forms[each][0] == "const"]):
            return self._one_of(args[args[0] == choice[-1]], frozenset(choice[-1:]))
        symmetric = function in ("==", "!=") or (function in ("+", "*") and call.type == INT)
        if symmetric or (total and is_call(call, "and", "or")):
            args.sort()
        tag = function if function == "<=" else f"{function}()"
        return meanings.number(tag, *args, total=total and function in _NEVER_FAIL)

    def _one_of(self, item: int, choices: frozenset[int]) -> int:
        return self._meanings.number("in", item, choices, total=self._meanings.total.issuperset((item, *choices)))

    def _inclusive(self, args: list[int]) -> tuple[str, list[int]]:
        """`n < 9` as `n <= 8`."""
        low, high = map(self._meanings.integer, args)
        if high is not None:
            return "<=", [args[0], self._meanings.constant(high - 1, INT.name)]
        if low is not None:
            return "<=", [self._meanings.constant(low + 1, INT.name), args[1]]
        return "<", args


def _value(constant: Const) -> Any:
    if constant.type == TABLE:
        return frozenset(map(tuple, constant.value))
    return repr(float32(constant.value)) if constant.type == FLOAT else constant.value
