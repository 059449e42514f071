"""Which optional inputs a condition shows to be present."""

from __future__ import annotations

from opgen.expr.names import Names
from opgen.expr.nodes import Call, Expr, Ref


def present_when(condition: Expr, outcome: bool, names: Names) -> frozenset[str]:
    """The optional inputs that must be present if `condition` comes out as `outcome`."""
    if isinstance(condition, Ref) and (definition := names.definition(condition)):
        return present_when(definition, outcome, names)
    if not isinstance(condition, Call):
        return frozenset()
    if condition.function == "present" and outcome and isinstance(condition.args[0], Ref):
        return frozenset({condition.args[0].name})
    if condition.function == "not":
        return present_when(condition.args[0], not outcome, names)
    if condition.function in ("and", "or"):
        left, right = (present_when(arg, outcome, names) for arg in condition.args)
        return left | right if outcome == (condition.function == "and") else left & right
    return frozenset()
