"""Bytes to nodes, from the events of PyYAML's C parser: its own composer recurses without limit."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import islice
from typing import Any

import yaml
from yaml._yaml import CParser

from opgen.diagnostics import Diagnostic, Span, SpecError, did_you_mean, fault
from opgen.spec import syntax
from opgen.spec.limits import CHARACTERS_PER_VALUE, MAX_DEPTH, MAX_FILE_BYTES, MAX_VALUES
from opgen.spec.nodes import Broken, List, Map, Node, Scalar, is_null, shown
from opgen.spec.source import Written, file_text

# YAML has no bare `?` value, so the one in `shape: ?` is read under the cover of a private-use character.
_BARE_QUESTION = r"(\bshape: +)\?(?=\s|[,}]|$)"
_COVER = "\U0010fffd"
_ANCHORS_TO_SUGGEST = 50


def compose(path: str, data: bytes, report: Callable[[Diagnostic], None]) -> Node:
    """The file's one document. Faults that leave the rest readable go to `report`; others raise SpecError."""
    if len(data) > MAX_FILE_BYTES:
        raise fault(Span(path, 1, 1), "limit", f"the file is larger than {MAX_FILE_BYTES:,} bytes")
    try:
        try:
            return _Composer(path, data, report).document()
        except yaml.MarkedYAMLError:
            covered, count = re.subn(_BARE_QUESTION, rf"\1{_COVER}", file_text(data))
            if not count or "\ufffd" in covered:
                raise
            data = covered.encode()
            return _Composer(path, data, report, covered=True).document()
    except yaml.reader.ReaderError as error:
        raise SpecError([syntax.explain_bytes(path, data, error.position, error.reason)]) from None
    except yaml.MarkedYAMLError as error:
        marks: tuple[Any, Any] = (error.problem_mark, error.context_mark or error.problem_mark)
        at, began = (Span(path, mark.line + 1, mark.column + 1) for mark in marks)
        raise SpecError([syntax.explain_syntax(data, error.problem or "", at, error.context or "", began)]) from None


class _Composer:
    def __init__(self, path: str, data: bytes, report: Callable[[Diagnostic], None], covered: bool = False) -> None:
        self.path = path
        self.data = data
        self.report = report
        self.covered = covered
        self.next: Callable[[], Any] = CParser(data).get_event
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # each with its count of values and its height
        self.values = 0
        self.deepest = 0

    def document(self) -> Node:
        self.next()
        root: Node = Scalar("", Span(self.path, 1, 1))
        while isinstance(start := self.next(), yaml.DocumentStartEvent):
            node = self.node(self.next(), 0, False)
            self.next()
            if is_null(node):
                continue
            if not is_null(root):
                hint = "put each operator in a file of its own"
                raise fault(self.span(start), "several-documents", "a second YAML document starts here", hint)
            root = node
        return root

    def span(self, event: Any, last: Any = None) -> Span:
        start, end = event.start_mark, (last or event).end_mark
        length = end.column - start.column if end.line == start.line else 1
        return Span(self.path, start.line + 1, start.column + 1, length or 1)

    def node(self, event: Any, depth: int, in_flow_list: bool) -> Node:
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self.alias(event, depth, in_flow_list)
        values, deepest = self.values, self.deepest
        self.deepest = depth
        node: Node
        if kind is yaml.ScalarEvent:
            node = self.scalar(event)
        else:
            self.count(event, 1, depth + 1)
            node = self.list(event, depth + 1) if kind is yaml.SequenceStartEvent else self.map(event, depth + 1)
        if event.tag:
            hint = "remove it; in an expression, write 'not' for '!'"
            node = self.broken(Diagnostic(self.span(event), "syntax", "YAML tags ('!') are not supported", hint))
        if event.anchor:
            self.anchors[event.anchor] = (node, self.values - values, self.deepest - depth)
        if deepest > self.deepest:
            self.deepest = deepest
        return node

    def count(self, event: Any, values: int, depth: int) -> None:
        self.values += values
        if self.values > MAX_VALUES:
            message = f"the file holds more than {MAX_VALUES:,} values, with its aliases expanded"
            raise fault(self.span(event), "limit", message)
        if depth > self.deepest:
            self.deepest = depth
            if depth > MAX_DEPTH:
                raise SpecError([syntax.too_deep(self.span(event))])

    def broken(self, diagnostic: Diagnostic) -> Broken:
        self.report(diagnostic)
        return Broken(diagnostic.span)

    def scalar(self, event: Any) -> Scalar | Broken:
        text, style, start, end = event.value, event.style, event.start_mark, event.end_mark
        self.count(event, 1 + len(text) // CHARACTERS_PER_VALUE, 0)
        if self.covered:
            text = text.replace(_COVER, "?")
        quotes = 1 if style else 0
        if start.line == end.line and end.column - start.column == len(text) + 2 * quotes and style not in ("|", ">"):
            return Scalar(text, Span(self.path, start.line + 1, start.column + quotes + 1, len(text) or 1), not style)
        origin = Written(self.data, start.line, start.column, end.line, end.column, style or "")
        scalar = Scalar(text, self.span(event), not style, origin)
        if (nul := text.find("\0")) >= 0:
            span = scalar.source.locate(nul, nul + 1)
            return self.broken(Diagnostic(span, "bad-text", "text cannot hold a NUL character", "remove it"))
        return scalar

    def alias(self, event: Any, depth: int, in_flow_list: bool) -> Node:
        if event.anchor in self.anchors:
            node, values, height = self.anchors[event.anchor]
            self.count(event, values, depth + height)
            return node
        span = self.span(event)
        if in_flow_list:
            self.report(syntax.unquoted_star(span))
            return Scalar(f"*{event.anchor}", span)
        hint = (
            did_you_mean(event.anchor, islice(self.anchors, _ANCHORS_TO_SUGGEST))
            or "an anchor must end before its first alias"
        )
        return self.broken(Diagnostic(span, "unknown-anchor", f"no anchor is named {shown(event.anchor)}", hint))

    def list(self, start: Any, depth: int) -> List:
        items = []
        while type(event := self.next()) is not yaml.SequenceEndEvent:
            items.append(self.node(event, depth, start.flow_style))
        return List(items, self.span(start, event))

    def map(self, start: Any, depth: int) -> Map | Broken:
        pairs: dict[str, tuple[Scalar, Node]] = {}
        written: dict[str, Span] = {}
        previous: Scalar | None = None
        in_cut_call = False
        whole = True
        while type(event := self.next()) is not yaml.MappingEndEvent:
            key = self.node(event, depth, False)
            value = self.node(self.next(), depth, False)
            if start.flow_style and previous and isinstance(value, Scalar) and value.plain and not value.text:
                cut = pairs[previous.text][1]
                if isinstance(cut, Scalar) and cut.is_cut_call():
                    pairs[previous.text] = (previous, self.broken(syntax.unquoted_call(cut.span, "{...}")))
                    in_cut_call = True
                if in_cut_call:
                    continue
            previous, in_cut_call = None, False
            if not isinstance(key, Scalar):
                if not isinstance(key, Broken):
                    self.report(Diagnostic(key.span, "wrong-type", "a key must be a name", syntax.QUOTE_HINT))
                whole = False
            elif key.text in written:
                hint = f"the first is on line {written[key.text].line}"
                self.report(Diagnostic(key.span, "repeated-key", f"the key {shown(key.text)} is repeated", hint))
            elif key.plain and key.text == "<<":
                written[key.text] = key.span
                whole &= self.merge(pairs, value)
            else:
                written[key.text] = key.span
                if isinstance(value, Scalar) and value.plain and not value.text:
                    value = Scalar("", key.span)  # nothing has no place of its own
                pairs[key.text] = (key, value)
                previous = key
        span = self.span(start, event)
        return Map(pairs, span) if whole else Broken(span)

    def merge(self, pairs: dict[str, tuple[Scalar, Node]], value: Node) -> bool:
        for source in value.items if isinstance(value, List) else [value]:
            if not isinstance(source, Map):
                if not isinstance(source, Broken):
                    self.report(Diagnostic(source.span, "wrong-type", "'<<' merges a map or a list of maps"))
                return False
            for name, pair in source.pairs.items():
                pairs.setdefault(name, pair)
        return True
