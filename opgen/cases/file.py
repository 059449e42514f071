"""A file of cases: one JSON object a line."""

from __future__ import annotations

import json
import re
from collections import Counter
from typing import Any, BinaryIO

from opgen.cases.values import CaseError
from opgen.diagnostics import UsageError

MAX_BYTES = 256 * 1024 * 1024
_ONE_A_LINE = "write each case on one line"


def read_cases(file: BinaryIO, name: str) -> list[Any]:
    """Each line's JSON, or a CaseError in its place. `name` is only for messages."""
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise UsageError(f"{name} is larger than {MAX_BYTES:,} bytes; split it")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise UsageError(f"{name} is not UTF-8 (it may be GBK); save it as UTF-8") from None
    # Not splitlines, which also breaks at characters that JSON allows inside a string.
    lines = {number: line for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1) if line.strip()}
    if not lines:
        raise UsageError(f"{name} holds no cases")
    first = next(iter(lines.values())).strip()
    if first == "{" or first.startswith("["):
        raise UsageError(f"{name} is one JSON document; {_ONE_A_LINE}, with no [ ] around them and no commas between")
    return [_read_line(line, f"{name}:{number}") for number, line in lines.items()]


def _read_line(line: str, place: str) -> Any:
    try:
        return json.loads(line, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        return CaseError(f"{place}:{error.colno}: not a line of JSON ({error.msg}); {_ONE_A_LINE}")
    except CaseError as error:
        return CaseError(f"{place}: {error}")
    except (ValueError, RecursionError):
        return CaseError(f"{place}: a number is too long, or lists are nested too deeply")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    read = dict(pairs)
    if len(read) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise CaseError(f"the key '{key}' is repeated")
    return read
