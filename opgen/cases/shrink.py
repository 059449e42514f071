"""Makes a failing call as small as it can be while it still fails."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from opgen.cases.catalogue import dims_in, tied_dims
from opgen.cases.edits import Change, Edit, Key, State, members
from opgen.cases.effort import Ration
from opgen.cases.space import Space, space_of
from opgen.reference.calls import Call, Scalar, Tensor
from opgen.reference.engine import ReferenceEngine


def shrink(
    call: Call,
    still_fails: Callable[[Call], bool],
    engine: ReferenceEngine,
    most_tries: int = 400,
    ration: Ration | None = None,
) -> Call:
    """A call of the same target, layer and chip for which `still_fails` holds, with fewer and smaller operands.

    Tied dims and lists shrink together, and the outputs follow the inputs. `still_fails` is asked at most
    `most_tries` times, and never about `call` itself.
    """
    space = space_of(call.target, call.layer, engine)
    space.ration = ration or Ration()
    state = space.state(call)
    tried: set[tuple[Any, ...]] = set()
    improved = True
    while improved:
        improved = False
        for edit in _reductions(space, state):
            smaller = space.edited(state, edit)
            if smaller is None or _size(smaller) >= _size(state) or (identity := tuple(smaller.values())) in tried:
                continue
            if len(tried) >= most_tries:
                break
            tried.add(identity)
            if improved := still_fails(space.call(smaller, call.layer)):
                state = smaller
                break
    return space.call(state, call.layer)


def _size(state: State) -> int:
    return sum(map(_weight, state.values()))


def _weight(value: Any) -> int:
    if isinstance(value, tuple):
        return sum(8 + _weight(each) for each in value)
    if isinstance(value, Tensor):
        extras = (value.format != "ND", value.origin_format, value.strides, value.range)
        return 16 + _weight(value.shape) + _weight(value.value) + sum(map(bool, extras))
    if isinstance(value, Scalar):
        return _weight(value.value)
    if isinstance(value, int):
        return min(abs(value), 8) + abs(value).bit_length() + (value <= 0)
    return int(value is not None)


def _smaller(number: int) -> list[int]:
    return list(dict.fromkeys(each for each in (1, 2, number // 2, number - 1) if 0 < each < abs(number)))


def _reductions(space: Space, state: State) -> Iterator[Edit]:
    inputs = {key: value for key, value in state.items() if key[0] == "input"}
    lists = {key: len(value) for key, value in inputs.items() if isinstance(value, tuple)}
    for length in sorted(set(lists.values()), reverse=True):
        for shorter in _smaller(length):
            yield tuple(Change(key, "length", shorter) for key, own in lists.items() if own == length)
    ranks = {len(tensor.shape) for value in inputs.values() for tensor in members(value)}
    for rank in sorted(ranks, reverse=True):
        for start, stop in ((0, rank // 2), *((i, i + 1) for i in range(rank))):
            yield tuple(_without_dims(inputs, rank, start, stop))
    for dim in reversed(dims_in(state)):
        yield from (tied_dims(state, dim, smaller) for smaller in _smaller(dim))
    for key in space.operands:
        yield from ((change,) for change in _own_reductions(space, key, state[key]))


def _without_dims(inputs: State, rank: int, start: int, stop: int) -> Iterator[Change]:
    for key, value in inputs.items():
        for member, tensor in _tensors(value):
            if len(tensor.shape) == rank:
                ranges = tensor.range and tensor.range[:start] + tensor.range[stop:]
                shape = tensor.shape[:start] + tensor.shape[stop:]
                yield Change(key, "shape", shape, member)
                if ranges:
                    yield Change(key, "range", ranges, member)


def _tensors(value: Any) -> list[tuple[int | None, Tensor]]:
    found: Any = enumerate(value) if isinstance(value, tuple) else [(None, value)]
    return [(member, each) for member, each in found if isinstance(each, Tensor)]


def _own_reductions(space: Space, key: Key, value: Any) -> Iterator[Change]:
    operand = space.operands[key]
    if operand.optional or operand.default is not None:
        yield Change(key, "whole", operand.default)
    if isinstance(value, tuple):
        yield from (Change(key, "whole", value[:i] + value[i + 1 :]) for i in range(min(len(value), 8)))
    if operand.kind in ("int", "uint") and value:
        yield from (Change(key, "whole", smaller) for smaller in (*_smaller(value), 0))
    if operand.kind == "int_list" and value:
        yield from (Change(key, "whole", each) for each in _with_smaller_item(value))
    for member, tensor in _tensors(value)[:8]:
        plain = replace(tensor, origin_format=None, strides=None, offset=0, storage_shape=None, range=None)
        yield Change(key, "whole", plain, member)
        yield Change(key, "format", "ND", member)
        for shape in (tensor.shape[1:], tensor.shape[:-1], *_with_smaller_item(tensor.shape)):
            yield Change(key, "shape", shape, member)
        if tensor.value and isinstance(tensor.value[0], int):
            yield from (Change(key, "value", each, member) for each in _with_smaller_item(tensor.value))


def _with_smaller_item(items: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    for i, item in enumerate(items[:32]):
        yield from ((*items[:i], smaller, *items[i + 1 :]) for smaller in _smaller(item))
