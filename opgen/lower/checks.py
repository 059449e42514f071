"""The spec's own `let` and `checks`."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from functools import partial

from opgen.diagnostics import fault
from opgen.expr.build import implies, read
from opgen.expr.coerce import unify
from opgen.expr.nodes import Const, Expr, call
from opgen.expr.parse import Parsed, split_message
from opgen.expr.presence import present_when
from opgen.expr.show import show
from opgen.expr.types import BOOL, SCALAR, SHAPES, STRING, TENSOR, TENSORS, Type, innermost
from opgen.ir.rules import Part, Reads, Stage
from opgen.lower.draft import Draft
from opgen.lower.scope import Context, Scope, chosen_by_chip, map_chips
from opgen.spec.model import Check, Let
from opgen.spec.source import Source

_OWN_IDS = ("broadcast", "dtypes", "max_kernel_args", "socs", "socs.limits", "tiling")
_KEYS = ("present", "list", "dtype", "format", "rank", "numel", "shape", "min", "max", "one_of", "when", "run")


def define_lets(scope: Scope, lets: Sequence[Let]) -> None:
    for let in lets:
        scope.define(let.name, let.span, partial(let_value, scope, let, None))


def let_value(scope: Scope, let: Let, wanted: Type | None, context: Context) -> Expr:
    def typed(source: Source) -> Expr:
        parsed = Parsed(source)
        return scope.check(parsed, parsed.tree, wanted, context)

    values = map_chips(let.value, typed)
    unified = unify(list(values.values()))
    if unified is None:
        raise fault(let.span, "type", f"'{let.name}' has a different type on different chips")
    return chosen_by_chip(dict(zip(values, unified, strict=True)), scope.socs)


def check_rule(draft: Draft, check: Check, stage: int) -> None:
    scope = draft.scope
    when = scope.typed(check.when, BOOL) if check.when else None
    context = Context(present_when(when, True, scope) if when else frozenset())
    required = scope.typed(check.require, BOOL, context)
    condition = implies(when, required) if when else required
    message: list[Part] = [f"{show(required)} must hold", f" when {show(when)}" if when else "", Reads(condition)]
    if check.message:
        # The message is logged only if the check is false, which shows more inputs to be present.
        context = Context(context.present | present_when(required, False, scope))
        with scope.collecting():
            message = [_placeholder(scope, part, context) for part in split_message(check.message)]
    # An id made from the rule itself survives reordering, and the insertion of other checks.
    id = check.id.text if check.id else f"check.{zlib.crc32(show(condition).encode()) % 16**4:04x}"
    if (
        check.id
        and stage == Stage.CHECKS
        and (
            id in _OWN_IDS
            or id.startswith(("dim.", "let.", "tiling."))
            or any(id.startswith(f"{each.name}.") and id.split(".")[1] in _KEYS for each in draft.subjects())
        )
    ):
        scope.report(check.id.span, "repeated-name", f"'{id}' is the id of a rule that opgen makes", "choose another")
    draft.add(id, condition, message, stage, check.require.span, check.at)


def _placeholder(scope: Scope, part: str | Parsed, context: Context) -> Part:
    if isinstance(part, str):
        return part
    value = scope.check(part, part.tree, None, context)
    if isinstance(value, Const) and value.type == STRING:
        return f"'{value.value}'"  # as it is logged when it is not a constant
    if value.type in (TENSOR, SCALAR):
        return read(value, "shape" if value.type == TENSOR else "dtype")
    if value.type == TENSORS:
        return call("shapes", SHAPES, value)
    if innermost(value.type) in (TENSOR, SCALAR):
        raise part.error(part.tree, "type", f"a message cannot show a {value.type}")
    return value
