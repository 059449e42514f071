"""Jinja as opgen sets it up."""

from __future__ import annotations

import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket

from opgen import resources
from opgen.codegen import cpp

_SYNTAX: dict[str, Any] = {"trim_blocks": True, "lstrip_blocks": True, "keep_trailing_newline": True}


def make_environment(overrides: Path | None) -> jinja2.Environment:
    folders = [each for each in (overrides, resources.TEMPLATES) if each]
    # Jinja itself notices only a change of a template's text, or of Python.
    setup = f"{jinja2.__version__}-{zlib.crc32(repr(_SYNTAX).encode()):08x}"
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders, encoding="utf-8-sig"),
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(str(resources.cache_dir() / "templates" / setup)),
        **_SYNTAX,
    )
    environment.filters["comment"] = cpp.comment
    return environment


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Compiling them is a quarter of a small render. The cache may be missing, damaged or read-only."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            os.makedirs(self.directory, exist_ok=True)
            super().dump_bytecode(bucket)
