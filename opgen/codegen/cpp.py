"""Spelling things in C++: literals, comments and identifiers. Text from a spec stays text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from opgen.cann.dtypes import DTYPES
from opgen.expr.types import BOOL, DTYPE, FLOAT, FORMAT, INT, INT_MAX, INT_MIN, STRING, Type

_KEYWORDS = """
    alignas alignof and asm auto bitand bitor bool break case catch char class compl concept const consteval constexpr
    constinit continue decltype default delete do double else enum explicit export extern false float for friend goto if
    inline int long mutable namespace new noexcept not nullptr operator or private protected public register requires
    restrict return short signed sizeof static struct switch template this throw true try typedef typeid typename typeof
    union unsigned using virtual void volatile while xor
"""
# Macros and globals of the C library and of CANN that start in lower case, and the locals of CANN's macros.
_TAKEN = """
    alloca assert errno i386 likely linux major makedev minor offsetof setjmp stderr stdin stdout unix unlikely
    aclBoolArray aclDataType aclFloatArray aclFormat aclIntArray aclOpExecutor aclScalar aclTensor aclTensorList
    aclnnStatus aclrtStream addToLaunchRet opArgCtx opDfxGuard opgenArgs why
"""
_RESERVED = frozenset((_KEYWORDS + _TAKEN).split())


def string(text: str) -> str:
    def escaped(character: str) -> str:
        if character in '"\\':
            return "\\" + character
        if character.isprintable():
            return character
        return "\\n" if character == "\n" else "".join(f"\\{byte:03o}" for byte in character.encode(errors="replace"))

    plain = text if text.isprintable() and '"' not in text and "\\" not in text else "".join(map(escaped, text))
    return '"' + plain.replace("??", "?\\?").replace("??", "?\\?") + '"'  # ?? could start a trigraph


def comment(text: str) -> str:
    """Text for one `//` line. It cannot run on into the next, and is no directive to clang-format."""
    line = " ".join((text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)).split())
    if "?" not in line and "\\" not in line and "clang" not in line:
        return line
    line = re.sub(r"\?(?=\?)", "? ", line).replace("clang-format o", "clang-format: o")
    return re.sub(r"\\(?= |$)", r"\\.", line)  # the formatter may end a line at any space


def literal(value: Any, type: Type) -> str:
    if type.item is not None:
        return "{" + ", ".join(literal(each, type.item) for each in value) + "}"
    if type == INT and 2**32 < value < INT_MAX and value.bit_count() == 1:
        return f"(INT64_C(1) << {value.bit_length() - 1})"
    if type == INT:
        return {INT_MIN: "INT64_MIN", INT_MAX: "INT64_MAX"}.get(value, str(value))
    if type == FLOAT:
        return "0.0f" if abs(value) < 1e-45 else f"{float(value)!r}f"
    if type == DTYPE:
        return f"ge::{DTYPES[value].enum}"
    if type == STRING:
        return string(value)
    if type == BOOL:
        return "true" if value else "false"
    return f"ge::FORMAT_{value}" if type == FORMAT else f"Chip::{value}"


def _words(name: str) -> list[str]:
    words = re.findall(r"[A-Za-z0-9]+", name.replace("[index]", "")) or ["unnamed"]
    return [word.lower() if word.isupper() else word for word in words]


@cache
def pascal_case(name: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in _words(name))


@cache
def camel_case(name: str) -> str:
    """Never in capitals, so never a macro of the usual kind, nor a type or function of the support headers."""
    joined = pascal_case(name)
    return ("n" if joined[0].isdigit() else "") + joined[0].lower() + joined[1:]


class Identifiers:
    """Hands out names that collide with nothing in scope."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)

    def fresh(self, name: str) -> str:
        base = camel_case(name)
        base += "Value" if base in _RESERVED else ""
        candidate, number = base, 1
        while candidate in self._taken:
            number += 1
            candidate = f"{base}{'_' * base[-1].isdigit()}{number}"
        self._taken.add(candidate)
        return candidate

    @contextmanager
    def block(self) -> Iterator[None]:
        outer = set(self._taken)
        yield
        self._taken = outer
