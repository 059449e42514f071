from pathlib import Path

from opgen.diagnostics import Span
from opgen.spec.clashes import clashes


def errors(first, second):
    exports = {"b.yaml": second, "a.yaml": first}
    return clashes({Path(path): [(name, Span(path, 2, 5))] * 2 for path, name in exports.items()})


def test_a_clash_names_both_files():
    error = errors("operator Abs", "operator Abs")[0]
    assert (error.id, error.span.path) == ("duplicate", "b.yaml")
    assert error.message == "operator Abs is claimed by both a.yaml:2 and b.yaml"


def test_letter_case_counts_in_operators_but_not_in_folders():
    assert errors("folder abs", "folder Abs")
    assert not errors("operator Abs", "operator ABS")
