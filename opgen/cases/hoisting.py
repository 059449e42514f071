"""The evaluator of a search, which computes a let only if it is needed, and then only once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from opgen.expr.nodes import Call, Expr, Launch, Loop, Ref, children
from opgen.expr.types import TENSOR
from opgen.ir.lets import is_per_member, reads_through
from opgen.reference.evaluate import Evaluator, Variables
from opgen.reference.values import Fault, Value

# The lets that each loop reads, by its id, as hashing a tree is slow. Holding the loop keeps the id its own.
LoopLets = dict[int, tuple[Loop, list[Ref]]]
_NOT_RUN = Fault("the search launches nothing")


class Hoisting(Evaluator):
    """A let that is first read inside a loop is forgotten with the loop's scope, so it is computed beforehand."""

    def __init__(self, variables: Variables, lets: Mapping[str, Expr], loops: LoopLets) -> None:
        super().__init__(variables, lets, _without_launches)
        self._loops = loops

    def __call__(self, expr: Expr) -> Value:
        if isinstance(expr, Loop):
            if id(expr) not in self._loops:
                read = (each for each in reads_through(expr, self._lets) if each.space == "let")
                self._loops[id(expr)] = expr, [each for each in read if not is_per_member(each.name)]
            for let in self._loops[id(expr)][1]:
                super().__call__(let)
        return super().__call__(expr)


def _without_launches(node: Call | Launch, args: Sequence[Value]) -> Value:
    return args[0] if node.function == "cast" and args and children(node)[0].type == TENSOR else _NOT_RUN
