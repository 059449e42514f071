"""Rewrites a CANNBot formula, which is NumPy-flavoured Python, in the spec language. It is parsed, never run."""

from __future__ import annotations

import ast
from collections.abc import Collection, Mapping

from opgen.expr.parse import MAX_DEPTH
from opgen.importers.model import Unusable

_RENAMED = {"np.broadcast_shapes": "broadcast", "np.prod": "prod", "math.prod": "prod"}
_SAME = ("len", "min", "max", "sum", "prod", "abs", "int", "range", "zip", "enumerate")
_MAX_CHARACTERS = 4000


def translate(source: str, names: Mapping[str, str], lists: Collection[str], target: str = "") -> str:
    """`source` is an expression, or assignments that end with one to `target`.

    `names` says how to spell operands, and `lists` which attrs are lists.
    """
    if len(source) > _MAX_CHARACTERS:
        raise Unusable(f"it is longer than {_MAX_CHARACTERS} characters")
    try:
        *earlier, last = ast.parse(source.strip()).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Unusable("it is not a formula") from None
    known = dict(names)
    for statement in earlier:
        name, value = _assignment(statement)
        if not name.isidentifier():
            raise Unusable(f"it assigns to {name}")
        known[name] = f"({_text(value, known, lists)})"
    name, value = ("", last.value) if isinstance(last, ast.Expr) else _assignment(last)
    if name not in ("", target):
        raise Unusable(f"it assigns to {name}")
    return _text(value, known, lists)


def _assignment(statement: ast.stmt) -> tuple[str, ast.expr]:
    if not isinstance(statement, ast.Assign) or len(statement.targets) != 1:
        raise Unusable("it has a statement that is no assignment")
    return ast.unparse(statement.targets[0]), statement.value


def _text(node: ast.expr, names: Mapping[str, str], lists: Collection[str]) -> str:
    if _is_deeper(node, MAX_DEPTH):
        raise Unusable("it is nested too deeply")
    text = ast.unparse(_Rewriter(names, lists).visit(node))
    if len(text) > _MAX_CHARACTERS:
        raise Unusable(f"it expands to more than {_MAX_CHARACTERS} characters")
    return text


def _is_deeper(node: ast.AST, depth: int) -> bool:
    return depth < 0 or any(_is_deeper(child, depth - 1) for child in ast.iter_child_nodes(node))


def _parsed(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


class _Rewriter(ast.NodeTransformer):
    def __init__(self, names: Mapping[str, str], lists: Collection[str]) -> None:
        self._names = names
        self._lists = lists

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return _parsed(self._names[node.id]) if node.id in self._names else node

    def visit_Tuple(self, node: ast.Tuple) -> ast.expr:
        return (
            node if isinstance(node.ctx, ast.Store) else ast.List([self.visit(each) for each in node.elts], ast.Load())
        )

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        return ast.Attribute(
            self.visit(node.value), {"ndim": "rank", "size": "numel"}.get(node.attr, node.attr), ast.Load()
        )

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        return self.generic_visit(ast.ListComp(node.elt, node.generators))

    def visit_Call(self, node: ast.Call) -> ast.expr:
        function = ast.unparse(node.func)
        args: list[ast.expr] = [self.visit(each) for each in node.args]
        named = {each.arg: self.visit(each.value) for each in node.keywords}
        if function == "np.reduce_shape" and args and named.keys() <= {"axis", "keepdims"}:
            return self._reduced(dict(zip(("shape", "axis", "keepdims"), args, strict=False)) | named)
        if function == "rank" and len(args) == 1:
            return ast.Attribute(args[0], "rank", ast.Load())
        if function in ("tuple", "list") and len(args) == 1:
            return args[0]
        if named or function not in (*_RENAMED, *_SAME):
            raise Unusable(f"the spec language has nothing like this call of {function}")
        return ast.Call(ast.Name(_RENAMED.get(function, function)), args, [])

    def _reduced(self, given: Mapping[str | None, ast.expr]) -> ast.expr:
        shape, axis, keep = (ast.unparse(given.get(key, ast.Constant(None))) for key in ("shape", "axis", "keepdims"))
        is_list = axis.startswith("[") or axis in self._lists
        listed = axis if is_list else f"[{axis}]"
        axes = f"range(len({shape}))" if axis == "None" else listed
        return _parsed(f"reduce({shape}, {axes}, {'False' if keep == 'None' else keep})")
