"""What a lowered operator demands and computes, in words: the content of `opgen explain`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from opgen.expr.nodes import Call, Cond, Const, Expr, Loop, Ref, is_call, rewrite, walk
from opgen.expr.show import show
from opgen.ir.any_chip import for_any_chip
from opgen.ir.operator import Contract, Entry, KindPlan, Operator, Result, Tiling
from opgen.ir.programs import rules_in
from opgen.ir.rules import Rule

Explanation = dict[str, Any]  # as JSON


def explain(operator: Operator) -> Explanation:
    contract, tiling = operator.contract, operator.tiling
    words = _Words(contract)
    rows = {soc: [[list(cell) for cell in row] for row in rows] for soc, rows in operator.rows.items()}
    return {
        "op": operator.name,
        "summary": operator.summary,
        **words.contract([*_as_enforced(contract), *(tiling.rules if tiling else ())]),
        "tiling": tiling and words.tiling(tiling),
        "columns": [each.name for each in (*contract.inputs, *contract.outputs)],
        "rows": rows,
        "entries": list(map(_entry, operator.entries)),
    }


def _as_enforced(contract: Contract) -> list[Rule]:
    """InferShape cannot see the chip: for the rules that depend on it, it has one rule or none."""
    inferring = for_any_chip(rules_in(contract, "infershape"), contract.socs, dict(contract.lets))
    kept, own = set(inferring), set(contract.rules)
    rules = [
        rule if rule in kept else replace(rule, layers=tuple(each for each in rule.layers if each != "infershape"))
        for rule in contract.rules
    ]
    rules += [replace(rule, layers=("infershape",)) for rule in inferring if rule not in own]
    return sorted(rules, key=lambda rule: rule.stage)


def _entry(entry: Entry) -> Explanation:
    words = _Words(entry.contract)
    described = words.contract(entry.contract.rules)
    for output in described["outputs"]:
        output.pop("dtype", None)  # the caller chooses it
    for output, value in zip(described["outputs"], entry.run or (), strict=False):
        output["run"] = words.formula(value)
    params = [f"{param.ctype} {param.operand.name}" for param in entry.params]
    return {"api": entry.name, "summary": entry.summary, "params": params, **described}


def _listed(texts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(texts[:-1]), texts[-1]]))


class _Words:
    def __init__(self, contract: Contract) -> None:
        self._contract = contract
        self._updated = {each.ref for each in contract.outputs if each.in_place and each.ref.space == "output"}

    def contract(self, rules: Sequence[Rule]) -> Explanation:
        lets = self._contract.lets
        return {
            "socs": list(self._contract.socs),
            "rules": list(map(self._rule, rules)),
            "lets": {name: self.formula(value) for name, value in lets.items() if "." not in name},
            "outputs": list(map(self._output, self._contract.results)),
        }

    def tiling(self, tiling: Tiling) -> Explanation:
        plan = tiling.plan
        if isinstance(plan, KindPlan):
            axis = {"axis": self.formula(plan.axis)} if plan.axis else {}
            return {"kind": plan.kind, **axis, "variants": list(tiling.variants)}
        launch = {"key": plan.key, "block_dim": plan.block_dim, "workspace": plan.workspace}
        return {
            "data": {name: self.formula(self._contract.lets[value.name]) for name, value in plan.data},
            **{name: self.formula(value) for name, value in launch.items()},
            "variants": list(tiling.variants),
        }

    def _rule(self, rule: Rule) -> Explanation:
        return {
            "id": rule.id,
            "condition": self._condition(rule),
            "when": rule.when and self.formula(rule.when),
            "socs": list(rule.socs or self._contract.socs),
            "layers": list(rule.layers),
        }

    def _output(self, result: Result) -> Explanation:
        facts = {key: getattr(result, key) for key in ("shape", "dtype", "length", "when")}
        return {"name": result.output.name, **{key: self.formula(value) for key, value in facts.items() if value}}

    def _condition(self, rule: Rule) -> str:
        condition = rule.condition
        if not isinstance(condition, Call) or not condition.args:
            return self.formula(condition)
        if any(is_call(node, "passes") for node in walk(condition)):
            return "some chip takes the call, by the rules that depend on the chip"
        subject = condition.args[0]
        if rule.id.endswith(".shape.given"):
            return f"the given {self.formula(subject)} is {self._whole(condition.args[1])}"
        match condition.function:
            case "present" if rule.null:
                return f"{self.formula(subject)} is given"
            case "present" if rule.id == f"{show(subject)}.max":
                return f"{show(subject)} fits in int64"
            case "is_concrete":
                return f"every dim of {self.formula(subject)} is known"
            case "is_shape":
                return f"{self._whole(subject)} is a valid shape"
            case "ok" | "known":
                return self._computable(subject)
            case "in_rows":
                return f"{_listed([self._member(each) for each in condition.args[1:]])} are those of one dtype row"
        return self.formula(condition)

    def _computable(self, subject: Expr) -> str:
        if isinstance(subject, Ref) and subject.name.startswith("data."):
            return f"{self.formula(subject)} can be computed"
        value = self._contract.lets[subject.name] if isinstance(subject, Ref) and subject.space == "let" else subject
        if isinstance(value, Loop) and value.function == "merge":
            return f"{self._member(value.element)} is the same for every member"
        if isinstance(value, Call) and value.function in ("merge", "broadcast"):
            verb = "agree" if value.function == "merge" else "broadcast together"
            return f"{_listed([self._member(each) for each in value.args])} {verb}"
        return f"{self._whole(value)} can be computed"

    def _member(self, expr: Expr) -> str:
        """One of several values that are held together. An unknown branch takes no part."""
        if isinstance(expr, Cond) and is_call(expr.otherwise, "anything"):
            return f"{self._member(expr.then)} (if {self.formula(expr.test)})"
        if isinstance(expr, Cond) and is_call(expr.then, "anything"):
            return f"{self._member(expr.otherwise)} (unless {self.formula(expr.test)})"
        if isinstance(expr, Call) and expr.function == "spread":
            return f"the members of {self.formula(expr.args[0])}"
        return self._whole(expr)

    def _whole(self, expr: Expr) -> str:
        """The formula as part of a sentence, in brackets if it has words of its own."""
        written = rewrite(expr, self._spelled_out)
        return f"({show(written)})" if isinstance(written, Cond) else show(written)

    def formula(self, expr: Expr) -> str:
        """The expression with opgen's own lets written out. Those of the spec keep their names."""
        return show(rewrite(expr, self._spelled_out))

    def _spelled_out(self, node: Expr) -> Expr | None:
        if isinstance(node, Ref) and node in self._updated:
            return Ref(f"updated {node.name}", node.space, node.type)
        if isinstance(node, Call) and node.implicit and node.function in ("shape", "dtype"):
            return Call(node.function, (rewrite(node.args[0], self._spelled_out),), node.type)
        if isinstance(node, Ref) and node.space == "let" and "." in node.name:
            if node.name.startswith("data."):
                return Ref(node.name.removeprefix("data.").replace(".", "_"), "let", node.type)
            return rewrite(self._contract.lets[node.name], self._spelled_out)
        if isinstance(node, Call) and node.function == "in_rows":
            table, *cells = node.args
            assert isinstance(table, Const)
            row = Call("list", tuple(rewrite(cell, self._spelled_out) for cell in cells), table.type)
            return Call("in", (row, table), node.type)
        return None
