"""An operator or entry as a flat list of things that can change, each with what it means and how to show it."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Hashable, Iterator, Mapping
from typing import NamedTuple

from opgen.diff.meaning import Meanings, Reader
from opgen.diff.planned import FILLS_EVERY_UB
from opgen.expr.nodes import SOC, TRUE, Const, Expr, Ref, is_call, number, refs, test
from opgen.expr.show import show
from opgen.expr.simplify import simplify
from opgen.expr.types import CHIP
from opgen.ir.failures import Failures
from opgen.ir.kinds import Field
from opgen.ir.operands import Operand
from opgen.ir.operator import Contract, Entry, KindPlan, Operator, Result, Tiling
from opgen.ir.rules import Reads, Rule, Stage
from opgen.spec.kernel import DEFAULT_CONFIG

RULE = "rule"
_MADE_UP_ID = re.compile(r"check\.[0-9a-f]{4}")


class Demand(NamedTuple):
    """The meaning of a rule."""

    condition: int
    scope: Hashable = None


class Aspect(NamedTuple):
    name: str
    meaning: Hashable
    text: str
    kind: str = "unproven"  # of a change to it for which there is no witness
    effect: str | None = None  # RULE, the kind that a witness would show, or None if no case can show it
    layer: str | None = None
    soc: str | None = None
    exprs: tuple[Expr, ...] = ()
    wording: tuple[Hashable, str] | None = None  # what only readers see, and how to show it
    derived: bool = False  # it follows from other aspects, so it needs a witness to be reported beside them
    rule: Rule | None = None

    @property
    def identity(self) -> Hashable:
        """Rules are told apart by what they demand, whatever their ids."""
        return (RULE if self.effect == RULE else self.name, self.layer, self.soc, self.meaning)


def is_made_up(id: str) -> bool:
    return bool(_MADE_UP_ID.fullmatch(id))


class Describer:
    """Describes `contract` so that it can be compared with `other`, the same one on the other side."""

    def __init__(self, contract: Contract, other: Contract, meanings: Meanings, renamed: Mapping[str, str]) -> None:
        self._contract = contract
        self._meanings = meanings
        self._renamed = renamed
        self._other_lets = other.lets.keys()
        self._other_socs = [
            soc for soc in (*contract.socs, *other.socs) if (soc in other.socs) != (soc in contract.socs)
        ]
        # One side refuses a call without these, so only calls with them can differ in any other rule.
        required = {each.name for each in other.inputs if not each.optional}
        present = [test("present", each.ref) for each in contract.inputs if each.optional and each.name in required]
        self._chips = [_Chip(soc, contract, present, meanings, renamed) for soc in contract.socs if soc in other.socs]

    def operator(self, operator: Operator) -> Iterator[Aspect]:
        contract = self._contract
        for role, operands in (("inputs", contract.inputs), ("attrs", contract.attrs), ("outputs", contract.outputs)):
            yield _stated(role, ", ".join(map(_declaration, operands)), "abi")
        yield from self._contract_aspects(operator.summary, "tiling")
        for attr in (each for each in contract.attrs if each.default is not None):
            default = _stated(f"{attr.name}.default", json.dumps(attr.default, ensure_ascii=False), "abi", "abi")
            yield default._replace(exprs=_readers(attr, contract))
        for each in (each for each in contract.inputs if each.rank is not None):
            text = f"an unknown rank of {each.name} is taken as {each.rank}"
            name = self._renamed.get(each.name, each.name)
            yield Aspect(f"{name}.rank", each.rank, text, effect="output", layer="infershape", derived=True)
        yield _stated("examples", json.dumps([each.case for each in operator.examples], default=str), "text")
        if operator.tiling:
            yield _stated("tiling.data", ", ".join(map(_member, operator.tiling.fields)), "abi", "abi")
            yield _stated("tiling.variants", ", ".join(operator.tiling.variants), "abi", "abi")
        for chip in self._chips:
            rows = frozenset(operator.rows.get(chip.soc, ()))
            yield Aspect("dtypes", rows, f"{len(rows)} dtype rows", "abi", soc=chip.soc, derived=True)
            for key, value in {**DEFAULT_CONFIG, **operator.config.get(chip.soc, {})}.items():
                yield _stated(f"config.{key}", json.dumps(value, ensure_ascii=False), "abi")._replace(soc=chip.soc)
            for result in contract.results:
                yield from self._result(result, chip)
            yield from _tiling(operator.tiling, chip) if operator.tiling else self._facts(operator, chip)

    def entry(self, entry: Entry) -> Iterator[Aspect]:
        params = [(self._renamed.get(each.name, each.name), each.role, each.kind, c) for each, c in entry.params]
        text = ", ".join(f"{ctype} {each.name}" for each, ctype in entry.params)
        yield Aspect("params", tuple(params), text, "abi", layer="aclnn", wording=(text, text))
        yield from self._contract_aspects(entry.summary, "aclnn")
        yield from (_stated(f"uses.{name}", each.header, "text") for name, each in entry.foreign.items())
        for each in (each for each in self._contract.inputs if "strided" in each.flags):
            name = self._renamed.get(each.name, each.name)
            yield Aspect("run", name, f"{each.name} is not made contiguous", effect="output", layer="aclnn")
        if entry.run is None:
            yield Aspect("run", None, "manual", effect="output", layer="aclnn")
        for chip in self._chips:
            for result, value in zip(self._contract.results, entry.run or (), strict=False):
                aspect = chip.formula("run", "output", "aclnn", value, result.when)
                name = result.output.name
                meaning = (self._renamed.get(name, name), aspect.meaning)
                yield aspect._replace(meaning=meaning, text=f"{name} = {aspect.text}")

    def _contract_aspects(self, summary: str, exact_layer: str) -> Iterator[Aspect]:
        contract = self._contract
        yield from [_stated("summary", summary, "text")] if summary else ()
        yield from (_stated(f"{each.name}.doc", each.doc, "text") for each in contract.operands if each.doc)
        listed = ", ".join(contract.socs)
        for soc in self._other_socs:
            meaning = Demand(self._meanings.constant(soc in contract.socs, "bool"))
            yield Aspect("socs", meaning, f"soc in [{listed}]", effect=RULE, layer=exact_layer, soc=soc)
        for chip in self._chips:
            for rule in contract.rules:
                yield from chip.rule(rule)

    def _facts(self, operator: Operator, chip: _Chip) -> Iterator[Aspect]:
        """What a hand-written tiling is given under a name that both sides have. An unread let has a rule for that."""
        ids = {rule.id for rule in self._contract.rules}
        for fact in operator.facts:
            if fact.space == "let" and fact.name in self._other_lets and f"let.{fact.name}" not in ids:
                yield chip.formula(f"facts.{fact.name}", None, "tiling", fact)._replace(kind="tiling")

    def _result(self, result: Result, chip: _Chip) -> Iterator[Aspect]:
        name = self._renamed.get(result.output.name, result.output.name)
        if result.shape:
            for layer in ("infershape", "tiling"):
                yield chip.formula(f"{name}.shape", "output", layer, result.shape)
        if result.dtype:
            yield chip.formula(f"{name}.dtype", "output", "infershape", result.dtype)
        # Only the l0 function reads these two, and a rule with the same id restates each.
        yield chip.formula(f"{name}.format", None, None, result.format)._replace(derived=True)
        if result.length:
            yield chip.formula(f"{name}.list.size", None, None, result.length)._replace(derived=True)
        if result.when:
            yield chip.formula(f"{name}.when", None, None, result.when)._replace(kind="abi")


class _Chip:
    """The contract as one chip sees it, so that it does not matter how a spec groups its chips."""

    def __init__(
        self, soc: str, contract: Contract, true: Collection[Expr], meanings: Meanings, renamed: Mapping[str, str]
    ) -> None:
        self.soc = soc
        self._contract = contract
        self._true = true
        self._lets: dict[str, Expr] = {}
        for name, value in contract.lets.items():
            self._lets[name] = self._folded(value)
        self._read = Reader(meanings, self._lets, renamed)
        sharper = {name: self._folded(value) for name, value in contract.sharper_lets.items()}
        self._read_sharply = Reader(meanings, self._lets | sharper, renamed) if sharper else self._read

    def _folded(self, expr: Expr) -> Expr:
        return simplify(expr, self._known)

    def _known(self, node: Expr) -> Expr | None:
        if isinstance(node, Ref):
            value = self._lets.get(node.name) if node.space == "let" else None
            return Const(self.soc, CHIP) if node == SOC else value if isinstance(value, Const) else None
        return TRUE if node in self._true else None

    def _reader(self, layer: str | None) -> Reader:
        return self._read_sharply if layer == "infershape" else self._read

    def _text(self, expr: Expr) -> str:
        """opgen's own lets, such as `y.shape`, are spelled out."""
        if isinstance(expr, Ref) and expr.space == "let" and "." in expr.name:
            return show(self._lets[expr.name])
        return show(expr)

    def formula(self, name: str, effect: str | None, layer: str | None, *given: Expr | None) -> Aspect:
        exprs = tuple(self._folded(each) for each in given if each)
        meaning = tuple(map(self._reader(layer), exprs))
        return Aspect(name, meaning, " when ".join(map(self._text, exprs)), "unproven", effect, layer, self.soc, exprs)

    def rule(self, rule: Rule) -> Iterator[Aspect]:
        if rule.socs is not None and self.soc not in rule.socs:
            return
        condition, when = self._folded(rule.condition), self._folded(rule.when or TRUE)
        if condition == TRUE or (isinstance(when, Const) and not when.value):
            return
        name, text = rule.id, show(condition) + ("" if when == TRUE else f" when {show(when)}")
        if shape := self._shape_checked_by(rule):
            name, text = name.removesuffix(".given"), self._text(shape)
        # A let that nothing reads is only handed to a hand-written tiling.
        harmless = is_call(condition, "ok") and not Failures(self._contract.lets, {}).possible(rule.condition)
        derived = rule.stage >= Stage.TILING and not name.startswith(("let.", "max_kernel_args"))
        for layer in rule.layers:
            read = self._reader(layer)
            meaning = Demand(read(condition), (read(when), rule.each and read(rule.each), rule.null))
            yield Aspect(
                name,
                meaning,
                text,
                "tiling" if harmless else "unproven",
                RULE,
                layer,
                self.soc,
                (condition, when),
                self._wording(rule),
                derived,
                rule,
            )

    def _shape_checked_by(self, rule: Rule) -> Expr | None:
        name = rule.id.removesuffix(".given") if rule.stage >= Stage.OUTPUTS else None
        return next((each.shape for each in self._contract.results if name == f"{each.output.name}.shape"), None)

    def _wording(self, rule: Rule) -> tuple[Hashable, str]:
        """The id and message, as far as the spec's author wrote them."""
        if rule.stage != Stage.CHECKS:
            return ("", ()), "the default message"
        id = "" if is_made_up(rule.id) else rule.id
        written = () if any(isinstance(part, Reads) for part in rule.message) else rule.message
        parts = [part for part in written if isinstance(part, str | Expr)]
        meaning = tuple(part if isinstance(part, str) else self._read(self._folded(part)) for part in parts)
        text = "".join(part if isinstance(part, str) else f"{{{show(part)}}}" for part in parts)
        return (id, meaning), (text or "the default message") + (f" [rule {id}]" if id else "")


def _tiling(tiling: Tiling, chip: _Chip) -> Iterator[Aspect]:
    for rule in tiling.rules:
        yield from chip.rule(rule)
    plan = tiling.plan
    if isinstance(plan, KindPlan):
        streamed = ", ".join(each.name for each in plan.inputs)
        yield _stated("tiling.kind", f"{plan.kind} of {streamed}", "tiling", "tiling")._replace(layer="tiling")
        if plan.axis:
            yield chip.formula("tiling.axis", "tiling", "tiling", plan.axis)._replace(kind="tiling")
        buffers = chip.formula("tiling.buffers", "tiling", "tiling", plan.buffers)
        # The search tries sizes near an aspect's constants, and only a large tensor shows the buffers.
        yield buffers._replace(kind="tiling", exprs=(*buffers.exprs, number(FILLS_EVERY_UB)))
        return
    formulas = {f"data.{name}": value for name, value in plan.data}
    for name, formula in {
        **formulas,
        "key": plan.key,
        "block_dim": plan.block_dim,
        "workspace": plan.workspace,
    }.items():
        yield chip.formula(f"tiling.{name}", "tiling", "tiling", formula)


def _stated(name: str, text: str, kind: str, effect: str | None = None) -> Aspect:
    return Aspect(name, text, text, kind, effect)


def _readers(attr: Operand, contract: Contract) -> tuple[Expr, ...]:
    """A default may matter only in one branch of these, so the search visits their boundaries."""
    conditions = (each for rule in contract.rules for each in (rule.when, rule.condition) if each)
    return tuple(each for each in (*contract.lets.values(), *conditions) if attr.ref in refs(each))


def _declaration(operand: Operand) -> str:
    notes = ["optional"] * operand.optional + ["value"] * operand.value_dependent + list(operand.flags)
    notes += [f"length of {operand.length_of}"] if operand.length_of else []
    return f"{operand.name}: {' '.join([operand.kind, *sorted(set(notes))])}"


def _member(field: Field) -> str:
    return f"{field.ctype} {field.name}" + (f"[{field.count}]" if field.count > 1 else "")
