"""Compares a result with a case's `expect`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from opgen.cases.values import CaseError, read_dtype, read_map

_EQUAL = ("ok", "status", "rule")
_BY_NAME = ("shapes", "dtypes", "ranges", "values", "tiling")


def read_expect(expect: Any) -> Mapping[str, Any]:
    """With dtypes in their one spelling. Raises CaseError."""
    expect = read_map(expect, "expect", (*_EQUAL, *_BY_NAME, "message_has", "variant", "launches"))
    if stray := [key for key in (*_BY_NAME, "launches") if not isinstance(expect.get(key, {}), dict)]:
        raise CaseError(f"expect does not have the form of a result: {stray[0]} must be an object")
    for op, limits in expect.get("launches", {}).items():
        read_map(limits, f"launches.{op}", ("min_count", "max_count", "max_list"))
    dtypes = {name: _spelled(each, f"dtypes.{name}") for name, each in expect.get("dtypes", {}).items()}
    return {**expect, "dtypes": dtypes}


def _spelled(dtypes: Any, what: str) -> str | list[str]:
    return [read_dtype(each, what) for each in dtypes] if isinstance(dtypes, list) else read_dtype(dtypes, what)


def mismatches(expect: Any, result: Mapping[str, Any]) -> list[str]:
    """Raises CaseError if `expect` is malformed."""
    expect = read_expect(expect)
    for key in _EQUAL:
        if key in expect and result.get(key) != expect[key]:
            return [
                f"{key} is {result.get(key)}, not {expect[key]}"
                + (f": {result['message']}" if "message" in result else "")
            ]
    try:
        return list(_details(expect, result))
    except (AttributeError, KeyError, TypeError, RecursionError):
        raise CaseError("expect does not have the form of a result") from None


def _details(expect: Mapping[str, Any], result: Mapping[str, Any]) -> Iterator[str]:
    for key in _BY_NAME:
        for name, wanted in expect.get(key, {}).items():
            got = result.get(key, {}).get(name)
            agrees = is_as_sharp(got, wanted) if key == "shapes" else _includes(got, wanted)
            if not agrees:
                yield f"{key}.{name} is {str(got)[:200]}, not {str(wanted)[:200]}"
    words = expect.get("message_has", [])
    for word in [words] if isinstance(words, str) else words:
        if not re.search(
            rf"(?<![A-Za-z0-9]){re.escape(str(word))}(?![A-Za-z0-9])", result.get("message", ""), re.IGNORECASE
        ):
            yield f"the message lacks '{word}': {result.get('message', 'nothing was logged')}"
    if "variant" in expect and (got := result.get("tiling", {}).get("variant")) != expect["variant"]:
        yield f"the variant is {got}, not {expect['variant']}"
    for op, limits in expect.get("launches", {}).items():
        sizes = [max(each["inputs"], each["outputs"]) for each in result.get("launches", []) if each["op"] == op]
        if not limits.get("min_count", 0) <= len(sizes) <= limits.get("max_count", len(sizes)):
            yield f"{op} is launched {len(sizes)} times"
        if sizes and max(sizes) > limits.get("max_list", max(sizes)):
            yield f"a launch of {op} has a list of {max(sizes)} tensors"


def _includes(got: Any, wanted: Any) -> bool:
    if isinstance(got, dict) and isinstance(wanted, dict):
        return all(got.get(name) == each for name, each in wanted.items())
    return bool(got == wanted)


def is_as_sharp(got: Any, wanted: Any) -> bool:
    """Whether a shape, or a list of shapes, says all that `wanted` does. It may know a dim or a rank that is not."""
    if not isinstance(got, list | tuple):
        return False
    if list(wanted) == [-2]:
        return True
    if len(got) != len(wanted) or list(got) == [-2]:
        return False
    return all(
        is_as_sharp(g, w) if isinstance(w, list | tuple) else w in (-1, g) for g, w in zip(got, wanted, strict=True)
    )


def is_compatible(first: tuple[int, ...], second: tuple[int, ...]) -> bool:
    """Whether two shapes may be the same, once their unknown dims and ranks are known."""
    if (-2,) in (first, second):
        return True
    return len(first) == len(second) and all(a == b or -1 in (a, b) for a, b in zip(first, second, strict=True))
