"""The kinds of single value: text, names, words from a fixed set, and expressions."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from typing import Any

from opgen.cann.dtypes import DTYPES, find_dtype
from opgen.cann.formats import FORMATS, find_format
from opgen.spec import syntax
from opgen.spec.decode import Kind, Reader, Refused, each, one_or_more, options, then
from opgen.spec.limits import MAX_NAME_LENGTH
from opgen.spec.names import is_identifier
from opgen.spec.nodes import List, Map, Node, Scalar, shown
from opgen.spec.source import Joined, Source


def scalar(node: Node, reader: Reader, what: str) -> Scalar:
    if isinstance(node, Scalar) and node.value is not None:
        return node
    raise reader.expected(what, node, syntax.QUOTE_HINT if isinstance(node, Map) and what == "text" else "")


def _stripped(node: Scalar) -> Source:
    text = node.text.strip()
    if node.origin is None and text != node.text:
        start = node.text.index(text)
        return Source(text, node.source.locate(start, start + len(text)))
    return Source(text, node.span, node.origin)


def _read_bool(node: Node, reader: Reader) -> bool:
    if isinstance(node, Scalar) and isinstance(value := node.value, bool):
        return value
    raise reader.expected("true or false", node)


def _read_name(node: Node, reader: Reader) -> Source:
    name = scalar(node, reader, "a name")
    if not is_identifier(name.text):
        hint = "use ASCII letters, digits and '_', and no digit first"
        raise reader.refuse(name, "bad-name", f"{shown(name.text)} is not a valid name", hint)
    if len(name.text) > MAX_NAME_LENGTH:
        raise reader.refuse(name, "limit", f"this name is longer than {MAX_NAME_LENGTH} characters")
    return name.source


def matching(what: str, pattern: str, hint: str) -> Kind:
    def read(node: Node, reader: Reader) -> Source:
        text = scalar(node, reader, f"a {what}")
        if not re.fullmatch(pattern, text.text, re.ASCII):
            raise reader.refuse(text, "bad-name", f"{shown(text.text)} is not a valid {what}", hint)
        return text.source

    return Kind(read, {"type": "string", "pattern": f"^({pattern})$"})


def word(what: str, known: Collection[str], find: Callable[[str], str | None] | None = None) -> Kind:
    """One of the `known` words. `find` gives the word for another spelling of it."""

    def read(node: Node, reader: Reader) -> str:
        text = scalar(node, reader, f"one {what}").text
        found = text if text in known else find(text) if find else None
        if found is None:
            id = f"unknown-{what}" if find else "unknown-value"
            hint = f"write a list in brackets: [{text}]" if "," in text else options(text, known)
            raise reader.refuse(node, id, f"{shown(text)} is not a known {what}", hint)
        return found

    return Kind(read, {"type": "string", "examples": list(known)} if find else {"enum": list(known)})


def words(what: str, known: Collection[str], *, empty: bool = False) -> Kind:
    """Some of the `known` words. Their written order means nothing."""
    chosen = one_or_more(f"{what}s", word(what, known), empty=empty)
    return then(chosen, lambda found, reader: tuple(name for name in known if name in found))


def _read_expression(node: Node, reader: Reader) -> Source:
    if isinstance(node, List):
        items: list[Source] = each(node.items, lambda item: _read_expression(item, reader))
        placed, offset = [], 1
        for item in items:
            placed.append((offset, item))
            offset += len(item.text) + 2
        return Source(f"[{', '.join(item.text for item in items)}]", node.span, Joined(tuple(placed)))
    if not isinstance(node, Scalar) or (value := node.value) is None:
        raise reader.expected("an expression", node)
    if isinstance(value, int):
        return Source(str(value), node.span)
    source = _stripped(node)
    if not source.text:
        raise reader.refuse(node.span, "empty", "the expression is empty")
    if cause := syntax.lookalike(source):
        reader.add(cause)
        raise Refused
    return source


def expression_of(what: str, *types: type, hint: str = "") -> Kind:
    """An expression written as text, or as a YAML value of one of `types`."""

    def read(node: Node, reader: Reader) -> Source:
        if not isinstance(node, Scalar) or type(node.value) not in (str, *types):
            raise reader.expected(what, node, hint)
        return _read_expression(node, reader)

    names = {int: "integer", float: "number", bool: "boolean"}
    return Kind(read, {"type": ["string", *(names[kind] for kind in types)]})


def choices(what: str, known: Collection[str]) -> Kind:
    """One choice or a list. Each stays text: a spelling, an operand or an expression."""
    choice = expression_of(f"a {what}, an operand or an expression")
    listed = one_or_more(f"{what}s", Kind(choice.read, {**choice.schema, "examples": list(known)}))

    def read(node: Node, reader: Reader) -> Any:
        for item in node.items[:-1] if isinstance(node, List) else ():
            if isinstance(item, Scalar) and item.is_cut_call():
                reader.add(syntax.unquoted_call(item.span, "[...]"))
                raise Refused
        return listed.read(node, reader)

    return Kind(read, {"title": f"{what}s", **listed.schema})


def plain_data(node: Node) -> Any:
    """A node as JSON values."""
    if isinstance(node, Scalar):
        return node.value
    if isinstance(node, List):
        return [plain_data(item) for item in node.items]
    if isinstance(node, Map):
        return {name: plain_data(value) for name, (_, value) in node.pairs.items()}
    raise Refused


def any_case(pattern: str) -> str:
    """A lower-case pattern made to match any letter case: JSON Schema's patterns take no flags."""

    def both(match: re.Match[str]) -> str:
        letters = match[0].strip("[]")
        return match[0] if match[0][0] == "\\" else f"[{letters}{letters.upper()}]"

    return re.sub(r"\\.|\[[a-z]+\]|[a-z]", both, pattern)


BOOL = Kind(_read_bool, {"type": "boolean"})
MESSAGE = Kind(lambda node, reader: _stripped(scalar(node, reader, "text")), {"type": "string"})
TEXT = then(MESSAGE, lambda source, reader: source.text)
NAME = Kind(_read_name, {"title": "name", "type": "string", "pattern": "^[A-Za-z_][A-Za-z0-9_]*$"})
NAMES = one_or_more("names", NAME)
EXPRESSION = Kind(_read_expression, {"type": ["string", "number", "boolean", "array"]})
CONDITION = expression_of("a condition", bool)
COUNT = expression_of("a whole number or an expression", int, hint="for a range, write {min: 1, max: 8}")
DTYPE = word("dtype", DTYPES, find_dtype)
FORMAT = word("format", FORMATS, find_format)
