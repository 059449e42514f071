"""What the template of an entry's Markdown page is given. The template has the words, in each language."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from opgen.codegen import markdown
from opgen.codegen.api import CParam, c_params
from opgen.expr.nodes import Call, Const, Expr, Ref, is_call, rewrite, walk
from opgen.expr.show import show
from opgen.expr.types import INT
from opgen.ir.lets import reads_through
from opgen.ir.operands import Operand
from opgen.ir.operator import Contract, Entry
from opgen.ir.rules import Reads, Rule, Stage

_RANK_KEYS = ("rank", "rank.min", "rank.max")
# The rules on a param that the parameter table or the return codes already state.
_STATED = ("dtype", "format", "shape.known", *_RANK_KEYS)
# What a rule with this key puts a bound on.
_BOUNDED = {
    **dict.fromkeys(("list.min", "list.max", "list.size"), "length"),
    **dict.fromkeys(("numel", "numel.min", "numel.max"), "elements"),
}
_KIND_KEYS = {"rank": "rank.max", "size": "numel.max"}  # a tiling kind's limits, as the keys that would state them
_RANK_SIGNS = {"==": "", ">=": "≥ ", "<=": "≤ "}
_LEAST_POWER = 2**32  # from here on, a power of two is written as one


class Line(NamedTuple):
    chips: list[str]  # empty if it holds on all
    text: str


class Constraint(NamedTuple):
    id: str
    form: str  # condition, computable, broadcast, shape, length or elements
    subject: str  # the param that the last three are about
    relation: str  # of a length or a count of elements to the formula
    formula: str
    when: str
    each: str
    chips: list[str]
    message: str  # if the spec words one


def page(entry: Entry) -> dict[str, Any]:
    contract, params = entry.contract, c_params(entry.params)
    patterned = {each.name: each for each in contract.inputs if each.pattern}
    rules = [rule for rule in contract.rules if _is_constraint(rule, patterned)]
    shown = [each for rule in rules for each in (rule.condition, rule.when) if each]
    shown += [part for rule in rules if _is_worded(rule) for part in rule.message if isinstance(part, Expr)]
    for table in (contract.dtypes, contract.formats):
        shown += {each: None for by_chip in table.values() for choices in by_chip.values() for each in choices}
    matched = [rule for rule in contract.rules if _is_pattern_rule(rule, patterned)]
    shown += [rule.condition for rule in matched]
    read = {ref.name for expr in shown for ref in reads_through(expr, contract.lets) if ref.space == "let"}
    terms = {name: value for name, value in contract.lets.items() if name in read and name not in contract.dims}
    return {
        "api": entry.name,
        "summary": markdown.text(entry.summary),
        "chips": contract.socs,
        "params": params,
        "rows": [_row(param, contract) for param in params],
        "updated": [each.operand.name for each in params if _direction(each.operand, contract) == "both"],
        "patterns": [
            (markdown.code(each.name + "[index]" * each.is_list), markdown.code(each.pattern))
            for each in patterned.values()
        ],
        "constraints": [_constraint(rule, contract) for rule in rules],
        "terms": [markdown.code(f"{name} = {_spelled(terms[name], contract)}") for name in terms if "." not in name],
        "functions": {name for each in (*shown, *terms.values()) for name in _functions(each)},
        "pointers": list(dict.fromkeys(_about(rule)[0] for rule in contract.rules if rule.null and not rule.when)),
        "has_list": any(param.operand.is_list for param in params),
    }


def _functions(expr: Expr) -> set[str]:
    return {node.function for node in walk(expr) if isinstance(node, Call) and not node.implicit}


def _about(rule: Rule) -> tuple[str, str]:
    """The param that a rule is on, and the key of the spec that it comes from. A check has no key, whatever its id."""
    subject, _, key = rule.id.partition(".")
    if rule.stage == Stage.TILING:
        subject, _, key = key.partition(".")
        return subject, _KIND_KEYS.get(key, "") if is_call(rule.condition, "<=") else ""
    return subject, "" if rule.stage in (Stage.CHECKS, Stage.DIMS) else key


def _is_pattern_rule(rule: Rule, patterned: Collection[str]) -> bool:
    subject, key = _about(rule)
    return subject in patterned and key in ("shape", "shape.rank")


def _is_constraint(rule: Rule, patterned: Collection[str]) -> bool:
    # The first is the chip itself or an unsigned value's range, and the second is what the patterns say together.
    if rule.stage in (Stage.CHIP, Stage.DIMS) or _is_pattern_rule(rule, patterned):
        return False
    if rule.null:
        return rule.when is not None and rule.each is None
    if rule.id.endswith(".when") and isinstance(rule.condition, Call) and isinstance(rule.condition.args[0], Ref):
        return False
    return _about(rule)[1] not in _STATED and not is_call(rule.condition, "is_shape")


def _is_worded(rule: Rule) -> bool:
    is_check = rule.stage == Stage.CHECKS and not is_call(rule.condition, "ok")
    return is_check and not any(isinstance(part, Reads) for part in rule.message)


def _spelled(expr: Expr, contract: Contract) -> str:
    """The expression with opgen's own lets written out."""

    def inline(node: Expr) -> Expr | None:
        own = isinstance(node, Ref) and node.space == "let" and "." in node.name
        return rewrite(contract.lets[node.name], inline) if own and isinstance(node, Ref) else None

    return show(rewrite(expr, inline))


def _formula(expr: Expr, contract: Contract) -> str:
    if not (isinstance(expr, Const) and expr.type == INT):
        return markdown.code(_spelled(expr, contract))
    is_power = expr.value >= _LEAST_POWER and expr.value.bit_count() == 1
    return f"2^{expr.value.bit_length() - 1}" if is_power else str(expr.value)


def _constraint(rule: Rule, contract: Contract) -> Constraint:
    (subject, key), condition = _about(rule), rule.condition
    form, relation, formula = "condition", "", condition
    if isinstance(condition, Call):
        if key == "shape.given":
            form, formula = "shape", condition.args[1]
        elif key in _BOUNDED and condition.function in _RANK_SIGNS:
            form, relation, formula = _BOUNDED[key], condition.function, condition.args[1]
        elif condition.function == "ok":
            form, formula = "computable", condition.args[0]
    shown = _formula(formula, contract)
    if rule.stage == Stage.BROADCAST and form == "computable" and (names := _broadcast_names(formula, contract)):
        form, shown = "broadcast", ", ".join(map(markdown.code, names))
    return Constraint(
        markdown.code(rule.id),
        form,
        markdown.code(subject + "[index]" * bool(rule.each)),
        relation,
        shown,
        _formula(rule.when, contract) if rule.when else "",
        markdown.code(rule.each.name) if rule.each else "",
        list(rule.socs or ()),
        _message(rule, contract) if _is_worded(rule) else "",
    )


def _message(rule: Rule, contract: Contract) -> str:
    parts = (part for part in rule.message if isinstance(part, str | Expr))
    return markdown.sentence(
        (part, False) if isinstance(part, str) else (f"{{{_spelled(part, contract)}}}", True) for part in parts
    )


def _broadcast_names(formula: Expr, contract: Contract) -> list[str]:
    """The tensors, if the formula is a plain NumPy broadcast of their shapes."""
    value = contract.lets.get(formula.name) if isinstance(formula, Ref) else formula
    if not (isinstance(value, Call) and value.function == "broadcast"):
        return []
    tensors = [each.args[0] for each in value.args if isinstance(each, Call) and each.function == "shape"]
    return [show(each) for each in tensors] if len(tensors) == len(value.args) else []


def _direction(operand: Operand, contract: Contract) -> str:
    written = any(each.ref == operand.ref for each in contract.outputs)
    return "in" if not written else "out" if operand.role == "output" else "both"


def _row(param: CParam, contract: Contract) -> dict[str, Any]:
    operand = param.operand
    return {
        "name": operand.name,
        "type": param.type,
        "direction": _direction(operand, contract),
        "optional": operand.optional,
        "unsigned": operand.kind == "uint",
        "doc": markdown.text(operand.doc),
        "dtypes": _choices(contract.dtypes.get(operand.ref, {}), contract),
        "formats": _choices(contract.formats.get(operand.ref, {}), contract),
        "ranks": _ranks(operand.name, contract) or ([] if operand.rank is None else [Line([], str(operand.rank))]),
    }


def _choices(by_chip: Mapping[str, tuple[Expr, ...]], contract: Contract) -> list[Line]:
    def choice(expr: Expr) -> str:
        if is_call(expr, "anything"):
            return "-"
        return str(expr.value) if isinstance(expr, Const) else markdown.in_cell(_formula(expr, contract))

    return _grouped({soc: ", ".join(map(choice, each)) for soc, each in by_chip.items()}, contract)


def _ranks(name: str, contract: Contract) -> list[Line]:
    bounds: dict[str, list[tuple[str, str]]] = {}
    for rule in contract.rules:
        subject, key = _about(rule)
        if subject == name and key in _RANK_KEYS and isinstance(rule.condition, Call):
            limit = markdown.in_cell(_formula(rule.condition.args[1], contract))
            for soc in rule.socs or contract.socs:
                bounds.setdefault(soc, []).append((rule.condition.function, limit))
    return _grouped({soc: _range(each) for soc, each in bounds.items()}, contract)


def _range(bounds: Sequence[tuple[str, str]]) -> str:
    relations, limits = zip(*bounds, strict=True)
    if relations == (">=", "<=") and all(map(str.isdigit, limits)):
        return "–".join(limits)
    return ", ".join(_RANK_SIGNS[relation] + limit for relation, limit in bounds)


def _grouped(texts: Mapping[str, str], contract: Contract) -> list[Line]:
    chips: dict[str, list[str]] = {}
    for soc, text in texts.items():
        chips.setdefault(text, []).append(soc)
    return [Line(socs if len(socs) < len(contract.socs) else [], text) for text, socs in chips.items()]
