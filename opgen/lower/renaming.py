"""Restates spec text under other names, which is how an entry inherits from its operator."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from opgen.diagnostics import Span, SpecError, fault
from opgen.expr.parse import Parsed, split_message
from opgen.spec.source import Source, restated

PRESENCE = "is"  # the accessor whose text `name is None` tests
_WORD = re.compile(r"\w+")
# Each loop variable in scope, and what it is now called.
_Bound = Mapping[str, str]


def unused_name(wanted: str, taken: Collection[str]) -> str:
    name, count = wanted, 1
    while name in taken:
        count += 1
        name = f"{wanted}{count}"
    return name


@dataclass(frozen=True)
class Renaming:
    """All names are as an expression spells them."""

    declared: Collection[str]  # every name of the operator
    replacements: Mapping[str, str]  # text for each of those that the entry can read
    accessors: Mapping[tuple[str, str], str] = field(default_factory=dict)  # text for `name.accessor`
    presence: Mapping[str, bool] = field(default_factory=dict)  # optional inputs that are always or never there
    own: Mapping[str, Span] = field(default_factory=dict)  # the entry's names, which hide `index` and the dtypes

    @cached_property
    def _affected(self) -> set[str]:
        kept = {name for name, text in self.replacements.items() if name == text}
        return {*self.declared, *self.own} - kept | self.presence.keys()

    @cached_property
    def _restated(self) -> dict[str, str | None]:
        return {}

    def _leaves_alone(self, text: str) -> bool:
        """Most text is a number or a dtype, and needs no parsing. Python reads a full-width name as the plain one."""
        return text.isascii() and self._affected.isdisjoint(_WORD.findall(text))

    def source(self, source: Source) -> Source | None:
        """The expression in the entry's names, or None if it reads something that the entry lacks."""
        if self._leaves_alone(source.text):
            return source
        if source.text not in self._restated:
            self._restated[source.text] = _Rewriter(self).text(Parsed(source).tree)
        text = self._restated[source.text]
        return None if text is None else restated(text, source.span)

    def message(self, source: Source) -> Source | None:
        if self._leaves_alone(source.text):
            return source
        parts = []
        for part in split_message(source):
            if isinstance(part, str):
                parts.append(part.replace("{", "{{").replace("}", "}}"))
            elif (text := _Rewriter(self).text(part.tree)) is None:
                return None
            else:  # a brace can only be in a string, such as an attr's default, and would end the placeholder
                parts.append("{" + text.replace("{", r"\x7b").replace("}", r"\x7d") + "}")
        return restated("".join(parts), source.span)

    def hides(self, name: str) -> SpecError:
        message = f"the entry inherits a rule in which '{name}' has its built-in meaning, and this would hide it"
        return fault(self.own[name], "repeated-name", message, "choose another name")


def _names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


class _Rewriter:
    """Builds a new tree for one expression. A branch that is never taken may read what the entry lacks."""

    def __init__(self, renaming: Renaming) -> None:
        self._renaming = renaming
        self._lost = False

    def text(self, tree: ast.expr) -> str | None:
        rewritten = self._visit(tree, {})
        return None if self._lost else ast.unparse(rewritten)

    def _visit(self, node: Any, bound: _Bound) -> Any:
        renaming = self._renaming
        match node:
            case ast.Name(id=name):
                return ast.Name(bound[name]) if name in bound else self._free(name)
            case ast.Attribute(ast.Name(id=name), attr) if name not in bound and (name, attr) in renaming.accessors:
                return _expression(renaming.accessors[name, attr])
            case ast.Compare(ast.Name(id=name), [ast.Is() | ast.IsNot() as op]) if (
                name not in bound and name in renaming.presence
            ):
                return ast.Constant(renaming.presence[name] == isinstance(op, ast.IsNot))
            case ast.Compare(ast.Name(id=name), [ast.Is() | ast.IsNot()] as ops, none) if (
                name not in bound and (name, PRESENCE) in renaming.accessors
            ):
                return ast.Compare(_expression(renaming.accessors[name, PRESENCE]), ops, none)
            case ast.Call(function, args, keywords):  # a name that is called is a builtin
                return ast.Call(function, self._visit(args, bound), keywords)
            case ast.UnaryOp(ast.Not() as op, operand):
                operand = self._visit(operand, bound)
                return (
                    ast.Constant(not operand.value) if isinstance(operand, ast.Constant) else ast.UnaryOp(op, operand)
                )
            case ast.IfExp(test, body, orelse):
                if isinstance(test := self._visit(test, bound), ast.Constant):
                    return self._visit(body if test.value else orelse, bound)
                return ast.IfExp(test, self._visit(body, bound), self._visit(orelse, bound))
            case ast.BoolOp(op, values):
                return _folded(op, (self._visit(value, bound) for value in values))
            case ast.ListComp() | ast.GeneratorExp():
                return self._loop(node, bound)
            case ast.AST():
                return type(node)(**{name: self._visit(value, bound) for name, value in ast.iter_fields(node)})
            case list():
                return [self._visit(each, bound) for each in node]
        return node

    def _free(self, name: str) -> ast.expr:
        renaming = self._renaming
        if name in renaming.declared:
            self._lost |= name not in renaming.replacements
        elif name in renaming.own:
            raise renaming.hides(name)
        return _expression(renaming.replacements.get(name, name))

    def _loop(self, node: ast.ListComp | ast.GeneratorExp, bound: _Bound) -> ast.expr:
        """A loop variable gets another name if it would capture one that is put inside the loop."""
        renaming, written = self._renaming, _names(node)
        clauses = []
        for clause in node.generators:
            source, targets = self._visit(clause.iter, bound), _names(clause.target)
            texts = [bound.get(name) or renaming.replacements.get(name, "") for name in written - targets]
            texts += [text for (name, _), text in renaming.accessors.items() if name in written - targets]
            inserted = set(_WORD.findall(" ".join(texts)))
            bound = dict(bound)
            for name in sorted(targets):
                bound[name] = unused_name(name, {*inserted, *written, *bound.values()}) if name in inserted else name
            clauses.append(
                ast.comprehension(self._visit(clause.target, bound), source, self._visit(clause.ifs, bound), 0)
            )
        return type(node)(self._visit(node.elt, bound), clauses)


def _folded(op: ast.boolop, operands: Iterable[ast.expr]) -> ast.expr:
    """Stops at a constant that decides the result."""
    neutral = isinstance(op, ast.And)
    values = []
    for value in operands:
        if not (isinstance(value, ast.Constant) and value.value == neutral):
            values.append(value)
            if isinstance(value, ast.Constant):
                break
    return ast.BoolOp(op, values) if len(values) > 1 else values[0] if values else ast.Constant(neutral)
