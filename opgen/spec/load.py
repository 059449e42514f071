"""A spec file's bytes as a `Spec`."""

from __future__ import annotations

from opgen.diagnostics import Diagnostic, SpecError
from opgen.spec.decode import Kind, Reader
from opgen.spec.fields import SPEC
from opgen.spec.model import Interface, Spec
from opgen.spec.nodes import Map, Node, is_null

_MODEL_NAMES = {"let": "lets", "dtypes": "rows", "aclnn": "entries"}


def load_spec(path: str, data: bytes) -> Spec:
    """Raises SpecError with every fault of the file. `path` is only for positions."""
    spec, diagnostics = load_partial(path, data)
    if diagnostics or spec is None:
        raise SpecError(diagnostics)
    return spec


def load_partial(path: str, data: bytes) -> tuple[Spec | None, list[Diagnostic]]:
    """Every fault, and the spec less its bad parts if what is left can be checked without false errors."""
    reader = Reader()
    spec = reader.read_file(path, data, Kind(_read_spec, SPEC.schema))
    return spec, sorted(reader.diagnostics)


def _read_spec(node: Node, reader: Reader) -> Spec:
    if is_null(node):
        raise reader.refuse(node, "empty", "the file holds no spec", "'opgen new NAME' writes a starter")
    if isinstance(node, Map) and "schema_version" in node.pairs:
        key = node.pairs["schema_version"][0]
        raise reader.refuse(key, "unknown-key", "this looks like a CANNBot spec", "convert it with 'opgen import'")
    values = {_MODEL_NAMES.get(name, name): value for name, value in SPEC.read(node, reader).items()}
    interface = Interface(**{name: values.pop(name) for name in Interface.__slots__ if name in values})
    if not (interface.inputs or interface.outputs or values.get("entries") or reader.diagnostics):
        message = "the operator has no inputs and no outputs"
        raise reader.refuse(values["op"].span, "missing-key", message, "add 'inputs' and 'outputs'")
    return Spec(node.span.path, interface=interface, **values)
