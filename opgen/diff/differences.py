"""The aspects that only one side has, gathered by the rule or key that they belong to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from opgen.diff.aspects import RULE, Aspect, Demand, Describer, is_made_up
from opgen.diff.change import KINDS, LAYERS
from opgen.diff.meaning import Meanings
from opgen.expr.nodes import Const, Expr, Ref
from opgen.expr.show import show
from opgen.expr.types import INT
from opgen.ir.lets import walk_through
from opgen.ir.operator import Contract, Entry, Operator

_ALIKE = 0.5  # how much of their text two checks share if one is an edit of the other
_MAX_PAIRS = 400
Sides = tuple[Sequence[Aspect], Sequence[Aspect]]  # the old one's, and the new one's


@dataclass(frozen=True, slots=True)
class Difference:
    names: tuple[str, ...]  # the last is the one to report; an edited check's made-up id differs on the two sides
    before: str | None
    after: str | None
    kind: str  # if there is no witness
    layers: tuple[str, ...] = ()
    socs: frozenset[str] = frozenset()  # empty if it does not depend on the chip
    effects: frozenset[str] = frozenset()  # the kinds that a witness could show
    aspects: Sides = ((), ())
    constants: frozenset[int] = frozenset()
    derived: bool = False
    reported_elsewhere: bool = False

    def in_launch_of(self, callee: str, reported_elsewhere: bool) -> Difference:
        names = tuple(f"{callee}.{name}" for name in self.names)
        effects = self.effects & {"narrowed", "widened"}
        return replace(
            self,
            names=names,
            layers=("aclnn",),
            effects=effects,
            aspects=((), ()),
            reported_elsewhere=reported_elsewhere,
        )


def differences(old: Operator | Entry, new: Operator | Entry) -> list[Difference]:
    if old == new:
        return []
    meanings = Meanings()
    renamed = _renamed(old.contract, new.contract)
    before = _aspects(old, Describer(old.contract, new.contract, meanings, renamed))
    after = _aspects(new, Describer(new.contract, old.contract, meanings, {}))
    gone, come = _only_in(before, after), _only_in(after, before)
    pair = _Pair(old.contract, new.contract, meanings, {*renamed, *renamed.values()}, (before, after))
    found = [pair.difference(names, gone.get(names[0], []), come.get(names[-1], [])) for names in _matched(gone, come)]
    return [*found, *_reworded(before, after)]


def _aspects(described: Operator | Entry, describer: Describer) -> list[Aspect]:
    return list(describer.entry(described) if isinstance(described, Entry) else describer.operator(described))


def _renamed(old: Contract, new: Contract) -> dict[str, str]:
    """The operands that kept their place and kind under a new name."""
    old_names, new_names = ({each.name for each in side.operands} for side in (old, new))
    fresh = {(each.role, each.index, each.kind): each.name for each in new.operands if each.name not in old_names}
    lost = {(each.role, each.index, each.kind): each.name for each in old.operands if each.name not in new_names}
    return {name: fresh[place] for place, name in lost.items() if place in fresh}


def _only_in(own: Sequence[Aspect], other: Sequence[Aspect]) -> dict[str, list[Aspect]]:
    shared = {each.identity for each in other}
    by_name = defaultdict(list)
    for aspect in own:
        if aspect.identity not in shared:
            by_name[aspect.name].append(aspect)
    return by_name


def _matched(gone: dict[str, list[Aspect]], come: dict[str, list[Aspect]]) -> list[tuple[str, ...]]:
    """Each name by itself, but for a check whose made-up id changed with its text."""
    lost, fresh = ([name for name in a if name not in b and is_made_up(name)] for a, b in ((gone, come), (come, gone)))
    pairs = [(a, b) for a in lost for b in fresh] if len(lost) * len(fresh) <= _MAX_PAIRS else []
    likeness = {(a, b): SequenceMatcher(None, gone[a][0].text, come[b][0].text).quick_ratio() for a, b in pairs}
    earlier: dict[str, str] = {}
    for a, b in sorted(pairs, key=lambda pair: -likeness[pair]):
        if likeness[a, b] >= _ALIKE and b not in earlier and a not in earlier.values():
            earlier[b] = a
    names = [name for name in {**come, **gone} if name not in earlier.values()]
    return [(earlier[name], name) if name in earlier else (name,) for name in names]


def _reworded(before: Sequence[Aspect], after: Sequence[Aspect]) -> Iterator[Difference]:
    wordings: dict[Hashable, list[tuple[Hashable, str]]] = defaultdict(list)
    for aspect in before:
        wordings[aspect.identity] += [aspect.wording] if aspect.wording else []
    edits = {}
    for aspect in after:
        was = dict(wordings[aspect.identity])
        if aspect.wording and was and aspect.wording[0] not in was:
            edits[aspect.name] = (next(iter(was.values())), aspect.wording[1])
    return (Difference((name,), *texts, "text") for name, texts in edits.items())


class _Pair:
    def __init__(self, old: Contract, new: Contract, meanings: Meanings, renamed: set[str], aspects: Sides) -> None:
        self._aspects = aspects
        self._old = old
        self._new = new
        self._meanings = meanings
        self._socs = {*old.socs} & {*new.socs}
        self._one_sided = ({each.name for each in old.operands} ^ {each.name for each in new.operands}) - renamed

    def difference(self, names: tuple[str, ...], gone: Sequence[Aspect], come: Sequence[Aspect]) -> Difference:
        both = [*gone, *come]
        parts = (*_parts(gone, self._old), *_parts(come, self._new))
        socs = frozenset(each.soc for each in both if each.soc)
        # The rules of an operand come and go with it, as does the formula of a field.
        operands = {part.name for part in parts if isinstance(part, Ref) and part.space not in ("let", "local")}
        follows = not (gone and come) and (names[0].startswith("tiling.data.") or bool(operands & self._one_sided))
        return Difference(
            names,
            self._text(gone, self._old, self._new),
            self._text(come, self._new, self._old),
            min((each.kind for each in both), key=KINDS.index),
            tuple(layer for layer in LAYERS if any(each.layer == layer for each in both)),
            frozenset() if socs == self._socs else socs,
            self._effects(gone, come),
            (gone, come),
            frozenset(part.value for part in parts if isinstance(part, Const) and part.type == INT),
            follows or all(each.derived for each in both),
        )

    def _effects(self, gone: Sequence[Aspect], come: Sequence[Aspect]) -> frozenset[str]:
        effects = {each.effect for each in (*gone, *come) if each.effect and each.effect != RULE}
        effects |= {"narrowed"} if self._demands_more(come, self._aspects[0]) else set()
        effects |= {"widened"} if self._demands_more(gone, self._aspects[1]) else set()
        return frozenset(effects)

    def _demands_more(self, own: Sequence[Aspect], other: Sequence[Aspect]) -> bool:
        rules = (each for each in own if each.effect == RULE)
        return any(not any(self._implies(each, rule) for each in other) for rule in rules)

    def _implies(self, first: Aspect, second: Aspect) -> bool:
        a, b = first.meaning, second.meaning
        if not (isinstance(a, Demand) and isinstance(b, Demand)):
            return False
        alike = (first.layer, first.soc, a.scope) == (second.layer, second.soc, b.scope)
        return alike and self._meanings.implies(a.condition, b.condition)

    def _text(self, aspects: Sequence[Aspect], own: Contract, other: Contract) -> str | None:
        """With the chips, unless it is all of them, and with the lets that the other side spells differently."""
        chips: dict[str, dict[str, None]] = defaultdict(dict)
        for aspect in aspects:
            chips[aspect.text] |= {aspect.soc: None} if aspect.soc and aspect.name != "socs" else {}
        text = "; ".join(
            text + (f" (on {', '.join(socs)})" if socs and set(socs) != self._socs else "")
            for text, socs in chips.items()
        )
        read = dict.fromkeys(
            part.name for part in _parts(aspects, own) if isinstance(part, Ref) and part.space == "let"
        )
        edited = (name for name in read if name in own.lets and _spelling(name, own) != _spelling(name, other))
        lets = [f"{name} = {_spelling(name, own)}" for name in edited if _spelling(name, own) not in chips]
        return text + (f", where {', '.join(lets)}" if lets else "") if aspects else None


def _spelling(let: str, contract: Contract) -> str:
    return show(contract.lets[let]) if let in contract.lets else ""


def _parts(aspects: Iterable[Aspect], contract: Contract) -> Iterator[Expr]:
    for expr in dict.fromkeys(expr for aspect in aspects for expr in aspect.exprs):
        yield from walk_through(expr, contract.lets)
