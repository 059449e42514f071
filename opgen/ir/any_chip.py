"""InferShape cannot see the chip, so it folds the rules that depend on one into one: some chip takes the call."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from opgen.expr.build import all_of, any_of, implies, length
from opgen.expr.nodes import INDEX, SOC, TRUE, Clause, Const, Expr, Loop, Ref, call, is_call, test
from opgen.expr.show import show
from opgen.expr.simplify import simplify
from opgen.expr.types import BOOL, CHIP, SHAPE
from opgen.ir.lets import is_per_member, reads_through
from opgen.ir.rules import Reads, Rule


def for_any_chip(rules: Sequence[Rule], socs: Sequence[str], lets: dict[str, Expr]) -> list[Rule]:
    """`rules` without chips. Adds to `lets` the forms that they take on single chips."""
    if len(socs) == 1:
        return list(rules)
    by_chip = {name for name, value in lets.items() if SOC in reads_through(value, lets)}
    general: list[Rule] = []
    special: list[Rule] = []
    for rule in rules:
        depends = rule.socs is not None or SOC in reads_through(all_of([rule.condition, rule.when or TRUE]), lets)
        # An output's shape must be valid before it is written, whichever chip takes the call.
        writable = is_call(rule.condition, "is_shape")
        (special if depends and not writable else general).append(rule)
    demands: dict[Expr, list[str]] = {}
    for soc in socs if special else ():
        own = (_on_chip(_closed(rule), soc, by_chip, lets) for rule in special if not rule.socs or soc in rule.socs)
        demands.setdefault(all_of(own), []).append(soc)
    if not demands or TRUE in demands:
        return general
    ids = list(dict.fromkeys(rule.id for rule in special))
    condition = any_of(test("passes", demand) for demand in demands)
    needs = "; ".join(f"{', '.join(chips)}: {show(demand)}" for demand, chips in demands.items())
    combined = replace(
        max(special, key=lambda rule: rule.stage),
        id=ids[0] if len(ids) == 1 else "socs.limits",
        condition=condition,
        message=("no chip takes this call", Reads(condition), f". Each needs: {needs}"),
        socs=None,
        when=None,
        each=None,
        null=False,
    )
    return [*general, combined]


def _closed(rule: Rule) -> Expr:
    """The rule as one condition, its scope included."""
    condition = rule.condition
    if rule.each:
        condition = Loop("all", (Clause((INDEX,), (call("range", SHAPE, length(rule.each)),)),), condition, BOOL)
    return implies(rule.when, condition) if rule.when else condition


def _on_chip(expr: Expr, soc: str, by_chip: set[str], lets: dict[str, Expr]) -> Expr:
    def known(node: Expr) -> Expr | None:
        if node == SOC:
            return Const(soc, CHIP)
        if not isinstance(node, Ref) or node.space != "let":
            return None
        if is_per_member(node.name):
            return simplify(lets[node.name], known)
        if node.name not in by_chip:
            return None
        name = f"{node.name}@{soc}"
        if name not in lets:
            lets[name] = simplify(lets[node.name], known)
        return lets[name] if isinstance(lets[name], Const) else Ref(name, "let", node.type)

    return simplify(expr, known)
