"""Values and edits that are worth trying on any operand, whatever the rules say."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import Any

from opgen.cann.chips import CHIPS
from opgen.cann.dtypes import DTYPES
from opgen.cases.edits import CHIP_KEY, Change, Edit, Key, State, members, with_contents
from opgen.cases.space import Space
from opgen.expr.nodes import Const
from opgen.expr.types import BOOL, CHIP, DTYPE, FLOAT, FORMAT, INT, INT_MAX, INT_MIN, MAX_RANK, STRING, Type
from opgen.ir.operands import Operand
from opgen.reference.calls import Scalar, Tensor

SMALL_DIMS = (1, 2, 2, 3, 3, 4, 5, 7, 8, 16, 17, 32, 33, 64)
EXTREME_DIMS = (0, 1, -1, -3, 2**31, 2**32 + 1, 2**47, 2**62, INT_MAX)
_LARGE_DIMS = (127, 256, 1000, 4099)
_EXTREME_INTS = (0, 1, -1, 2**31, -(2**31) - 1, INT_MAX, INT_MIN)
_FLOATS = (0.0, 1.0, -1.0, 0.5, 1e-30, -1e-30, 3e38, -3e38)
_FORMATS = ("ND", "NCHW", "NHWC", "NCDHW", "NDHWC", "NCL", "FRACTAL_NZ", "NC1HWC0", "FRACTAL_Z")
# Those that callers pass, and that an aclScalar can hold.
_USUAL_DTYPES = ("float32", "float16", "bfloat16", "float64", "int8", "int16", "int32", "int64", "uint8", "bool")
_DTYPES = (*_USUAL_DTYPES, "uint16", "uint32", "uint64", "complex64", "complex128")


def fresh(space: Space, operand: Operand, rng: Random, shape: tuple[int, ...] | None = None) -> Any:
    """A plausible value. A tensor takes after `shape` as far as its rank allows."""
    kind = operand.kind
    if kind in ("tensor", "tensor_list"):
        shape = (rng.choice(SMALL_DIMS),) if shape is None else shape
        if operand.rank is not None:
            shape = (shape or (2,)) * MAX_RANK
            shape = shape[: operand.rank]
        elif operand.value_dependent:
            shape = (rng.choice((1, 2, len(shape))),)
        tensor = Tensor(shape, rng.choice(listed_dtypes(space, operand) or ["float32"]))
        tensor = with_contents(tensor) if operand.value_dependent and space.layer != "aclnn" else tensor
        return (tensor,) * 2 if operand.is_list else tensor
    if operand.default is not None and rng.random() < 0.8:
        return operand.default
    if kind == "scalar":
        return Scalar(1.0, "float32")
    return _plausible(space, operand.ref.type, rng)


def _plausible(space: Space, type: Type, rng: Random) -> Any:
    if type.item is not None:
        return (_plausible(space, type.item, rng),) * rng.choice((1, 1, 2))
    choices: dict[Type, Any] = {INT: (0, 1, 1, 2), FLOAT: (1.0, 0.5), BOOL: (False, True), DTYPE: _USUAL_DTYPES}
    return rng.choice(choices.get(type) or space.constants[STRING] or ["text"])


def listed_dtypes(space: Space, operand: Operand, soc: str | None = None) -> list[str]:
    """The dtypes that the spec names for it, on one chip or on any."""
    by_chip = space.contract.dtypes.get(operand.ref, {})
    choices = (each for chip, listed in by_chip.items() if soc in (None, chip) for each in listed)
    return list(dict.fromkeys(each.value for each in choices if isinstance(each, Const)))


def others(space: Space, type: Type, value: Any, rng: Random) -> list[Any]:
    """Other values of a type, the nearest first."""
    found: list[Any]
    if type.item is not None:
        found = [value[:-1], (*value, value[-1] if value else _plausible(space, type.item, rng))]
        if value:
            i = rng.randrange(len(value))
            near = others(space, type.item, value[i], rng)
            found = [(*value[:i], each, *value[i + 1 :]) for each in near[:2]] + found
            found += [value[::-1], (), *((*value[:i], each, *value[i + 1 :]) for each in near[2:])]
            found += [(each,) * len(value) for each in near[:4]]
    elif type == INT:
        near = [each + rng.choice((-1, 0, 1)) for each in space.constants[INT]]
        found = [value + 1, value - 1, rng.randint(-4, 8), value * 2, *rng.sample(near, min(len(near), 2))]
        found += _EXTREME_INTS
    elif type == FLOAT:
        found = [value + 1, *space.constants[FLOAT], *_FLOATS]
    else:
        named: dict[Type, Any] = {BOOL: (False, True), DTYPE: _DTYPES, FORMAT: _FORMATS, CHIP: tuple(CHIPS)}
        choices = named.get(type) or ([*space.constants[STRING], "", "%s 其他"] if type == STRING else [])
        found = rng.sample(choices, len(choices))
    return [each for each in dict.fromkeys(found) if each != value]


def operand_edits(space: Space, state: State, key: Key, rng: Random) -> list[Edit]:
    """Edits of one operand, or of the chip."""
    value = state[key]
    if key == CHIP_KEY:
        unlisted = [chip for chip in CHIPS if chip not in space.contract.socs]
        return [(Change(key, "whole", chip),) for chip in (*space.contract.socs, *unlisted[:2]) if chip != value]
    operand = space.operands[key]
    if value is None or (operand.is_list and not members(value)):
        model = next((each.shape for given in state.values() for each in members(given)), None)
        return [(Change(key, "whole", fresh(space, operand, rng, model)),)]
    changes = [Change(key, "whole", None)]
    if isinstance(value, Scalar):
        changes += [Change(key, "dtype", dtype) for dtype in _DTYPES]
        changes += [Change(key, "value", number) for number in (*_FLOATS, 2, 300)]
    elif operand.is_list:
        changes += [Change(key, "length", length) for length in (0, 1, len(value) + 1, rng.randint(2, 9))]
        index = rng.randrange(len(value))
        changes.append(Change(key, "whole", None, index))
        for member in (index, None):
            facts = _tensor_facts(space, operand, value[index] or members(value)[0], state[CHIP_KEY], rng)
            changes += [Change(key, fact, each, member) for fact, each in facts]
    elif isinstance(value, Tensor):
        changes += [Change(key, *fact) for fact in _tensor_facts(space, operand, value, state[CHIP_KEY], rng)]
    else:
        changes += [Change(key, "whole", each) for each in others(space, operand.ref.type, value, rng)]
    return [(change,) for change in changes]


def _tensor_facts(space: Space, operand: Operand, tensor: Tensor, soc: str, rng: Random) -> Iterator[tuple[str, Any]]:
    yield from (("shape", shape) for shape in _shapes(tensor.shape, rng))
    listed = listed_dtypes(space, operand, soc)
    dtypes = [*rng.sample(listed, min(len(listed), 3)), *rng.sample(_DTYPES, 2), rng.choice(list(DTYPES))]
    yield from (("dtype", dtype) for dtype in dtypes)
    yield from (("format", format) for format in rng.sample(_FORMATS, 2))
    if space.layer == "aclnn":
        yield from (("view", layout) for layout in ("transposed", "spaced"))
    else:
        yield "origin_format", rng.choice(_FORMATS)
    if tensor.value is not None:
        yield "value", None
        item = BOOL if tensor.dtype == "bool" else INT
        yield from (("value", each) for each in others(space, Type("list", item), tensor.value, rng))


def _shapes(shape: tuple[int, ...], rng: Random) -> Iterator[tuple[int, ...]]:
    yield from ((), (1,), (0,), (1,) * len(shape), shape[1:], shape[:-1], shape[::-1])
    yield from ((rng.choice(SMALL_DIMS), *shape), (*shape, rng.choice(SMALL_DIMS)))
    yield (1,) * (MAX_RANK - len(shape)) + shape
    yield from (tuple(rng.choice(SMALL_DIMS) for _ in range(rank)) for rank in (len(shape), rng.randint(1, 5)))
    if shape:
        sizes = (0, 1, 1, *rng.sample(SMALL_DIMS, 3), rng.choice(_LARGE_DIMS), *rng.sample(EXTREME_DIMS, 3))
        for size in sizes:
            i = rng.randrange(len(shape))
            yield (*shape[:i], size, *shape[i + 1 :])


def dims_in(state: State) -> list[int]:
    inputs = (value for (space, _), value in state.items() if space == "input")
    return sorted({dim for value in inputs for tensor in members(value) for dim in tensor.shape})


def tied_dims(state: State, old: int | None, new: int) -> Edit:
    """Every dim of the inputs that is `old` becomes `new`, so that what agreed still agrees. None is any dim."""
    changes = []
    for key, value in state.items():
        for i, tensor in enumerate(value if isinstance(value, tuple) else [value]):
            if key[0] == "input" and isinstance(tensor, Tensor) and tensor.value is None:
                shape = tuple(new if old in (None, dim) else dim for dim in tensor.shape)
                changes.append(Change(key, "shape", shape, i if isinstance(value, tuple) else None))
    return tuple(changes)


def random_edit(space: Space, state: State, rng: Random, keys: list[Key] | None = None) -> Edit:
    """An edit of one of `keys`; without them, of anything."""
    if not keys and (dims := dims_in(state)) and rng.random() < 0.2:
        sizes = rng.choice((SMALL_DIMS, _LARGE_DIMS, EXTREME_DIMS))
        return tied_dims(state, rng.choice(dims), rng.choice(sizes))
    keys = keys or [key for key in state for _ in range(1 if key[0] in ("output", "platform") else 3)]
    return rng.choice(operand_edits(space, state, rng.choice(keys), rng))
