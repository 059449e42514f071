"""What the template of an entry's Markdown page is given. The template has the words, in each language."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from opgen.codegen import markdown
from opgen.codegen.api import CParam, c_params
from opgen.expr.nodes import Call, Const, Expr, Ref, is_call, rewrite
from opgen.expr.show import show
from opgen.ir.lets import reads_through
from opgen.ir.operator import Contract, Entry
from opgen.ir.rules import Rule, Stage

_RANK_BOUNDS = {"rank": "", "rank.min": "≥ ", "rank.max": "≤ "}
# The rules on a param that the parameter table or the return codes already state.
_STATED = ("present", "dtype", "format", "shape.known", *_RANK_BOUNDS)


class Line(NamedTuple):
    chips: list[str]  # empty if it holds on all
    text: str


class Constraint(NamedTuple):
    id: str
    form: str  # condition, computable or shape
    subject: str  # the output, for a shape
    formula: str
    when: str
    each: str
    chips: list[str]


def page(entry: Entry) -> dict[str, Any]:
    contract, params = entry.contract, c_params(entry.params)
    rules = [rule for rule in contract.rules if _is_constraint(rule, contract)]
    return {
        "api": entry.name,
        "summary": markdown.text(entry.summary),
        "chips": contract.socs,
        "params": params,
        "rows": [_row(param, contract) for param in params],
        "constraints": [_constraint(rule, contract) for rule in rules],
        "terms": _terms(contract, rules),
        "pointers": list(dict.fromkeys(_subject(rule) for rule in contract.rules if rule.null)),
    }


def _subject(rule: Rule) -> str:
    return rule.id.partition(".")[0]


def _key(rule: Rule) -> str:
    """The key of the spec that a rule on a param comes from. Empty for a check, whatever its id."""
    return "" if rule.stage in (Stage.CHECKS, Stage.TILING) else rule.id.partition(".")[2]


def _is_constraint(rule: Rule, contract: Contract) -> bool:
    if rule.stage == Stage.CHIP and rule.id == "socs":
        return False
    is_uint = _key(rule) == "max" and is_call(rule.condition, "present")
    return _key(rule) not in _STATED and not is_uint and not is_call(rule.condition, "is_shape")


def _spelled(expr: Expr, contract: Contract) -> str:
    """The expression with opgen's own lets written out."""

    def inline(node: Expr) -> Expr | None:
        own = isinstance(node, Ref) and node.space == "let" and "." in node.name
        return rewrite(contract.lets[node.name], inline) if own and isinstance(node, Ref) else None

    return show(rewrite(expr, inline))


def _constraint(rule: Rule, contract: Contract) -> Constraint:
    form, formula = "condition", rule.condition
    if isinstance(formula, Call) and _key(rule) == "shape.given":
        form, formula = "shape", formula.args[1]
    elif isinstance(formula, Call) and formula.function == "ok":
        form, formula = "computable", formula.args[0]
    return Constraint(
        markdown.code(rule.id),
        form,
        markdown.code(_subject(rule) + "[index]" * bool(rule.each)),
        markdown.code(_spelled(formula, contract)),
        markdown.code(_spelled(rule.when, contract)) if rule.when else "",
        markdown.code(rule.each.name) if rule.each else "",
        list(rule.socs or ()),
    )


def _terms(contract: Contract, rules: Iterable[Rule]) -> list[str]:
    """The lets and dims that the page mentions."""
    shown = [each for rule in rules for each in (rule.condition, rule.when) if each]
    for table in (contract.dtypes, contract.formats):
        shown += [each for by_chip in table.values() for choices in by_chip.values() for each in choices]
    read = {ref.name for expr in shown for ref in reads_through(expr, contract.lets) if ref.space == "let"}
    return [
        markdown.code(f"{name} = {_spelled(value, contract)}")
        for name, value in contract.lets.items()
        if name in read and "." not in name
    ]


def _row(param: CParam, contract: Contract) -> dict[str, Any]:
    operand = param.operand
    written = any(each.ref == operand.ref for each in contract.outputs)
    return {
        "name": operand.name,
        "type": param.type,
        "direction": "in" if not written else "out" if operand.role == "output" else "both",
        "optional": operand.optional,
        "unsigned": operand.kind == "uint",
        "doc": markdown.text(operand.doc),
        "dtypes": _choices(contract.dtypes.get(operand.ref, {}), contract),
        "formats": _choices(contract.formats.get(operand.ref, {}), contract),
        "ranks": _ranks(operand.name, contract),
    }


def _choices(by_chip: Mapping[str, tuple[Expr, ...]], contract: Contract) -> list[Line]:
    def choice(expr: Expr) -> str:
        if is_call(expr, "anything"):
            return "-"
        return str(expr.value) if isinstance(expr, Const) else markdown.cell_code(_spelled(expr, contract))

    return _grouped({soc: ", ".join(map(choice, each)) for soc, each in by_chip.items()}, contract)


def _ranks(name: str, contract: Contract) -> list[Line]:
    bounds: dict[str, list[str]] = {}
    for rule in contract.rules:
        if _subject(rule) == name and _key(rule) in _RANK_BOUNDS and isinstance(rule.condition, Call):
            limit = rule.condition.args[1]
            shown = str(limit.value) if isinstance(limit, Const) else markdown.cell_code(_spelled(limit, contract))
            for soc in rule.socs or contract.socs:
                bounds.setdefault(soc, []).append(_RANK_BOUNDS[_key(rule)] + shown)
    return _grouped({soc: ", ".join(each) for soc, each in bounds.items()}, contract)


def _grouped(texts: Mapping[str, str], contract: Contract) -> list[Line]:
    chips: dict[str, list[str]] = {}
    for soc, text in texts.items():
        chips.setdefault(text, []).append(soc)
    return [Line(socs if len(socs) < len(contract.socs) else [], text) for text, socs in chips.items()]
