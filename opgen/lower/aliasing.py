"""Mistakes in `run` that would let one of the caller's tensors change before it is read, or although it is const."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from opgen.diagnostics import Diagnostic, Span
from opgen.expr.nodes import Expr, Launch, Loop, Ref, children
from opgen.expr.types import TENSOR, innermost
from opgen.ir.lets import Lets, walk_through
from opgen.ir.operator import Operator

_BY_HAND = "make a copy by hand, under `uses` or with `run: manual`"


def aliasing_faults(
    results: Sequence[tuple[Ref, Expr, Span]], lets: Lets, operators: Mapping[str, Operator]
) -> Iterator[Diagnostic]:
    """`results` has each output, its formula and the formula's place, in the order in which they are stored."""
    written = {output.name for output, _, _ in results}
    overwritten: set[str] = set()
    for output, formula, span in results:
        origins = _origins(formula, lets)
        for param in sorted(_shared(formula, origins) & overwritten):
            message = f"'{param}' is overwritten before it is copied to '{output.name}'"
            yield Diagnostic(span, "aliasing", message, _BY_HAND)
        if formula != output:
            overwritten.add(output.name)
        for name, argument in _updated(formula, lets, operators):
            for param in sorted(_shared(argument, origins) - written):
                message = f"{name} works in place, and would change '{param}', which the entry only reads"
                yield Diagnostic(span, "aliasing", message, f"give `run` a formula for '{param}', or {_BY_HAND}")


def _origins(formula: Expr, lets: Lets) -> dict[Ref, Expr]:
    """What each let and loop variable of a formula stands for."""
    origins: dict[Ref, Expr] = {}
    for node in walk_through(formula, lets):
        if isinstance(node, Ref) and node.space == "let":
            origins[node] = lets[node.name]
        for clause in node.clauses if isinstance(node, Loop) else ():
            origins.update(zip(clause.targets, clause.sources, strict=False))
    return origins


def _shared(expr: Expr, origins: Mapping[Ref, Expr]) -> set[str]:
    """The params whose memory a value may be. A cast to the same dtype, and a Reshape, make no copy."""
    if innermost(expr.type) != TENSOR or (isinstance(expr, Launch) and expr.function != "Reshape"):
        return set()
    if isinstance(expr, Ref) and expr in origins:
        return _shared(origins[expr], {name: each for name, each in origins.items() if name != expr})
    if isinstance(expr, Ref):
        return {expr.name} if expr.space == "input" else set()
    parts = (expr.element,) if isinstance(expr, Loop) else children(expr)
    return {name for part in parts for name in _shared(part, origins)}


def _updated(formula: Expr, lets: Lets, operators: Mapping[str, Operator]) -> Iterator[tuple[str, Expr]]:
    """Each launched operator with each argument that it writes."""
    for node in walk_through(formula, lets):
        if isinstance(node, Launch) and (operator := operators.get(node.function)):
            in_place = {each.name for each in operator.contract.outputs if each.in_place}
            passed = zip(operator.l0_params, node.args, strict=False)
            yield from ((operator.name, argument) for param, argument in passed if param.name in in_place)
