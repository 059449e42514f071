"""The operands of a call under search, and the changes that can be made to them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import prod
from typing import Any, NamedTuple

from opgen.cann.dtypes import DTYPES
from opgen.expr.nodes import SOC, Ref
from opgen.expr.types import INT_MAX, INT_MIN, MAX_RANK
from opgen.reference.calls import Scalar, Tensor

Key = tuple[str, str]  # an operand's space and name
State = dict[Key, Any]
MAX_LENGTH = 5000  # of any list that the search makes


def key_of(ref: Ref) -> Key:
    return ref.space, ref.name


CHIP_KEY = key_of(SOC)


class Change(NamedTuple):
    """Sets one fact of an operand. `fact` is `whole`, `length`, `view`, or a field of Tensor or Scalar."""

    key: Key
    fact: str
    value: Any
    member: int | None = None  # of a tensor list; None for all of them


Edit = tuple[Change, ...]


class Unwritable(Exception):
    """No case can hold the result of a change."""


def resized(items: Sequence[Any], length: int, filler: Any) -> tuple[Any, ...]:
    if not 0 <= length <= MAX_LENGTH:
        raise Unwritable
    return (*items[:length], *[filler] * (length - len(items)))


def members(value: Any) -> list[Tensor]:
    """The tensors of an operand's value."""
    return [each for each in (value if isinstance(value, tuple) else [value]) if isinstance(each, Tensor)]


def changed(value: Any, change: Change, has_contents: bool) -> Any:
    """`value` after `change`. Raises Unwritable."""
    if change.fact == "length":
        return resized(value or (), change.value, value[-1] if value else Tensor((1,), "float32"))
    if change.member is None and change.fact == "whole":
        return change.value
    if not isinstance(value, tuple):
        return _changed_one(value, change, has_contents)
    if (i := change.member) is not None:
        return (*value[:i], *(_changed_one(each, change, has_contents) for each in value[i : i + 1]), *value[i + 1 :])
    results = {each: _changed_one(each, change, has_contents) for each in set(value)}
    return tuple(results[each] for each in value)


def _changed_one(subject: Any, change: Change, has_contents: bool) -> Any:
    fact, value = change.fact, change.value
    if fact == "whole" or subject is None:
        return value if fact == "whole" else None
    if isinstance(subject, Scalar):
        dtype = value if fact == "dtype" else subject.dtype
        return Scalar(_element(value if fact == "value" else subject.value, dtype), dtype)
    if fact == "view":
        return _viewed(subject, value)
    if fact == "value" and value is None:
        return replace(subject, value=None)
    if fact == "value" and len(value) != prod(subject.shape):
        subject = replace(subject, shape=(len(value),))
    if fact == "shape":
        if len(value) > MAX_RANK or not all(INT_MIN <= dim <= INT_MAX for dim in value):
            raise Unwritable
        tensor = Tensor(value, subject.dtype, subject.format, subject.value, subject.origin_format)
    else:
        tensor = replace(subject, **{fact: value})
    return with_contents(tensor) if has_contents else tensor


def with_contents(tensor: Tensor) -> Tensor:
    """The tensor with contents that fit its shape and dtype, if it can have any."""
    count = prod(tensor.shape)
    readable = DTYPES[tensor.dtype].category in ("integer", "bool") or tensor.dtype == "float32"
    if not readable or count > MAX_LENGTH or min(tensor.shape, default=0) < 0:
        return replace(tensor, value=None)
    contents = resized(tensor.value or (), count, tensor.value[-1] if tensor.value else 1)
    return replace(tensor, value=tuple(_element(each, tensor.dtype) for each in contents))


def _element(value: Any, dtype: str) -> Any:
    facts = DTYPES[dtype]
    if facts.category == "bool":
        return bool(value)
    if facts.category != "integer":
        return float(value)
    least, most = facts.bounds
    return min(max(int(value), least), most)


def _viewed(tensor: Tensor, layout: str) -> Tensor:
    """The same tensor as a `transposed` or a `spaced` view of its storage."""
    shape = tensor.shape
    if not shape or min(shape) <= 0 or prod(shape) > 2**20:
        raise Unwritable
    if layout == "transposed":
        strides = tuple(prod(shape[:i]) for i in range(len(shape)))
        return replace(tensor, strides=strides, offset=0, storage_shape=shape[::-1])
    strides = tuple(2 * prod(shape[i + 1 :]) for i in range(len(shape)))
    return replace(tensor, strides=strides, offset=1, storage_shape=(2 * prod(shape),))
