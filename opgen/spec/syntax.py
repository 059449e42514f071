"""Saying what a person did wrong, where YAML says only what its scanner met."""

from __future__ import annotations

import re

from opgen.diagnostics import Diagnostic, Span
from opgen.spec.limits import MAX_DEPTH
from opgen.spec.source import Source, file_lines

QUOTE_HINT = "put the whole value in quotes"
COLON_HINT = "a key ends with ':' and a space"
_LOOKALIKES = {
    "：": ("a full-width colon", "': '"),
    "，": ("a full-width comma", "','"),
    "、": ("an ideographic comma", "','"),
    "（": ("a full-width bracket", "'('"),
    "）": ("a full-width bracket", "')'"),
    "【": ("a full-width bracket", "'['"),
    "】": ("a full-width bracket", "']'"),
    "｛": ("a full-width brace", "'{'"),
    "｝": ("a full-width brace", "'}'"),
    **dict.fromkeys("“”", ("a curly quote", "'\"'")),
    **dict.fromkeys("‘’", ("a curly quote", '"\'"')),
    "\u3000": ("a full-width space", "a space"),
    "\xa0": ("a no-break space", "a space"),
}
_QUOTED = r"""'[^']*'|"[^"]*\""""


def lookalike(source: Source) -> Diagnostic | None:
    """The first character outside quotes that only looks like ASCII punctuation."""
    if not source.text.isascii():
        for match in re.finditer(f"{_QUOTED}|[{''.join(_LOOKALIKES)}]", source.text):
            if match[0] in _LOOKALIKES:
                return _lookalike_at(source.locate(*match.span()), match[0])
    return None


def _lookalike_at(span: Span, character: str) -> Diagnostic:
    what, wanted = _LOOKALIKES[character]
    return Diagnostic(span, "full-width", f"'{character}' is {what}", f"type {wanted} instead")


def unquoted_call(span: Span, brackets: str) -> Diagnostic:
    return Diagnostic(span, "needs-quotes", f"inside {brackets} YAML cuts this value at its comma", QUOTE_HINT)


def unquoted_star(span: Span) -> Diagnostic:
    return Diagnostic(span, "needs-quotes", "YAML reads an unquoted '*' as an alias", 'quote the item: ["*batch", 1]')


def too_deep(span: Span) -> Diagnostic:
    return Diagnostic(span, "limit", f"lists and maps are nested more than {MAX_DEPTH} deep")


def explain_bytes(path: str, data: bytes, position: int, reason: str) -> Diagnostic:
    lines = file_lines(data[:position])
    column = len(lines[-1].rstrip("\ufffd")) + 1
    span = Span(path, len(lines), column)
    if "control characters" in reason:
        return Diagnostic(
            span, "bad-text", "the file holds a control character", "remove it, or save the file as UTF-8"
        )
    return Diagnostic(span, "encoding", "the file is not UTF-8 (it may be GBK)", "save it as UTF-8")


def explain_syntax(data: bytes, problem: str, at: Span, context: str, began: Span) -> Diagnostic:
    """`problem` was met `at` one place, in a `context` that `began` at another."""
    if "nesting depth" in problem:  # the scanner looks ahead, and so may reach its own limit before we reach ours
        return too_deep(at)
    lines = file_lines(data)
    at, began = (
        span if span.line <= len(lines) else Span(at.path, len(lines), len(lines[-1]) + 1) for span in (at, began)
    )
    line = lines[at.line - 1]
    here = line[at.column - 1 : at.column]
    indent = line[: len(line) - len(line.lstrip())]
    if "\t" in indent or here == "\t":
        span = at._replace(column=line.index("\t") + 1)
        return Diagnostic(span, "tab", "YAML does not allow a tab here", "indent with spaces")
    if line.startswith("```"):
        return Diagnostic(at._replace(column=1, length=3), "syntax", "this is a Markdown fence", "remove the line")
    if "an alias" in context:
        return unquoted_star(began)
    # A key without its colon is noticed only on the next line that holds something.
    earlier = (n for n in range(at.line - 1, 0, -1) if lines[n - 1].strip()[:1] not in ("", "#"))
    previous = began.line if "simple key" in context else next(earlier, at.line)
    for number in (previous, at.line):
        # In Chinese prose these marks are right, so only those beside ASCII syntax are blamed.
        beside = r"#.*|(?<=[!-~])[：，]|，(?= *\w{1,40}[:：])|[【】｛｝]|(?<![^ :,-])[\u3000\xa0]"
        for match in re.finditer(f"{_QUOTED}|{beside}", lines[number - 1], re.ASCII):
            if match[0] in _LOOKALIKES:
                return _lookalike_at(Span(at.path, number, match.start() + 1), match[0])
    if "simple key" in context:
        return Diagnostic(began, "syntax", "this line is not a 'key: value' pair", COLON_HINT)
    if "quoted scalar" in context and "escape" not in problem and "hexdecimal" not in problem:
        return Diagnostic(began, "syntax", "this quote is never closed", "add the closing quote")
    starts_line = at.column <= len(indent) + 1
    if "flow" in context and "expected ','" in problem:
        if here in "[{" and here and not starts_line:
            return Diagnostic(at, "needs-quotes", f"YAML reads this '{here}' as its own", QUOTE_HINT)
        if began.line < at.line and (starts_line or here == ":"):
            opener, closer = "{}" if "mapping" in context else "[]"
            hint = f"add the missing '{closer}' or ','"
            return Diagnostic(began, "syntax", f"this '{opener}' is not closed before line {at.line}", hint)
    if "quoted scalar" in context:
        hint = "double the backslash, or use single quotes"
    elif starts_line:
        hint = "check the indentation"
    elif "mapping values" in problem:
        hint = "check the indentation, and quote a value that holds ': '"
    else:
        hint = f"if this is an expression or a sentence, {QUOTE_HINT}"
    return Diagnostic(at, "syntax", f"invalid YAML: {problem}", hint)
