"""Launches have effects, so a let that holds one is computed only on the paths that use it."""

from __future__ import annotations

from collections.abc import Sequence

from opgen.expr.nodes import Bind, Cond, Expr, Launch, Ref, Rounds, is_call, refs, rewrite
from opgen.ir.lets import Lets, reads_through, walk_through


def is_effect(node: Expr) -> bool:
    return isinstance(node, Launch | Rounds) or is_call(node, "cast", "host_tensor")


def has_effect(expr: Expr, lets: Lets) -> bool:
    return any(map(is_effect, walk_through(expr, lets)))


def sink_effects(results: Sequence[Expr], lets: Lets) -> list[Expr]:
    """`results`, with each launching let that only one of them reads moved into the branches that read it."""
    results = list(results)
    for name, value in reversed(list(lets.items())):
        let = Ref(name, "let", value.type)
        users = [i for i, result in enumerate(results) if let in reads_through(result, lets)]
        if len(users) == 1 and has_effect(value, lets) and not _read_by_a_let(let, results[users[0]], lets):
            local = Ref(f"{name}.", "local", value.type)  # the dot keeps it apart from the spec's loop variables
            body = rewrite(results[users[0]], lambda node: local if node == let else None)  # noqa: B023
            results[users[0]] = _bind(local, value, body)
    return results


def _read_by_a_let(let: Ref, result: Expr, lets: Lets) -> bool:
    return any(let in reads_through(lets[ref.name], lets) for ref in refs(result) if ref.space == "let")


def _bind(name: Ref, value: Expr, body: Expr) -> Expr:
    if name not in refs(body):
        return body
    if isinstance(body, Cond) and name not in refs(body.test):
        return Cond(body.test, _bind(name, value, body.then), _bind(name, value, body.otherwise), body.type)
    if isinstance(body, Bind) and name not in refs(body.value):
        return Bind(body.name, body.value, _bind(name, value, body.body), body.type)
    return Bind(name, value, body, body.type)
