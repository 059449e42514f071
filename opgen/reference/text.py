"""Values and messages as the generated code logs them: the twin of templates/support/text.h."""

from __future__ import annotations

import math

from opgen.expr.types import FLOAT, STRING, Type
from opgen.ir.rules import Failure, rule_suffix
from opgen.ir.statements import Require
from opgen.reference.evaluate import Evaluator
from opgen.reference.values import UNKNOWN, Fault, Interval, Value

_CAPACITY = 511
_MOST_ITEMS = 25
_MOST_LISTS = 8


def _text(value: Value, type: Type) -> str:
    if isinstance(value, Fault):
        return f"<{value.reason}>"
    if type.item is not None:
        if value is UNKNOWN:
            return "[...]"
        most = _MOST_LISTS if type.item.item else _MOST_ITEMS
        shown = [_text(item, type.item) for item in value[:most]]
        return "[" + ", ".join([*shown, "..."] if len(value) > most else shown) + "]"
    if value is UNKNOWN or isinstance(value, Interval):
        return "?"
    if type == FLOAT:
        return "nan" if math.isnan(value) else f"{value:g}"
    return f"'{value}'" if type == STRING else str(value)


def _cut(text: str) -> str:
    return text.encode()[:_CAPACITY].decode(errors="replace")


def message(name: str, guard: Require, verdict: Value, evaluate: Evaluator) -> str:
    parts = []
    for part in guard.message:
        if isinstance(part, Failure):
            parts.append(_cut(_failure(part, verdict, evaluate)) if isinstance(verdict, Fault) else "")
        else:
            parts.append(part if isinstance(part, str) else _cut(_text(evaluate(part), part.type)))
    return f"{name}: {''.join(parts)}{rule_suffix(guard.id)}"


def _failure(failure: Failure, fault: Fault, evaluate: Evaluator) -> str:
    values = ", ".join(f"{label} = {_text(evaluate(expr), expr.type)}" for label, expr in failure.reads)
    subject = f"{failure.source} failed: " if failure.source else ""
    return f"; {subject}{fault.reason}" + (f" ({values})" if values else "")
