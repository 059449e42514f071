"""Puts a spec, given as text, through the engines."""

from functools import cached_property
from pathlib import Path

from opgen.cases.read import read_call
from opgen.cases.write import result_of
from opgen.diagnostics import SpecError
from opgen.harness.engine import CompiledEngine
from opgen.lower.library import Library
from opgen.reference.engine import ReferenceEngine

_COMPARED = ("ok", "rule", "message", "shapes", "dtypes", "ranges", "status", "launches", "tiling", "error")


class TextLibrary(Library):
    def __init__(self, *texts):
        self._texts = {Path(f"spec{number or ''}.yaml"): text for number, text in enumerate(texts)}
        super().__init__(list(self._texts))

    def read(self, path):
        text = self._texts[path]
        return text.encode() if isinstance(text, str) else text

    def candidates(self):
        return iter(self.paths)


class Probe:
    """Cases are those of `opgen run`, and go to the first spec's operator unless they name a target."""

    def __init__(self, *texts, sanitize=True):
        self.library = TextLibrary(*texts)
        self.operators = self.library.operators()
        self.operator = self.operators[0]
        self.reference = ReferenceEngine(self.operators, self.library.launched)
        self._sanitize = sanitize

    @cached_property
    def compiled(self):
        """With sanitizers, warnings are errors too."""
        return CompiledEngine(self.operators, self.library.launched, sanitize=self._sanitize)

    def call(self, case):
        return read_call(case if "api" in case else {"op": self.operator.name, **case}, self.reference)

    def evaluate(self, **case):
        return result_of(self.reference.run_one(self.call(case)))

    def both(self, cases):
        """The compiled code's results, which must be the evaluator's."""
        calls = [self.call(case) for case in cases]
        results = [result_of(outcome) for outcome in self.compiled.run(calls)]
        for case, call, result in zip(cases, calls, results, strict=True):
            expected = result_of(self.reference.run_one(call))
            assert "error" not in result, (case, result)
            assert compared(result) == compared(expected), case
        return results


def compared(result):
    return {key: result.get(key) for key in _COMPARED}


def tensor(*shape, dtype="float32", **facts):
    return {"shape": list(shape), "dtype": dtype, **facts}


def errors_of(*texts):
    """Each as `line:column+length id: message | hint`."""
    try:
        TextLibrary(*texts).operators()
    except SpecError as error:
        return [
            f"{span.line}:{span.column}+{span.length} {id}: {message}" + (f" | {hint}" if hint else "")
            for span, id, message, hint in error.diagnostics
        ]
    return []
