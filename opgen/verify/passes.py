"""Remembers the operators that passed, by everything that the result depends on."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from opgen.harness.build import toolchain_digest
from opgen.ir.operator import Operator
from opgen.output.cache import generator_digest
from opgen.output.digest import digest
from opgen.resources import cache_dir
from opgen.settings import Settings
from opgen.verify.report import Report


class Passes:
    def __init__(self, settings: Settings, options: object, launched: Callable[[str], Operator]) -> None:
        self._salt = (generator_digest(settings, settings.templates), toolchain_digest(), options)
        self._launched = launched

    def recall(self, operator: Operator) -> Report | None:
        with suppress(OSError, ValueError):  # a file that was cut short is no JSON
            report: Report = json.loads(self._path(operator).read_bytes())
            return report
        return None

    def record(self, operator: Operator, report: Report) -> None:
        path = self._path(operator)
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(report))

    def _path(self, operator: Operator) -> Path:
        """Keyed by what was lowered and not by the files, which may have been saved again since."""
        callees = [self._launched(name) for entry in operator.entries for name in entry.launches]
        return cache_dir() / "verify" / digest(ascii((self._salt, operator, callees)).encode())
