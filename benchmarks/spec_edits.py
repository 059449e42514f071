"""Seeded random edits of a spec, made on its YAML with no knowledge of what they mean."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import permutations
from random import Random
from typing import Any, NamedTuple

DTYPES = ("float16", "float32", "bfloat16", "float64", "int8", "int16", "int32", "int64", "uint8", "uint32", "bool")
FORMATS = ("ND", "NCHW", "NHWC", "NCDHW", "FRACTAL_NZ")
CHIPS = ("ascend910", "ascend910b", "ascend910_93", "ascend950", "ascend310p")
_WORDS = (DTYPES, FORMATS, CHIPS, ("none", "scalar", "numpy"), ("elementwise", "broadcast"))
_LIMITS = (1, 2, 3, 4, 5, 7, 16, 31, 100, 192, 1000, 4096, 65535, 2**31 - 1)
_PROSE = ("summary", "doc", "message")
_NOT_RULES = ("op", "examples", "id", "header", *_PROSE)
_PAIRS = (
    " < | <= ",
    " > | >= ",
    " == | != ",
    " + | - ",
    " // | % ",
    " and | or ",
    "min(|max(",
    "all(|any(",
    "prod(|sum(",
)
_SWAPS = {a: b for pair in _PAIRS for a, b in permutations(pair.split("|"))} | {" * ": " + ", "not ": ""}
_NUMBER = re.compile(r"(?<![\w.])\d+(?![\w.])")
_NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*")


class Place(NamedTuple):
    path: tuple[Any, ...]
    holder: Any

    @property
    def value(self) -> Any:
        return self.holder[self.path[-1]]

    def set(self, value: Any) -> str:
        was, self.holder[self.path[-1]] = self.value, value
        return f"{self.where}: {was} -> {value}"

    @property
    def where(self) -> str:
        return ".".join(map(str, self.path))


def edit(spec: dict[str, Any], rng: Random) -> tuple[str, str] | None:
    """Edits `spec` in place, and gives the sort of edit and a description. None if that sort does not fit the spec."""
    sort = rng.choice(list(SORTS))
    try:
        return sort, SORTS[sort](spec, rng)
    except IndexError:  # there was nothing to choose from
        return None


def _places(holder: Any, path: tuple[Any, ...] = ()) -> Iterator[Place]:
    keys = holder if isinstance(holder, dict) else range(len(holder)) if isinstance(holder, list) else ()
    for key in keys:
        yield Place((*path, key), holder)
        yield from _places(holder[key], (*path, key))


def _choose(spec: dict[str, Any], rng: Random, fits: Callable[[Any], Any]) -> Place:
    """The key comes first, so that long lists of dtypes do not draw most of the edits."""
    by_key: dict[str, list[Place]] = {}
    for place in _places(spec):
        if not any(key in _NOT_RULES for key in place.path) and fits(place.value):
            by_key.setdefault([key for key in place.path if isinstance(key, str)][-1], []).append(place)
    return rng.choice(rng.choice(list(by_key.values())))


def _near(number: int, rng: Random) -> int:
    return rng.choice([each for each in (number + 1, number - 1, number * 2, number // 2) if each != number])


def _number(spec: dict[str, Any], rng: Random) -> str:
    place = _choose(spec, rng, lambda value: isinstance(value, int | float))
    if isinstance(place.value, bool):
        return place.set(not place.value)
    return place.set(_near(place.value, rng))


def _in_text(spec: dict[str, Any], rng: Random, pattern: re.Pattern[str], other: Callable[[str], object]) -> str:
    place = _choose(spec, rng, lambda value: isinstance(value, str) and pattern.search(value))
    found = rng.choice(list(pattern.finditer(place.value)))
    return place.set(f"{place.value[: found.start()]}{other(found[0])}{place.value[found.end() :]}")


def _constant(spec: dict[str, Any], rng: Random) -> str:
    return _in_text(spec, rng, _NUMBER, lambda text: _near(int(text), rng))


def _operator(spec: dict[str, Any], rng: Random) -> str:
    return _in_text(spec, rng, re.compile("|".join(map(re.escape, _SWAPS))), _SWAPS.__getitem__)


def _name(spec: dict[str, Any], rng: Random) -> str:
    holders = (each.value for each in _places(spec) if each.path[-1] in ("inputs", "attrs", "let", "params"))
    groups = [*_WORDS, *map(tuple, holders)]
    return _in_text(
        spec,
        rng,
        _NAME,
        lambda name: rng.choice([each for group in groups if name in group for each in group if each != name]),
    )


def _removal(spec: dict[str, Any], rng: Random) -> str:
    place = _choose(spec, rng, lambda value: True)
    return f"{place.where}: removed {place.holder.pop(place.path[-1])}"


def _choice(spec: dict[str, Any], rng: Random) -> str:
    place = _choose(spec, rng, lambda value: isinstance(value, list) and any(value[0] in each for each in _WORDS))
    words = next(each for each in _WORDS if place.value[0] in each)
    return place.set([*place.value, rng.choice([each for each in words if each not in place.value])])


def _operands(spec: dict[str, Any], *roles: str) -> list[Place]:
    found = (each for each in _places(spec) if each.path[0] != "examples" and isinstance(each.value, dict))
    return [each for each in found if each.path[1:] and each.path[-2] in roles]


def _limit(spec: dict[str, Any], rng: Random) -> str:
    place = rng.choice(_operands(spec, "inputs", "attrs", "params"))
    bound, size = rng.choice(("min", "max", "max")), rng.choice(_LIMITS)
    if "type" in place.value:
        return place.set({**place.value, bound: size})
    key = rng.choice(("rank", "numel", *(["list"] if "list" in place.value else [])))
    limit: dict[str, Any] = {bound: rng.randint(1, 8) if key == "rank" else size}
    if rng.random() < 0.2:
        limit[bound] = {rng.choice(spec["socs"]): limit[bound]}
    if rng.random() < 0.2:
        limit["at"] = [rng.choice(("infershape", "tiling", "aclnn"))]
    return place.set({**place.value, key: limit})


def _check(spec: dict[str, Any], rng: Random) -> str:
    owner = rng.choice([spec, *spec.get("aclnn", {}).values()])
    operands = owner.get("params") or {**owner.get("inputs", {}), **owner.get("attrs", {})}

    def quantity() -> str:
        name, keys = rng.choice(list(operands.items()))
        if "type" in keys:
            return f"len({name})" if "list" in keys else name
        return f"{name}{'[0]' * ('list' in keys)}.{rng.choice(('shape[0]', 'shape[-1]', 'numel', 'rank'))}"

    def condition() -> str:
        a, b, size = quantity(), quantity(), rng.choice(_LIMITS)
        forms = (f"{a} <= {size}", f"{a} != {size}", f"{a} % {size} == 0", f"{a} * {b} < {size}", f"{a} <= {b}")
        return rng.choice(forms)

    check = {"require": condition(), **({"when": condition()} if rng.random() < 0.3 else {})}
    owner["checks"] = [*owner.get("checks", []), check]
    return f"checks: added {check}"


def _order(spec: dict[str, Any], rng: Random) -> str:
    place = _choose(spec, rng, lambda value: isinstance(value, list | dict) and len(value) > 1)
    is_map = isinstance(place.value, dict)
    items = list(place.value.items() if is_map else place.value)
    i = rng.randrange(len(items) - 1)
    items[i : i + 2] = items[i + 1], items[i]
    place.set(dict(items) if is_map else items)
    return f"{place.where}: swapped items {i} and {i + 1}"


SORTS: dict[str, Callable[[dict[str, Any], Random], str]] = {
    "number or flag": _number,
    "constant in a formula": _constant,
    "operator in a formula": _operator,
    "name": _name,
    "removal": _removal,
    "new choice": _choice,
    "new limit": _limit,
    "new check": _check,
    "order": _order,
}
