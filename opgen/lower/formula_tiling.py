"""Tiling by formula: the fields of the tiling data, the key, the block dim and the workspace."""

from __future__ import annotations

from dataclasses import replace

from opgen.diagnostics import Span, fault
from opgen.expr.build import all_of, length
from opgen.expr.nodes import TRUE, Call, Cond, Const, Expr, Loop, Ref, call, children, is_call, number, test
from opgen.expr.show import show
from opgen.expr.types import BOOL, FLOAT, INT, MAX_RANK, SHAPE
from opgen.ir.kinds import Field, size_of
from opgen.ir.operator import FormulaPlan, Tiling
from opgen.ir.rules import Reads, Stage
from opgen.lower.checks import let_value
from opgen.lower.draft import Draft
from opgen.lower.limits import constant_max, kernel_args_rules, launch_size
from opgen.lower.scope import ANYWHERE, chosen_by_chip
from opgen.spec.model import FormulaTiling, Let, PerChip
from opgen.spec.source import Source

PLATFORM_NAMES = ("cores", "ub_bytes", "lib_workspace")
MAX_DATA_BYTES = 2048
MAX_BLOCK_DIM = 65535
MAX_VARIANTS = 64


def lower_formulas(draft: Draft, tiling: FormulaTiling, max_kernel_args: PerChip[Source]) -> Tiling:
    scope, first_rule = draft.scope, len(draft.rules)
    for name in PLATFORM_NAMES:
        if not scope.declares(name):
            scope.declare(name, Ref(name, "platform", INT))
    fields: list[Field] = []
    data: list[tuple[str, Ref]] = []
    for let in tiling.data:
        scope.declare(let.name, _field(draft, let, fields, data))
    if len({field.name for field in fields}) < len(fields):
        raise fault(tiling.span, "duplicate", "a field has the name that the count of a list field needs")
    if size_of(fields) > MAX_DATA_BYTES:
        message = f"the tiling data takes {size_of(fields)} bytes, over the {MAX_DATA_BYTES} allowed"
        longest = max(fields, key=lambda field: field.count)
        hint = f"{longest.name} has room for {longest.count} items" if longest.count > MAX_RANK else ""
        raise fault(tiling.span, "limit", message, hint and f"{hint}; lower its operand's limit, or store a slice")

    key = _key(draft, tiling)
    block_dim = _bounded(draft, "block_dim", tiling.block_dim, tiling.span, default=1, most=MAX_BLOCK_DIM)
    workspace = _bounded(draft, "workspace", tiling.workspace, tiling.span, default=0)
    if workspace != number(0):
        count = call("+", INT, launch_size(draft), call("int", INT, test(">", workspace, number(0))))
        kernel_args_rules(draft, max_kernel_args, count, "max_kernel_args.workspace", Stage.TILING)
    rules, draft.rules[first_rule:] = tuple(replace(rule, layers=("tiling",)) for rule in draft.rules[first_rule:]), []
    variants = tuple(each.name for each in tiling.variants) or ("default",)
    return Tiling(FormulaPlan(tuple(data), key, block_dim, workspace), tuple(fields), variants, rules)


def _field(draft: Draft, let: Let, fields: list[Field], data: list[tuple[str, Ref]]) -> Ref:
    scope, id = draft.scope, f"tiling.data.{let.name}"
    value = let_value(scope, let, None, ANYWHERE)
    ref = scope.add_let(f"data.{let.name}", value)
    if value.type not in (INT, BOOL, FLOAT, SHAPE):
        hint = "a field is an int, a bool, a float or a list of ints"
        raise fault(let.span, "type", f"the tiling data cannot hold a {value.type}", hint)
    draft.add(id, test("known", ref), [f"the tiling field {let.name} has no value"], Stage.TILING, let.span)
    doc = show(value)
    capacity = (_most_items(draft, value) or MAX_RANK) if value.type == SHAPE else 1
    if value.type == SHAPE:
        message = (f"the tiling field {let.name} has ", length(ref), f" items, but holds at most {capacity}")
        draft.add(f"{id}.size", test("<=", length(ref), number(capacity)), message, Stage.TILING, let.span)
        fields.append(Field(f"{let.name}_count", "int64_t", 1, f"How many items of {let.name} are in use."))
        data.append((f"{let.name}_count", scope.add_let(f"data.{let.name}.count", length(ref))))
    fields.append(Field(let.name, "float" if value.type == FLOAT else "int64_t", capacity, doc))
    data.append((let.name, ref))
    return ref


def _most_items(draft: Draft, items: Expr) -> int | None:
    """The stated limit of the list operand, attr or contents that `items` runs over, if it is above a shape's."""
    if definition := isinstance(items, Ref) and draft.scope.definition(items):
        return _most_items(draft, definition)
    if isinstance(items, Loop) and len(items.clauses) == 1:
        return min(filter(None, (_most_items(draft, each) for each in items.clauses[0].sources)), default=None)
    if isinstance(items, Call) and items.function in ("offsets", "shapes"):
        return _most_items(draft, items.args[0])
    stated = [(each, each.declared.list) for each in draft.subjects() if items == each.ref]
    if is_call(items, "value"):
        stated = [(each, each.declared.numel) for each in draft.tensors if children(items) == (each.ref,)]
    if not stated:
        return None
    subject, limits = stated[0]
    by_chip = constant_max(draft, limits, subject.whole)
    return max(MAX_RANK, *by_chip.values()) if len(by_chip) == len(draft.socs) else None


def _key(draft: Draft, tiling: FormulaTiling) -> Expr:
    if len(tiling.variants) > MAX_VARIANTS:
        raise fault(tiling.variants[MAX_VARIANTS].span, "limit", f"a tiling can have at most {MAX_VARIANTS} variants")
    conditions = [let_value(draft.scope, variant, BOOL, ANYWHERE) for variant in tiling.variants]
    key: Expr = number(-1 if conditions else 0)
    for position, condition in reversed(list(enumerate(conditions))):
        key = number(position) if condition == TRUE else Cond(condition, number(position), key, INT)
    if not conditions:
        return key
    ref = draft.scope.add_let("tiling.key", key)
    chosen = test("known", ref) if TRUE in conditions else test(">=", ref, number(0))
    draft.add("tiling.variants", chosen, ["no tiling variant applies", Reads(key)], Stage.TILING, tiling.span)
    return ref


def _bounded(
    draft: Draft, name: str, sources: PerChip[Source], span: Span, default: int, most: int | None = None
) -> Expr:
    if not sources:
        return number(default)
    value = chosen_by_chip(draft.scope.typed_per_chip(sources, INT), draft.socs)
    ref = value if isinstance(value, Const) else draft.scope.add_let(f"tiling.{name}", value)
    within = all_of([test(">=", ref, number(default)), test("<=", ref, number(most)) if most else TRUE])
    allowed = f"from {default} to {most}" if most else f"at least {default}"
    draft.add(f"tiling.{name}", within, (f"{name} is ", ref, f", but must be {allowed}"), Stage.TILING, span)
    return ref
