"""Plain arguments for an entry, and the small changes by which the search for an accepted call moves on from them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from opgen.expr.nodes import Const
from opgen.expr.types import DTYPE, FLOAT, FORMAT, INT, SHAPE, STRING, Type
from opgen.ir.operands import Operand
from opgen.ir.operator import Entry
from opgen.reference.calls import Scalar, Tensor

Arguments = Mapping[str, Any]
Hints = Mapping[Type, Sequence[Any]]  # the values that a refusing rule read or computed

# Equal dims satisfy most patterns, and 4 is still small enough to read.
_DIM = 4
_RANKS = (1, 3, 4, 0, 5, 2)
_MOST_DIM = 1024
_DTYPES = ("float32", "float16", "int64", "int32", "bool", "int8")
_USUAL: dict[str, tuple[Any, ...]] = {
    "int": (1, 0, 2, _DIM, -1),
    "uint": (2, 1, 0, _DIM),
    "float": (1.0, 0.5, 0.0),
    "bool": (False, True),
    "string": ("",),
    "dtype": _DTYPES,
    "scalar": (1, 2, 0),
}
_HINT_TYPES = {"int": INT, "uint": INT, "float": FLOAT, "scalar": FLOAT, "string": STRING, "dtype": DTYPE}


def first_guess(entry: Entry) -> Arguments:
    return {operand.name: _guess(operand, entry) for operand, _ in entry.params}


def _guess(operand: Operand, entry: Entry) -> Any:
    contract = entry.contract
    choices = contract.dtypes.get(operand.ref, {}).get(contract.socs[0], ())
    listed = [each.value for each in choices if isinstance(each, Const)]
    dtype = next((name for name in (*_DTYPES, *listed) if name in listed), "float32")
    if operand.kind.startswith("tensor"):
        tensor = Tensor((_DIM,) * (2 if operand.rank is None else operand.rank), dtype)
        return (tensor, tensor) if operand.is_list else tensor
    if operand.kind == "scalar":
        return _scalar(2, dtype)
    if operand.default is not None:
        return operand.default
    usual = _USUAL[operand.kind.removesuffix("_list")][0]
    return (usual,) if operand.kind.endswith("_list") else usual


def _scalar(value: float, dtype: str) -> Scalar:
    return Scalar(bool(value) if dtype == "bool" else int(value) if "int" in dtype else value, dtype)


def changes(entry: Entry, args: Arguments, names: Sequence[str], hints: Hints) -> Iterator[Arguments]:
    """The arguments with one of `names` changed, last param first and by turns, then with all tensors changed."""
    operands = [operand for operand, _ in reversed(entry.params) if operand.name in names]
    by_operand = [_changed(operand, args, hints) for operand in operands]
    for turn in zip_longest(*by_operand, _all_changed(args, hints)):
        yield from filter(None, turn)


def _changed(operand: Operand, args: Arguments, hints: Hints) -> Iterator[Arguments]:
    for value in _values(operand, args[operand.name], hints):
        yield {**args, operand.name: value}
    if operand.optional and operand.role != "output":
        yield {**args, operand.name: None}


def _all_changed(args: Arguments, hints: Hints) -> Iterator[Arguments]:
    for size in _sizes(hints) if INT in hints else ():  # dims that the patterns tie together stay equal
        if size > _DIM:
            yield {name: _resized(value, size) for name, value in args.items()}
    for facts in _tensor_facts(Tensor((_DIM, _DIM), ""), hints):
        yield {name: with_facts(value, facts) for name, value in args.items()}


def _resized(value: Any, size: int) -> Any:
    if isinstance(value, tuple):
        return tuple(_resized(each, size) for each in value)
    if not isinstance(value, Tensor):
        return value
    return replace(value, shape=tuple(size if dim == _DIM else dim for dim in value.shape))


def with_facts(value: Any, facts: Mapping[str, Any]) -> Any:
    """The argument with these fields of its tensors replaced."""
    if isinstance(value, tuple):
        return tuple(with_facts(each, facts) for each in value)
    return replace(value, **facts) if isinstance(value, Tensor) else value


def _values(operand: Operand, current: Any, hints: Hints) -> Iterator[Any]:
    kind = operand.kind
    if current is None:
        return
    if kind.startswith("tensor"):
        for facts in _tensor_facts(current[0] if operand.is_list else current, hints):
            yield with_facts(current, facts)
        yield from (current[:1] * length for length in _sizes(hints) if operand.is_list)
    elif kind == "scalar":
        yield from (_scalar(current.value, dtype) for dtype in hints.get(DTYPE, ()))
        yield from (_scalar(value, current.dtype) for value in _items(kind, hints) if 0 <= value < 128)
    elif kind.endswith("_list"):
        yield from hints.get(operand.ref.type, ())
        lengths = (len(current), 2, *(size for size in _sizes(hints) if size <= 16))
        yield from ((item,) * length for length in lengths for item in _items(kind.removesuffix("_list"), hints))
        yield from (tuple(range(length)) for length in lengths if kind == "int_list")
    else:
        yield from _items(kind, hints)


def _items(kind: str, hints: Hints) -> list[Any]:
    hinted = hints.get(_HINT_TYPES[kind], ()) if kind in _HINT_TYPES else ()
    if kind in ("int", "uint"):  # these fit every C type that a param may have
        hinted = [each for each in hinted if (-128 if kind == "int" else 0) <= each <= _MOST_DIM]
    return list(dict.fromkeys([*_USUAL[kind], *hinted] if kind != "string" else [*hinted, *_USUAL[kind]]))


def _sizes(hints: Hints) -> list[int]:
    return list(dict.fromkeys(each for each in (*hints.get(INT, ()), 1, 2) if 0 < each <= _MOST_DIM))


def _tensor_facts(tensor: Tensor, hints: Hints) -> Iterator[dict[str, Any]]:
    yield from ({"dtype": each} for each in dict.fromkeys(hints.get(DTYPE, ())))
    yield from ({"format": each} for each in dict.fromkeys(hints.get(FORMAT, ())))
    if hints and not hints.keys() & {INT, SHAPE}:
        return
    shape = tensor.shape
    yield from ({"shape": each} for each in dict.fromkeys(hints.get(SHAPE, ())) if min(each, default=1) > 0)
    yield from ({"shape": (_DIM,) * rank} for rank in _RANKS)
    for size in _sizes(hints):
        yield from ({"shape": (*shape[:axis], size, *shape[axis + 1 :])} for axis in reversed(range(len(shape))))
        yield {"shape": (size,) * len(shape)}
        yield {"shape": (2,) * min(size, 8)}
