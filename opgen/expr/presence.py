"""Which optional inputs a condition shows to be present."""

from __future__ import annotations

from opgen.expr.names import Names
from opgen.expr.nodes import Call, Expr, Ref


def present_when(condition: Expr, outcome: bool, names: Names) -> frozenset[str]:
    """The optional inputs that must be present if `condition` comes out as `outcome`."""
    return _present(condition, outcome, names, {})


def _present(
    condition: Expr, outcome: bool, names: Names, by_let: dict[tuple[str, bool], frozenset[str]]
) -> frozenset[str]:
    if isinstance(condition, Ref) and (definition := names.definition(condition)):
        if (condition.name, outcome) not in by_let:
            by_let[condition.name, outcome] = _present(definition, outcome, names, by_let)
        return by_let[condition.name, outcome]
    if not isinstance(condition, Call):
        return frozenset()
    if condition.function == "present" and outcome and isinstance(condition.args[0], Ref):
        return frozenset({condition.args[0].name})
    if condition.function == "not":
        return _present(condition.args[0], not outcome, names, by_let)
    if condition.function in ("and", "or"):
        left, right = (_present(arg, outcome, names, by_let) for arg in condition.args)
        return left | right if outcome == (condition.function == "and") else left & right
    return frozenset()
