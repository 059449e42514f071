"""The `dtype` and `format` keys: their choices, and the rules that they make."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from opgen.cann.dtypes import DTYPES, find_dtype
from opgen.cann.formats import FORMATS, find_format
from opgen.diagnostics import did_you_mean, fault
from opgen.expr.build import any_of, one_of, read
from opgen.expr.nodes import TRUE, Call, Cond, Const, Expr, Ref, anything, refs, rewrite, test
from opgen.expr.types import BOOL, DTYPE, FORMAT, TENSOR, TENSORS, Type
from opgen.ir.rules import Part, Stage
from opgen.lower.draft import AttrSubject, Draft, Subject, TensorSubject, listed
from opgen.lower.limits import KERNEL_LAYERS, described
from opgen.lower.scope import by_chips, map_chips, spelled
from opgen.spec.model import PerChip
from opgen.spec.source import Source

Choices = dict[str, tuple[Expr, ...]]
ND = Const("ND", FORMAT)
ANY_FORMAT = anything(FORMAT)
_MOST_TIES = 8  # optional inputs that are followed, one tied to the next
MAX_FOLLOWED_TIES = 10_000  # in a whole spec, as an input with several such ties multiplies them
_ACCESSORS = {DTYPE: "dtype", FORMAT: "storage_format"}


class ChoiceTable:
    """Types each operand's choices once, when they are first asked for."""

    def __init__(self, draft: Draft, own_dtypes: Collection[str] = ()) -> None:
        """`own_dtypes` names the params of an entry that do not inherit their `dtype`."""
        self._draft = draft
        self.own_dtypes = own_dtypes
        self._followed = 0
        self._typed: dict[tuple[str, str, Type], Choices] = {}

    def dtypes(self, subject: TensorSubject | AttrSubject) -> Choices:
        return self._choices(subject, subject.declared.dtype, DTYPE)

    def formats(self, subject: TensorSubject) -> Choices:
        return self._choices(subject, subject.declared.format, FORMAT) or dict.fromkeys(self._draft.socs, (ND,))

    def subject_of(self, ref: Expr) -> TensorSubject | AttrSubject | None:
        return next((each for each in self._draft.subjects() if each.ref == ref), None)

    def _choices(self, subject: Subject, written: PerChip[tuple[Source, ...]], type: Type) -> Choices:
        key = (subject.name, subject.operand.role, type)
        if key not in self._typed:
            self._typed[key] = {}  # a choice that reads `.value` asks for the dtypes again
            self._typed[key] = map_chips(
                written, lambda sources: tuple(dict.fromkeys(self._choice(subject, each, type) for each in sources))
            )
        return self._typed[key]

    def _choice(self, subject: Subject, source: Source, type: Type) -> Expr:
        draft, scope, text = self._draft, self._draft.scope, source.text.strip()
        if other := next((each for each in draft.tensors if each.name == text), None):
            choice: Expr = read(other.ref, _ACCESSORS[type])
            if other.is_list and type == FORMAT:
                choice = read(other.first, "storage_format")
        elif not scope.declares(spelled(text)) and (name := (find_dtype if type == DTYPE else find_format)(text)):
            return Const(name, type)
        elif type == FORMAT and text.lower() == "any":
            return ANY_FORMAT
        elif not scope.declares(spelled(text)) and re.fullmatch(r"[\w:]+", text):
            hint = did_you_mean(text, [*(each.name for each in draft.tensors), *(DTYPES if type == DTYPE else FORMATS)])
            scope.report(source.span, "unknown-name", f"'{text}' is neither an operand nor a {type}", hint)
            return anything(type)
        else:
            choice = scope.typed(source, type, subject.whole)
            choice = choice if subject.name in self.own_dtypes else rewrite(choice, _promoting_dtypes)
        self._check_order(subject, choice, source)
        return choice

    def _check_order(self, subject: Subject, choice: Expr, source: Source) -> None:
        order = [each.ref for each in self._draft.tensors]
        earlier = order[: order.index(subject.ref)] if subject.ref in order else order
        later = [ref for ref in refs(choice) if ref in order and ref not in earlier]
        if later and not self._draft.is_entry:
            message = f"'{later[0].name}' does not come before '{subject.name}'"
            self._draft.scope.report(source.span, "order", message, "list the choices on the first of the two")

    def optional_tie(self, choice: Expr) -> TensorSubject | None:
        """The tensor that a choice is tied to, if that may be absent."""
        tied = self.subject_of(choice.args[0]) if isinstance(choice, Call) and choice.args else None
        return tied if isinstance(tied, TensorSubject) and tied.when else None

    def admits(self, value: Expr, choices: Sequence[Expr], soc: str, seen: Collection[Expr] = ()) -> Expr:
        """Whether `value` is one of the choices. A tie to an absent input stands for that input's own choices."""
        plain: list[Expr] = []
        others: list[Expr] = []
        for choice in choices:
            if choice == ND:
                others.append(test("is_plain", value))
            elif choice == ANY_FORMAT:
                return TRUE
            elif (tied := self.optional_tie(choice)) and tied.when:
                self._followed += 1
                if self._followed > MAX_FOLLOWED_TIES:
                    message = f"the ties to optional inputs can be followed in more than {MAX_FOLLOWED_TIES:,} ways"
                    raise fault(tied.span, "limit", message, "tie them to an input that is always there")
                own = (self.dtypes(tied) if value.type == DTYPE else self.formats(tied)).get(soc)
                instead = (
                    self.admits(value, own, soc, (*seen, tied.ref))
                    if own and tied.ref not in seen and len(seen) < _MOST_TIES
                    else TRUE
                )
                others.append(Cond(tied.when, test("==", value, choice), instead, BOOL))
            else:
                plain.append(choice)
        return any_of([*([one_of(value, plain)] if plain else []), *others])


def choice_rules(draft: Draft, table: ChoiceTable, subject: TensorSubject | AttrSubject, mixed: bool) -> None:
    """`mixed` says that the members of a list may differ in dtype."""
    shared = subject.operand.is_list and not mixed
    dtype = read(subject.ref if shared else subject.each, "dtype")
    _rules(draft, table, subject, "dtype", dtype, table.dtypes(subject), whole=shared)
    if shared:
        one_dtype_rule(draft, subject)


def one_dtype_rule(draft: Draft, members: Subject) -> None:
    own, first = read(members.each, "dtype"), read(members.ref, "dtype")
    message = (" has dtype ", own, f", but must have that of {members.name}[0], ", first)
    draft.about(members, "dtype.same", test("==", own, first), message, Stage.DTYPES, at=KERNEL_LAYERS)


def format_rules(draft: Draft, table: ChoiceTable, subject: TensorSubject, choices: Choices) -> None:
    _rules(draft, table, subject, "format", read(subject.each, "storage_format"), choices, whole=False)


def dtype_set_rules(draft: Draft, table: ChoiceTable, subject: TensorSubject, choices: Choices) -> None:
    _rules(draft, table, subject, "dtype", read(subject.ref, "dtype"), choices, whole=True)


def _rules(
    draft: Draft, table: ChoiceTable, subject: Subject, key: str, value: Expr, choices: Choices, whole: bool
) -> None:
    demands = {
        soc: (table.admits(value, each, soc), each) for soc, each in _without_graph_attrs(draft, choices).items()
    }
    for socs, (condition, allowed) in by_chips(demands, draft.socs):
        names = [_named(table, each) for each in allowed]
        message = (f" has {key} ", value, ", but must have ", *listed(names, "or"))
        draft.about(subject, key, condition, message, Stage.DTYPES, socs, whole=whole, at=KERNEL_LAYERS)


def _named(table: ChoiceTable, choice: Expr) -> Sequence[Part]:
    if tied := table.optional_tie(choice):
        return (f"that of {tied.name} (without {tied.name}, one that it may have)",)
    return ("a plain format such as ND",) if choice == ND else described(choice)


def _without_graph_attrs(draft: Draft, choices: Choices) -> Choices:
    """Tiling cannot read a graph-only attr, so it takes any of that attr's values."""
    hidden = {attr.ref: attr.declared.one_of for attr in draft.attrs if "graph_only" in attr.operand.flags}
    if draft.is_entry or not hidden:
        return choices
    return {
        soc: tuple(
            each
            for choice in own
            for each in (
                [Const(name, DTYPE) for name in hidden[choice].get(soc, ())]
                if isinstance(choice, Ref) and choice in hidden
                else [choice]
            )
        )
        for soc, own in choices.items()
    }


def _promoting_dtypes(node: Expr) -> Expr | None:
    """A kernel is chosen by dtypes alone, so in an operator's choices a tensor's rank does not affect `promote`."""
    if not (isinstance(node, Call) and node.function == "promote"):
        return None
    sources = [arg.args[0] if isinstance(arg, Call) and arg.function == "spread" else arg for arg in node.args]
    args = (
        read(source, "dtype") if source.type in (TENSOR, TENSORS) else arg
        for source, arg in zip(sources, node.args, strict=True)
    )
    return Call("promote", tuple(args), DTYPE)
