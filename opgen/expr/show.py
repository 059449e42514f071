"""A typed expression as spec text, in one canonical spelling."""

from __future__ import annotations

from opgen.expr.nodes import ACCESSORS, Bind, Call, Clause, Cond, Const, Expr, Launch, Loop, Ref, children, is_call
from opgen.expr.types import CHIP, FLOAT, INT_MAX, STRING, TABLE

_ATOM = 9
_PRECEDENCE = {
    "or": 1,
    "and": 2,
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "!=", "in"), 4),
    **dict.fromkeys(("+", "-"), 5),
    **dict.fromkeys(("*", "/", "//", "%"), 6),
}
_OF_ONE_LIST = ("sum", "prod", "min", "max", "all", "any")


def show(expr: Expr) -> str:
    return _show(expr)[0]


def _tight(expr: Expr, precedence: int) -> str:
    text, own = _show(expr)
    return text if own >= precedence else f"({text})"


def _joined(exprs: tuple[Expr, ...]) -> str:
    return ", ".join(map(show, exprs))


def _show(expr: Expr) -> tuple[str, int]:
    if isinstance(expr, Const):
        return _constant(expr), _ATOM
    if isinstance(expr, Ref):
        return expr.name, _ATOM
    if isinstance(expr, Call):
        return _call(expr)
    if isinstance(expr, Cond):
        return f"{_tight(expr.then, 1)} if {_tight(expr.test, 1)} else {show(expr.otherwise)}", 0
    if isinstance(expr, Loop):
        body = " ".join([show(expr.element), *map(_clause, expr.clauses)])
        return (f"[{body}]" if expr.function == "list" else f"{expr.function}({body})"), _ATOM
    if isinstance(expr, Bind):
        return f"{_tight(expr.body, 1)} where {expr.name.name} = {_tight(expr.value, 1)}", 0
    if isinstance(expr, Launch):
        return f"{expr.function}({_joined(expr.args)})", _ATOM
    return f"fold({show(expr.body)} for {expr.group.name} in chunks({_joined((expr.items, expr.size))}))", _ATOM


def _constant(expr: Const) -> str:
    if expr.type == TABLE:
        return "[" + ", ".join("[" + ", ".join(row) + "]" for row in expr.value) + "]"
    return repr(expr.value) if expr.type in (STRING, CHIP, FLOAT) else str(expr.value)


def _clause(clause: Clause) -> str:
    targets = ", ".join(target.name for target in clause.targets)
    source = _tight(clause.sources[0], 1) if len(clause.sources) == 1 else f"zip({_joined(clause.sources)})"
    if clause.position:
        targets = f"{clause.position.name}, " + (targets if len(clause.targets) == 1 else f"({targets})")
        source = f"enumerate({source})"
    return f"for {targets} in {source}" + (f" if {_tight(clause.test, 1)}" if clause.test else "")


def _call(expr: Call) -> tuple[str, int]:
    function, args = expr.function, expr.args
    if expr.implicit or function == "shapes":
        return _show(args[0])
    if precedence := _PRECEDENCE.get(function):
        left = _tight(args[0], precedence + (precedence == 4))
        return f"{left} {function} {_tight(args[1], precedence + (precedence > 2))}", precedence
    if function == "not":
        return _negation(args[0])
    if function == "present":
        return f"{show(args[0])} is not None", 4
    if function == "negate":
        return f"-{_tight(args[0], 7)}", 7
    return _postfix_or_named(function, args), _ATOM


def _negation(expr: Expr) -> tuple[str, int]:
    if isinstance(expr, Call) and expr.function == "present":
        return f"{show(expr.args[0])} is None", 4
    if isinstance(expr, Call) and expr.function == "in":
        return f"{_tight(expr.args[0], 5)} not in {_tight(expr.args[1], 5)}", 4
    return f"not {_tight(expr, 3)}", 3


def _postfix_or_named(function: str, args: tuple[Expr, ...]) -> str:
    if function in ACCESSORS:
        return f"{_tight(args[0], _ATOM)}.{function}"
    if function in ("at", "member"):
        return f"{_tight(args[0], _ATOM)}[{show(args[1])}]"
    if function == "slice":
        start, stop = show(args[1]), show(args[2])
        return f"{_tight(args[0], _ATOM)}[{'' if start == '0' else start}:{'' if stop == str(INT_MAX) else stop}]"
    if function == "list":
        return f"[{_joined(args)}]"
    if function == "spread":
        return f"*{_tight(args[0], 5)}"
    if function == "anything":
        return "_"
    if function in _OF_ONE_LIST and len(args) == 1 and is_call(args[0], "spread"):
        return f"{function}({_joined(children(args[0]))})"
    return f"{function}({_joined(args)})"
