"""Keeps the cost of a search down. It is counted and never timed, so that every machine finds the same calls."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf

from opgen.cases.edits import State, members
from opgen.reference.calls import Tensor

LONG = 70  # a list beyond this is slow to evaluate


@dataclass(slots=True)
class Ration:
    """How many more items of long lists a search may evaluate."""

    left: float = inf

    def allows(self, state: State) -> bool:
        return self.left > 0 or not _long_items(state)

    def spend(self, state: State) -> None:
        if self.left < inf:
            self.left -= _long_items(state)


def _long_items(state: State) -> int:
    """The items of those lists, and of those tensors' contents, that are long."""
    lists = [each for each in state.values() if isinstance(each, tuple)]
    lists += [tensor.value for each in state.values() for tensor in members(each) if tensor.value]
    return sum(len(each) for each in lists if len(each) > LONG)


def is_small(state: State) -> bool:
    """Whether it is quick to evaluate, and so a good place to go on from."""
    return all(map(_is_small, state.values()))


def _is_small(value: object) -> bool:
    if isinstance(value, tuple):
        return len(value) <= 12 and all(map(_is_small, value))
    if isinstance(value, Tensor):
        return _is_small(value.shape) and _is_small(value.value)
    return not isinstance(value, int) or abs(value) <= 5000
