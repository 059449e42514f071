"""Questions about an expression that look through the lets which it reads."""

from __future__ import annotations

from collections.abc import Mapping

from opgen.expr.nodes import Expr, Ref, children, is_call, walk

Lets = Mapping[str, Expr]


def walk_through(expr: Expr, lets: Lets) -> list[Expr]:
    """Every part of `expr` and of the lets that it reads, each let once."""
    seen: set[str] = set()
    parts = walk(expr)
    for node in parts:  # which grows meanwhile
        if type(node) is Ref and node.space == "let" and node.name not in seen and node.name in lets:
            seen.add(node.name)
            parts += walk(lets[node.name])
    return parts


def reads_through(expr: Expr, lets: Lets) -> set[Ref]:
    return {node for node in walk_through(expr, lets) if type(node) is Ref}


def is_per_member(name: str) -> bool:
    """Whether a let stands for one member of a list, as `y[index].shape` does."""
    return "[index]" in name


def reads_given_output(expr: Expr, lets: Lets) -> bool:
    """Whether `expr` needs more of an output than InferShape knows, which is how many there are."""
    return any(
        isinstance(arg, Ref) and arg.space == "output"
        for node in walk_through(expr, lets)
        if not is_call(node, "len", "present")
        for arg in children(node)
    )
