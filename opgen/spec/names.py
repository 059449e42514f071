"""The names that a spec may use, and the file names that follow from them."""

from __future__ import annotations

import re


def is_identifier(name: str) -> bool:
    return name.isascii() and name.isidentifier()


def snake_case(name: str) -> str:
    """An operator's file and kernel name, as CANN derives it: `ABCDef` is `abc_def` and `Conv2D` is `conv2_d`."""
    return re.sub(r"(?<=[^A-Z_])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()
