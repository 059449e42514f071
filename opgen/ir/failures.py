"""Whether an expression can fail, and what a message should show if it does."""

from __future__ import annotations

from collections.abc import Mapping

from opgen.expr.build import read
from opgen.expr.nodes import ACCESSORS, INDEX, Call, Cond, Const, Expr, Loop, Ref, call, children, is_call, refs, walk
from opgen.expr.show import show
from opgen.expr.types import INT, SCALAR, SHAPES, TENSOR, TENSORS, innermost
from opgen.ir.lets import Lets

_MOST_READS = 8
_LONGEST_QUOTE = 160  # so that a message has room for the reason and the values
_SMALL = 2**30
# These fail only if an argument has.
_SAFE = frozenset(
    {"<", "<=", ">", ">=", "==", "!=", "in", "and", "or", "not", "all", "any", "len", "member", "slice", "list"}
    | {"spread", "shapes", "is_plain", "bits_of", "can_cast", "in_rows", "float", "reversed", "ok", "known"}
    | ACCESSORS - {"numel", "value"}
)


class Failures:
    """Follows a function's guards in order, as each one that passes shows some lets not to have failed."""

    def __init__(self, lets: Lets, ranks: Mapping[Ref, int]) -> None:
        self._lets = lets
        self._ranks = ranks
        self._can_fail: dict[str, bool] = {}
        self._explained: set[str] = set()

    def possible(self, expr: Expr) -> bool:
        if isinstance(expr, Ref):
            if expr.space == "let" and expr.name not in self._can_fail:
                self._can_fail[expr.name] = self.possible(self._lets[expr.name])
            return expr.space == "let" and self._can_fail[expr.name]
        if isinstance(expr, Call):
            if expr.function in ("present", "passes"):
                return False
            if expr.function not in _SAFE and not self._cannot_go_wrong(expr):
                return True
        elif isinstance(expr, Loop) and (expr.function not in _SAFE or len(expr.clauses) > 1):
            return True
        return any(map(self.possible, children(expr)))

    def _cannot_go_wrong(self, expr: Call) -> bool:
        function, args = expr.function, expr.args
        if function in ("+", "-", "*", "negate", "range"):
            return all(map(_is_small, args)) and (
                function != "range" or (len(args) == 1 and is_call(args[0], "len", "rank"))
            )
        if function in ("//", "%"):
            return isinstance(args[1], Const) and args[1].value > 0
        if function in ("min", "max"):
            return not all(is_call(arg, "spread") for arg in args)
        if function == "at" and isinstance(source := args[0], Call) and isinstance(args[1], Const):
            rank = (
                self._ranks.get(source.args[0], 0)
                if source.function == "shape" and isinstance(source.args[0], Ref)
                else 0
            )
            return bool(-rank <= args[1].value < rank)
        return function == "int" and args[0].type.name == "bool"

    def passed(self, condition: Expr) -> None:
        """Notes that a guard on `condition` has run, so that what it always computes is sound from here on."""
        if isinstance(condition, Ref):
            if condition.space == "let" and self._can_fail.get(condition.name, True):
                self._can_fail[condition.name] = False
                self.passed(self._lets[condition.name])
        elif isinstance(condition, Cond):
            self.passed(condition.test)
        elif isinstance(condition, Loop):
            for source in condition.clauses[0].sources:
                self.passed(source)
        elif isinstance(condition, Call) and condition.function not in ("present", "passes"):
            lazy = condition.function in ("and", "or", "all", "any")
            for arg in condition.args[:1] if lazy else condition.args:
                self.passed(arg)

    def reads(self, expr: Expr) -> tuple[tuple[str, Expr], ...]:
        """Labelled values that explain `expr`. A let that may have failed brings its own source and values."""
        found: dict[str, Expr] = {}
        self._collect(expr, found, set(), has_index=True)
        return tuple(found.items())[:_MOST_READS]

    def _collect(self, expr: Expr, found: dict[str, Expr], opened: set[str], has_index: bool) -> None:
        """`has_index` is false inside a loop over a list's members, whose `index` is gone when the message is made."""
        if isinstance(expr, Ref) and expr.space == "let" and (self.possible(expr) or innermost(expr.type) == TENSOR):
            if expr.name not in opened:
                opened.add(expr.name)
                if innermost(expr.type) != TENSOR:
                    found[f"{expr.name} = {quoted(self._lets[expr.name])}"] = expr
                self._collect(self._lets[expr.name], found, opened, has_index)
        elif (leaf := _printable_leaf(expr)) and (has_index or INDEX not in refs(leaf)):
            found.setdefault(show(expr), leaf)
        else:
            over_members = isinstance(expr, Loop) and INDEX in expr.clauses[0].targets
            for child in children(expr):
                self._collect(child, found, opened, has_index and not over_members)


def quoted(expr: Expr) -> str:
    text = show(expr)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def _is_small(expr: Expr) -> bool:
    if isinstance(expr, Const):
        return expr.type == INT and abs(expr.value) < _SMALL
    if isinstance(expr, Call) and expr.function in ("+", "-"):
        return all(map(_is_small, expr.args))
    return (
        expr == INDEX
        or is_call(expr, "len", "rank", "bits_of")
        or (is_call(expr, "int") and not any(node.type.name == "float" for node in walk(expr)))
    )


def _printable_leaf(expr: Expr) -> Expr | None:
    """What to print for `expr`, if it is a name or one fact about a name."""
    if isinstance(expr, Call) and (expr.function in ACCESSORS or expr.function in ("len", "shapes", "present")):
        subject = expr.args[0]
        if isinstance(subject, Call) and subject.function in ("member", "at") and subject.args[1] == INDEX:
            subject = subject.args[0]
        return expr if isinstance(subject, Ref) and subject.space in ("input", "output", "attr") else None
    if not isinstance(expr, Ref) or (expr.space == "local" and expr != INDEX):
        return None
    if expr.type == TENSORS:
        return call("shapes", SHAPES, expr)
    return read(expr, "shape") if expr.type == TENSOR else read(expr, "dtype") if expr.type == SCALAR else expr
