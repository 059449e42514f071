"""Reading nodes by a table. A `Kind` pairs the code that reads a value with the JSON Schema that describes it."""

from __future__ import annotations

import keyword
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from opgen.cann.chips import CHIPS
from opgen.diagnostics import Diagnostic, Span, SpecError, did_you_mean, fault
from opgen.spec import syntax
from opgen.spec.compose import compose
from opgen.spec.limits import MAX_ERRORS, MAX_ITEMS
from opgen.spec.model import Attr, Tensor
from opgen.spec.names import is_identifier
from opgen.spec.nodes import Broken, List, Map, Node, Scalar, describe, is_null, shown

T = TypeVar("T")
Schema = dict[str, Any]
INPUT, ATTR, OUTPUT = OPERAND_ROLES = ("an input", "an attr", "an output")


class Refused(Exception):
    """A value cannot be used. The reason has been reported, so whoever can do without the value goes on."""


class Reader:
    """The faults of one file so far, and the facts that later keys depend on."""

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.faults = 0  # repeats included
        self.listed: tuple[str, ...] = tuple(CHIPS)  # the chips that a per-chip map may mention
        self.socs: tuple[str, ...] = ()  # the chips that it is expanded to
        self.names: dict[str, tuple[str, Span]] = {}  # what each name in scope is, and where
        self.roles: dict[str, str] = {}  # of the operator's operands, good or bad; an in-place name is an input's
        self.operands: dict[str, Tensor | Attr] = {}  # the good ones

    def read_file(self, path: str, data: bytes, kind: Kind) -> Any:
        """The value of a whole file, or None if too much of it is wrong."""
        try:
            return kind.read(compose(path, data, self.add), self)
        except SpecError as error:
            self.diagnostics += error.diagnostics
        except Refused:
            pass
        return None

    def add(self, diagnostic: Diagnostic) -> None:
        self.faults += 1
        if self.faults > MAX_ERRORS:
            raise fault(diagnostic.span, "limit", f"stopped reading after {MAX_ERRORS} errors")
        if diagnostic not in self.diagnostics:  # an alias repeats its anchor's faults
            self.diagnostics.append(diagnostic)

    def report(self, at: Node | Span, id: str, message: str, hint: str = "") -> None:
        if not isinstance(at, Broken):
            cause = syntax.lookalike(at.source) if isinstance(at, Scalar) else None
            self.add(cause or Diagnostic(at if isinstance(at, Span) else at.span, id, message, hint))

    def refuse(self, at: Node | Span, id: str, message: str, hint: str = "") -> Refused:
        self.report(at, id, message, hint)
        return Refused()

    def expected(self, what: str, node: Node, hint: str = "") -> Refused:
        if isinstance(node, Scalar) and ":" in node.text and not hint:
            hint = syntax.COLON_HINT
        return self.refuse(node, "wrong-type", f"expected {what}, found {describe(node)}", hint)

    def declare(self, key: Scalar, role: str) -> None:
        """Claim a name in the current scope. Only an output may share one, with the input that it updates."""
        name = f"{key.text}_" if keyword.iskeyword(key.text) else key.text
        first = self.names.setdefault(name, (role, key.span))
        if first != (role, key.span) and (first[0], role) != ("an input", "an output"):
            message = f"{shown(key.text)} is already the name of {first[0]}, on line {first[1].line}"
            raise self.refuse(key, "repeated-name", message, "rename one of them")


class Kind(NamedTuple):
    read: Callable[[Node, Reader], Any]
    schema: Schema  # one with a title is shared: it appears once, under $defs


class Field(NamedTuple):
    kind: Kind
    doc: str
    required: bool = False
    vital: bool = False  # without it, the rest of the spec would be misjudged


class Values(dict[str, Any]):
    """The good keys of a record, decoded."""

    def __init__(self, pairs: dict[str, tuple[Scalar, Node]], span: Span) -> None:
        self.pairs = pairs
        self.span = span

    def key(self, name: str) -> Scalar:
        return self.pairs[name][0]

    def node(self, name: str) -> Node:
        return self.pairs[name][1]


def each(items: Iterable[T], read: Callable[[T], Any], droppable: bool = False) -> list[Any]:
    """Read every item, even after a bad one, so that all faults are reported."""
    values = []
    whole = True
    for item in items:
        try:
            values.append(read(item))
        except Refused:
            whole = False
    if not (whole or droppable):
        raise Refused
    return values


def options(word: str, known: Iterable[str]) -> str:
    """A hint: the nearest known word, or else all of them."""
    known = list(known)
    return did_you_mean(word, known) or (f"choose from {', '.join(known)}" if known else "")


def pairs_of(node: Node, reader: Reader, what: str = "a map") -> dict[str, tuple[Scalar, Node]]:
    if isinstance(node, Map):
        return node.pairs
    if is_null(node):
        return {}
    raise reader.expected(what, node)


def then(kind: Kind, build: Callable[[Any, Reader], Any]) -> Kind:
    return Kind(lambda node, reader: build(kind.read(node, reader), reader), kind.schema)


def titled(title: str, kind: Kind) -> Kind:
    return Kind(kind.read, {"title": title, **kind.schema})


def deferred(schema: Schema) -> Kind:
    """A value left as a node, because what it must be depends on other keys."""
    return Kind(lambda node, reader: node, schema)


def either(test: Callable[[Node], bool], yes: Kind, no: Kind) -> Kind:
    return Kind(lambda node, reader: (yes if test(node) else no).read(node, reader), {"anyOf": [yes.schema, no.schema]})


def _report_unknown(key: Scalar, value: Node, what: str, known: Collection[str], reader: Reader) -> str | None:
    """Returns the key that was probably meant."""
    hint = options(key.text, known)
    meant = next((name for name in known if f"'{name}'" in hint), None)
    if is_null(value) and ":" in key.text:
        hint = syntax.COLON_HINT
    elif is_null(value) and not meant:
        hint = f"if this continues the value before it, {syntax.QUOTE_HINT}"
    reader.report(key, "unknown-key", f"{shown(key.text)} is not a key of {what}", hint)
    return meant


def record(what: str, table: Mapping[str, Field], misplaced: Mapping[str, str] | None = None) -> Kind:
    """A map with fixed keys, read in the table's order into `Values`. `misplaced` has hints for keys of its kin."""

    def read(node: Node, reader: Reader) -> Values:
        pairs = pairs_of(node, reader, f"the keys of {what}")
        strangers = [pair for name, pair in pairs.items() if name not in table]
        guessed = {}
        whole = legible = True
        for key, value in strangers:
            if misplaced and key.text in misplaced:
                reader.report(key, "misplaced-key", f"{shown(key.text)} does not apply to {what}", misplaced[key.text])
            elif not is_identifier(key.text):
                _report_unknown(key, value, what, table, reader)
                whole = legible = False  # it may have swallowed any key
            elif (meant := _report_unknown(key, value, what, table, reader)) and meant not in pairs:
                guessed[meant] = (key, value)  # reading it as the key meant spares the errors of that key's absence
            elif isinstance(value, Map):
                whole = False  # it may declare names
        if guessed:
            pairs = {**pairs, **guessed}
        values = Values(pairs, node.span)
        for name, field in table.items():
            if name in pairs:
                known = len(reader.diagnostics)
                try:
                    values[name] = field.kind.read(pairs[name][1], reader)
                except Refused:
                    whole &= not (field.vital or field.required)
                    if name in guessed:
                        del reader.diagnostics[known:]
            elif field.required:
                whole = False
                if legible:
                    hint = field.doc[0].lower() + field.doc[1:].removesuffix(".")
                    reader.report(node.span, "missing-key", f"{what} needs the key '{name}'", hint)
        if not whole:
            raise Refused
        return values

    required = [name for name, field in table.items() if field.required]
    schema = {
        "type": "object" if required else ["object", "null"],
        "properties": {name: {"description": field.doc, "allOf": [field.kind.schema]} for name, field in table.items()},
        "additionalProperties": False,
    }
    return Kind(read, {**schema, "required": required} if required else schema)


def _within(limit: int, count: int, what: str, node: Node, reader: Reader) -> None:
    if count > limit:
        raise reader.refuse(node.span, "limit", f"{count:,} {what} are more than the limit of {limit:,}")


def list_of(what: str, item: Kind, *, empty: bool = False, droppable: bool = False, limit: int = MAX_ITEMS) -> Kind:
    def read(node: Node, reader: Reader) -> tuple[Any, ...]:
        if empty and is_null(node):
            return ()
        if not isinstance(node, List):
            raise reader.expected(f"a list of {what}", node, "write [a, b], or start each item with '- '")
        if not (node.items or empty):
            raise reader.refuse(node, "empty", f"the list of {what} is empty", "give at least one")
        _within(limit, len(node.items), what, node, reader)
        return tuple(each(node.items, lambda child: item.read(child, reader), droppable))

    shape = {"type": ["array", "null"]} if empty else {"type": "array", "minItems": 1}
    return Kind(read, {**shape, "items": item.schema, "maxItems": limit})


def one_or_more(what: str, item: Kind, *, empty: bool = False) -> Kind:
    single = then(item, lambda value, reader: (value,))
    return either(lambda node: isinstance(node, List), list_of(what, item, empty=empty), single)


def named(
    what: str,
    name: Kind,
    item: Kind,
    build: Callable[[Scalar, Any, Reader], Any],
    *,
    role: str = "",
    droppable: bool = False,
    limit: int = MAX_ITEMS,
) -> Kind:
    """A map from names of the user's choosing, in written order. With a `role`, they are declared in the scope."""

    def read_pair(key: Scalar, node: Node, reader: Reader) -> Any:
        good = True
        if role in OPERAND_ROLES:
            reader.roles.setdefault(key.text, role)
        try:
            name.read(key, reader)
            if role:
                reader.declare(key, role)
        except Refused:
            good = False
        if not good and is_null(node):
            raise Refused
        value = build(key, item.read(node, reader), reader)
        if not good:
            raise Refused
        return value

    def read(node: Node, reader: Reader) -> tuple[Any, ...]:
        pairs = pairs_of(node, reader, f"a map of {what} by name")
        _within(limit, len(pairs), what, node, reader)
        return tuple(each(pairs.values(), lambda pair: read_pair(*pair, reader), droppable))

    schema = {"propertyNames": name.schema, "additionalProperties": item.schema, "maxProperties": limit}
    return Kind(read, {"type": ["object", "null"], **schema})
