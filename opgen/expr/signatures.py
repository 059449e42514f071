"""What each builtin of fixed arity takes and gives."""

from __future__ import annotations

import ast
from functools import cache
from typing import NamedTuple

from opgen.expr.types import BOOL, DTYPE, FORMAT, INT, SHAPE, SHAPES, Type
from opgen.resources import PACKAGE

PRELUDE_PATH = PACKAGE / "expr" / "prelude.txt"
_ANNOTATIONS = {"int": INT, "bool": BOOL, "shape": SHAPE, "ints": SHAPE, "shapes": SHAPES}


class Signature(NamedTuple):
    params: dict[str, Type]
    result: Type


PRIMITIVES = {
    "size_of": Signature({"dtype": DTYPE}, INT),
    "bits_of": Signature({"dtype": DTYPE}, INT),
    "can_cast": Signature({"from": DTYPE, "to": DTYPE}, BOOL),
    "is_plain": Signature({"format": FORMAT}, BOOL),
    "concat": Signature({"shapes": SHAPES, "a": INT}, SHAPE),
    "offsets": Signature({"sizes": SHAPE}, SHAPE),
    "upto": Signature({"n": INT}, INT),
}


@cache
def prelude_definitions() -> dict[str, ast.FunctionDef]:
    module = ast.parse(PRELUDE_PATH.read_text(encoding="utf-8"))
    return {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}


def annotation(node: ast.expr | None) -> str:
    assert isinstance(node, ast.Name)
    return node.id


@cache
def signatures() -> dict[str, Signature]:
    defined = {
        name: Signature(
            {arg.arg: _ANNOTATIONS[annotation(arg.annotation)] for arg in node.args.args},
            _ANNOTATIONS[annotation(node.returns)],
        )
        for name, node in prelude_definitions().items()
    }
    return PRIMITIVES | defined
