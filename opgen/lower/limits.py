"""Rules on presence, list lengths, attr values, ranks and element counts."""

from __future__ import annotations

from collections.abc import Sequence

from opgen.expr.build import chained, length, literal, on_chips, one_of, read
from opgen.expr.nodes import SOC, Const, Expr, call, number, test
from opgen.expr.show import show
from opgen.expr.types import FLOAT, INT, MAX_RANK, STRING, innermost
from opgen.ir.rules import Part, Stage
from opgen.lower.draft import AttrSubject, Draft, Subject, TensorSubject, listed
from opgen.lower.scope import Context, by_chips
from opgen.spec.model import Limits, PerChip
from opgen.spec.source import Source

KERNEL_LAYERS = ("tiling", "aclnn")
_BOUNDS = {"min": (">=", "at least "), "max": ("<=", "at most "), "exact": ("==", "")}
_POINTERS = ("string", "scalar", "int_list", "float_list", "bool_list")


def presence_rules(draft: Draft) -> None:
    missing = " is a null pointer" if draft.is_entry else " is missing"
    for subject in draft.subjects():
        operand = subject.operand
        if draft.is_entry and (
            operand.in_place or (operand.role == "attr" and operand.kind not in (*_POINTERS, "uint"))
        ):
            continue
        stage = Stage.PRESENCE
        if draft.scope.is_optional(subject.ref):
            continue
        if subject.when and draft.is_entry:
            decided = test("ok", subject.when)
            draft.about(subject, "when", decided, [" may or may not exist"], Stage.CHECKS, whole=True, when=None)
        if operand.kind == "uint":
            draft.about(subject, "max", test("present", subject.ref), [" does not fit in int64"], Stage.CHIP)
        elif draft.is_entry or not operand.is_list:
            draft.about(subject, "present", test("present", subject.ref), [missing], stage, whole=True, null=True)
        if draft.is_entry and operand.is_list:
            draft.about(subject, "present", test("present", subject.each), [missing], stage, null=True)


def chip_rule(draft: Draft) -> None:
    if first := next(draft.subjects(), None):
        supported = listed([[soc] for soc in draft.socs], "and")
        message = ("the chip is ", SOC, ", but the operator runs only on ", *supported)
        draft.add("socs", on_chips(draft.socs), message, Stage.CHIP, first.span, KERNEL_LAYERS, explained=True)


def bound_rules(
    draft: Draft,
    subject: Subject,
    key: str,
    limits: Limits | None,
    value: Expr,
    has: Sequence[Part],
    stage: int,
    whole: bool = False,
) -> None:
    """The rules of one `{min, max}` or number. `has` words the actual value."""
    for bound, (symbol, words) in _BOUNDS.items() if limits else ():
        assert limits is not None
        context = subject.whole if whole else subject.context
        sources = getattr(limits, bound)
        for socs, limit in by_chips(draft.scope.typed_per_chip(sources, INT, context), draft.socs):
            if bound == "min" and isinstance(limit, Const) and limit.value <= 0:
                continue
            if isinstance(limit, Const) and limit.value < 0:
                source = sources[(socs or draft.socs)[0]]
                negative = f"a count cannot be negative, but {source.text} is {limit.value}"
                draft.scope.report(source.span, "bad-value", negative, "for a range, write {min: a, max: b}")
            name = f"{key}.{bound}" if bound != "exact" else "list.size" if key == "list" else key
            message = (*has, f", but must have {words}", *described(limit))
            draft.about(subject, name, test(symbol, value, limit), message, stage, socs, whole=whole, at=limits.at)


def described(value: Expr) -> tuple[Part, ...]:
    """A value for a message, with the formula that gives it."""
    if isinstance(value, Const):
        return (f"'{value.value}'",) if value.type == STRING else (value,)
    return (value, f" ({show(value)})")


def length_rules(draft: Draft) -> None:
    for subject in draft.subjects():
        limits = subject.declared.list
        if limits is None or (draft.is_entry and subject.operand.in_place):
            continue
        count = length(subject.ref)
        has = (" has ", count, " tensors" if subject.operand.is_list else " items")
        stage: int = Stage.LENGTHS
        if subject.operand.role == "output" and limits.exact:
            stage = Stage.OUTPUTS + subject.operand.index
        if subject.operand.is_list and not limits.exact:
            unbounded = tuple(soc for soc in draft.socs if soc not in limits.min)
            if unbounded:
                socs = None if unbounded == draft.socs else unbounded
                needed = test(">=", count, number(1))
                draft.about(subject, "list.min", needed, [" is an empty list"], stage, socs, whole=True)
        bound_rules(draft, subject, "list", limits, count, has, stage, whole=True)


def launch_size(draft: Draft) -> Expr:
    """How many tensors one launch takes."""
    varying: list[Expr] = [length(each.ref) for each in draft.tensors if each.is_list]
    varying += [call("int", INT, each.when) for each in draft.tensors if each.when and not each.is_list]
    fixed = len(draft.tensors) - len(varying)
    return chained("+", varying + [number(fixed)] * (fixed > 0 or not varying))


def kernel_args_rules(draft: Draft, limits: PerChip[Source], count: Expr, id: str, stage: int) -> None:
    for socs, limit in by_chips(draft.scope.typed_per_chip(limits, INT), draft.socs):
        chip: tuple[Part, ...] = () if socs is None else (" on ", SOC)
        message = ("the launch has ", count, " inputs, outputs and workspaces, but must have at most ", limit, *chip)
        span = next(iter(limits.values())).span
        draft.add(id, test("<=", count, limit), message, stage, span, socs=socs)


def attr_rules(draft: Draft, attr: AttrSubject) -> None:
    declared, scope = attr.declared, draft.scope
    value = call("value", FLOAT, attr.ref) if declared.type == "scalar" else attr.each
    for bound in ("min", "max"):
        symbol, words = _BOUNDS[bound]
        limits = scope.typed_per_chip(getattr(declared, bound), innermost(value.type), attr.context)
        for socs, limit in by_chips(limits, draft.socs):
            message = (" is ", value, f", but must be {words}", *described(limit))
            draft.about(attr, bound, _within(value, symbol, limit), message, Stage.ATTRS, socs)
    whole = value if declared.type == "scalar" else attr.ref
    for socs, legal in by_chips(declared.one_of, draft.socs):
        choices = [literal(each, whole.type) for each in legal]
        names = listed([described(each) if isinstance(each, Const) else [show(each)] for each in choices], "or")
        message = (" is ", whole, ", but must be ", *names)
        draft.about(attr, "one_of", one_of(whole, choices), message, Stage.ATTRS, socs, whole=True)
    if source := declared.length_of:
        restated = draft.input_named(source.text) or next(
            (each for each in draft.outputs if each.name == source.text), None
        )
        if restated is None and not draft.is_entry:
            scope.report(source.span, "unknown-name", f"'{source.text}' is not an input or an output")


def _within(value: Expr, symbol: str, limit: Expr) -> Expr:
    """The comparison, on each item of an inner list of a list_list_int."""
    if value.type.item is None:
        return test(symbol, value, limit)
    extreme = call("min" if symbol == ">=" else "max", INT, limit, call("spread", INT, value))
    return test(symbol, extreme, limit)


def size_rules(draft: Draft, tensor: TensorSubject, shape: Expr, rank: Expr, numel: Expr, stage: int) -> None:
    bound_rules(draft, tensor, "rank", tensor.declared.rank, rank, (" has rank ", rank, " (shape ", shape, ")"), stage)
    has = (" has ", numel, " elements (shape ", shape, ")")
    bound_rules(draft, tensor, "numel", tensor.declared.numel, numel, has, stage)


def input_size_rules(draft: Draft, tensor: TensorSubject, stage: int = Stage.RANKS) -> None:
    """The rules on a tensor whose shape is given, not computed."""
    shape = read(tensor.each, "shape")
    message = (" has shape ", shape, ", but every dim must be known and not negative")
    draft.about(tensor, "shape.known", test("is_concrete", shape), message, stage, at=KERNEL_LAYERS, explained=True)
    size_rules(draft, tensor, shape, read(tensor.each, "rank"), read(tensor.each, "numel"), stage)


def fixed_rank(draft: Draft, tensor: TensorSubject) -> int | None:
    limits = tensor.declared.rank or Limits()
    pinned = [limits.exact] if limits.exact else [limits.min, limits.max]
    texts = {sources[soc].text if soc in sources else "" for sources in pinned for soc in draft.socs}
    text = texts.pop()
    return int(text) if not texts and text.isascii() and text.isdigit() and int(text) <= MAX_RANK else None


def constant_max(draft: Draft, limits: Limits | None, context: Context) -> dict[str, int]:
    """The upper bound on each chip where it is a constant."""
    sources = {**limits.max, **limits.exact} if limits else {}
    typed = draft.scope.typed_per_chip(sources, INT, context)
    return {soc: limit.value for soc, limit in typed.items() if isinstance(limit, Const)}
