"""Restates spec text under other names, which is how an entry inherits from its operator."""

from __future__ import annotations

import ast
import copy
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from opgen.expr.parse import Parsed, split_message
from opgen.spec.source import Source


def _variables(tree: ast.expr) -> list[ast.Name]:
    """The names that `tree` takes from the spec: not those that it calls or loops with."""
    nodes = list(ast.walk(tree))
    called = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
    local = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return [node for node in nodes if isinstance(node, ast.Name) and id(node) not in called and node.id not in local]


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


@dataclass
class Renaming(ast.NodeTransformer):
    """All names are as an expression spells them."""

    declared: Collection[str]  # every name of the operator
    replacements: dict[str, str] = field(default_factory=dict)  # text for each of those that the entry can read
    accessors: Mapping[tuple[str, str], str] = field(default_factory=dict)  # text for `name.accessor`
    presence: Mapping[str, bool] = field(default_factory=dict)  # optional inputs that are always or never there
    _variables: set[int] = field(default_factory=set)
    _lost: bool = False

    def source(self, source: Source) -> Source | None:
        """The expression in the entry's names, or None if it reads something that the entry lacks."""
        text = self._text(Parsed(source).tree)
        return None if text is None else Source(text, source.span)

    def message(self, source: Source) -> Source | None:
        parts = []
        for part in split_message(source):
            if isinstance(part, str):
                parts.append(part.replace("{", "{{").replace("}", "}}"))
            elif (text := self._text(part.tree)) is None:
                return None
            else:
                parts.append(f"{{{text}}}")
        return Source("".join(parts), source.span)

    def _text(self, tree: ast.expr) -> str | None:
        tree = copy.deepcopy(tree)
        self._variables, self._lost = {id(node) for node in _variables(tree)}, False
        text = ast.unparse(self.visit(tree))
        return None if self._lost else text

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if id(node) not in self._variables or node.id not in self.declared:
            return node
        self._lost |= node.id not in self.replacements
        return _expression(self.replacements.get(node.id, "None"))

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and (text := self.accessors.get((node.value.id, node.attr))):
            return _expression(text)
        return self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if (
            isinstance(node.left, ast.Name)
            and node.left.id in self.presence
            and isinstance(node.ops[0], ast.Is | ast.IsNot)
        ):
            return ast.Constant(self.presence[node.left.id] == isinstance(node.ops[0], ast.IsNot))
        return self.generic_visit(node)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Not) and isinstance(node.operand, ast.Constant):
            return ast.Constant(not node.operand.value)
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        """A branch that is never taken may read what the entry lacks."""
        test = self.visit(node.test)
        if isinstance(test, ast.Constant):
            taken: ast.AST = self.visit(node.body if test.value else node.orelse)
            return taken
        return ast.IfExp(test, self.visit(node.body), self.visit(node.orelse))

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        neutral = isinstance(node.op, ast.And)
        values = []
        for value in map(self.visit, node.values):
            if not (isinstance(value, ast.Constant) and value.value == neutral):
                values.append(value)
                if isinstance(value, ast.Constant):
                    break
        return ast.BoolOp(node.op, values) if len(values) > 1 else values[0] if values else ast.Constant(neutral)
