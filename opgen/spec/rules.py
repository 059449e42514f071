"""`broadcast`, `let` and `checks`, which an operator and an aclnn entry both have."""

from __future__ import annotations

from opgen.spec.bounds import AT
from opgen.spec.decode import Field, Kind, Reader, Values, either, list_of, named, record, then, titled
from opgen.spec.model import Broadcast, Check, Let
from opgen.spec.nodes import Map, Scalar, shown
from opgen.spec.per_chip import per_chip
from opgen.spec.scalars import CONDITION, EXPRESSION, MESSAGE, NAME, NAMES, matching, word

FORMULA = titled("formula", per_chip(EXPRESSION))


def formulas(what: str, role: str = "") -> Kind:
    return named(what, NAME, FORMULA, lambda key, value, reader: Let(key.text, key.span, value), role=role)


def kind_or_map(kind: Kind, keys: Kind) -> Kind:
    """`keys`, where a single word is short for `{kind: word}`."""
    short = Kind(
        lambda node, reader: keys.read(Map({"kind": (Scalar("kind", node.span), node)}, node.span), reader), kind.schema
    )
    return either(lambda node: isinstance(node, Scalar) and node.value is not None, short, keys)


_BROADCAST_KIND = word("broadcast kind", ("none", "scalar", "numpy"))
_BROADCAST = record(
    "broadcast",
    {
        "kind": Field(_BROADCAST_KIND, "none (equal shapes), scalar (equal, or one element) or numpy.", required=True),
        "of": Field(NAMES, "The inputs that it relates; by default all that are present."),
    },
)
_CHECK = record(
    "a check",
    {
        "id": Field(
            matching("rule id", r"[A-Za-z_][A-Za-z0-9_.-]{0,127}", "use ASCII letters, digits, '_', '.' and '-'"),
            "The rule's stable name.",
        ),
        "require": Field(CONDITION, "The condition that must hold.", required=True),
        "when": Field(CONDITION, "The check applies only if this holds.", vital=True),
        "message": Field(MESSAGE, "What is logged on failure. {expression} shows a value."),
        "at": AT,
    },
)


def _build_broadcast(values: Values, reader: Reader) -> Broadcast:
    return Broadcast(span=values.node("kind").span, **values)


def _unique_ids(checks: tuple[Check, ...], reader: Reader) -> tuple[Check, ...]:
    lines: dict[str, int] = {}
    kept = []
    for check in checks:
        if check.id and check.id.text in lines:
            message = f"{shown(check.id.text)} is already the id of a check, on line {lines[check.id.text]}"
            reader.report(check.id.span, "repeated-name", message, "rename one of them")
            continue
        if check.id:
            lines[check.id.text] = check.id.span.line
        kept.append(check)
    return tuple(kept)


_CHECKS = list_of("checks", then(_CHECK, lambda values, reader: Check(**values)), empty=True, droppable=True)
RULE_FIELDS = {
    "broadcast": Field(
        titled("broadcast", kind_or_map(_BROADCAST_KIND, then(_BROADCAST, _build_broadcast))),
        "How the inputs' shapes relate. Without it they are unrelated.",
        vital=True,
    ),
    "let": Field(formulas("lets", role="a let"), "Named expressions.", vital=True),
    "checks": Field(titled("checks", then(_CHECKS, _unique_ids)), "Further rules, applied in order."),
}
