"""Random mutations of cases as JSON. They read no rules, so they share no blind spot with the search of `diff`."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from math import prod
from random import Random
from typing import Any

from benchmarks.spec_edits import CHIPS, DTYPES, FORMATS

Case = dict[str, Any]
_SECTIONS = ("inputs", "attrs", "args")
_MOST_MEMBERS = 200


def mutations(seeds: Sequence[Case], numbers: Sequence[int], rng: Random) -> Iterator[Case]:
    """Without end. Sizes are small, or next to one of `numbers`."""
    sizes = [each + step for each in numbers for step in (-1, 0, 1)]
    while True:
        case = json.loads(json.dumps(rng.choice(seeds)))
        if rng.random() < 0.7:  # so that they are inferred from the inputs
            case.pop("outputs", None)
        for _ in range(rng.choice((1, 1, 2, 3))):
            _mutate(case, rng.choice(sizes) if sizes and rng.random() < 0.5 else rng.randint(-1, 9), rng)
        yield case


def _mutate(case: Case, size: int, rng: Random) -> None:
    slots = [(case[key], name) for key in _SECTIONS for name in case.get(key, ())]
    if not slots or rng.random() < 0.1:
        case["soc"] = rng.choice(CHIPS)
        return
    holder, name = rng.choice(slots)
    value = holder[name]
    if rng.random() < 0.05:
        del holder[name]
    elif isinstance(value, list) and value and rng.random() < 0.4:
        for other, key in slots if rng.random() < 0.5 else [(holder, name)]:
            if isinstance(other[key], list) and len(other[key]) == len(value):
                other[key] = json.loads(json.dumps(_resized(other[key], min(size, _MOST_MEMBERS), other[key][-1])))
    elif own := tensors(value):
        everything = [tensor for other, key in slots for tensor in tensors(other[key])]
        _mutate_tensors(rng.choice(own), rng.choice((own[:0], own, everything, everything)), size, rng)
    else:
        holder[name] = _other(value, size, rng)


def tensors(value: Any) -> list[Case]:
    items = value if isinstance(value, list) else [value]
    return [each for each in items if isinstance(each, dict) and "shape" in each]


def _resized(items: list[Any], length: int, filler: Any) -> list[Any]:
    return [*items, *[filler] * length][: max(length, 0)]


def _other(value: Any, size: int, rng: Random) -> Any:
    if isinstance(value, list):
        position = rng.randrange(len(value) or 1)
        return [*value[:position], _other(value[position] if value else 0, size, rng), *value[position + 1 :]]
    if isinstance(value, dict):
        return value | rng.choice(({"scalar": size}, {"dtype": rng.choice(DTYPES)}))
    if isinstance(value, str):
        return rng.choice(DTYPES) if value in DTYPES else value
    return not value if isinstance(value, bool) else rng.choice((size, size, -size))


def _mutate_tensors(chosen: Case, others: list[Case], size: int, rng: Random) -> None:
    """Those of `others` that agreed with the chosen one still do."""
    fact = rng.choice(("dtype", "dtype", "format", "rank", "rank", "dim", "dim", "dim", "numel", "value"))
    shape = chosen["shape"]
    if fact == "value" and chosen.get("value"):
        chosen["value"] = _other(chosen["value"], size, rng)
    elif fact in ("dtype", "format"):
        was, now = chosen.get(fact), rng.choice(DTYPES if fact == "dtype" else FORMATS)
        for tensor in (chosen, *(each for each in others if each.get(fact) == was)):
            tensor[fact] = now
    elif fact == "dim" and shape:
        axis = rng.randrange(len(shape))
        for tensor in (each for each in others if "value" not in each):
            _reshape(tensor, [size if dim == shape[axis] else dim for dim in tensor["shape"]])
        _reshape(chosen, [*chosen["shape"][:axis], size, *chosen["shape"][axis + 1 :]])
    else:
        ranked = _resized(shape[::-1], min(size, 12), 1)[::-1]
        now = ranked if fact == "rank" else _resized([size], len(shape), 1)[:: rng.choice((1, -1))]
        for tensor in (chosen, *(each for each in others if each["shape"] == shape)):
            _reshape(tensor, now)


def _reshape(tensor: Case, shape: list[int]) -> None:
    for key in ("range", "strides", "offset", "storage_shape"):
        tensor.pop(key, None)
    contents = tensor.pop("value", None)
    if contents and 0 <= prod(shape) <= _MOST_MEMBERS:
        tensor["value"] = _resized(contents, prod(shape), contents[-1])
    tensor["shape"] = shape
