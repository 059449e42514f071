"""The top of the field table, from which both the loader and the JSON Schema follow."""

from __future__ import annotations

from opgen.spec.attrs import ATTRS
from opgen.spec.bounds import BOUND
from opgen.spec.decode import Field, Kind, Reader, list_of, pairs_of, record, then
from opgen.spec.entries import ENTRIES, USES
from opgen.spec.kernel import CONFIG, ROWS, TILING
from opgen.spec.model import LAYERS, PARTS, Example
from opgen.spec.nodes import Map, Node
from opgen.spec.per_chip import CHIP, SPEC_CHIPS
from opgen.spec.rules import RULE_FIELDS
from opgen.spec.scalars import NAME, TEXT, plain_data, word, words
from opgen.spec.tensors import INPUTS, OUTPUTS


def _read_data(node: Node, reader: Reader) -> object:
    return plain_data(Map(pairs_of(node, reader), node.span))


def _data(doc: str) -> Field:
    return Field(Kind(_read_data, {"type": ["object", "null"]}), doc, vital=True)


_CASE = record(
    "an example",
    {
        "id": Field(TEXT, "Its name in reports."),
        "layer": Field(word("layer", LAYERS), "The layer to run.", vital=True),
        "api": Field(TEXT, "The aclnn function to call, such as aclnnAbs.", vital=True),
        "soc": Field(CHIP, "The chip; by default the spec's first.", vital=True),
        "inputs": _data("Each input by name: {shape, dtype}, a list of those, or null."),
        "attrs": _data("Attr values by name."),
        "outputs": _data("A tiling case's outputs by name."),
        "args": _data("An aclnn call's arguments by name."),
        "expect": _data("What the result must hold, such as ok, rule and shapes."),
    },
    {"op": "an example is always of its own spec's operator"},
)
_EXAMPLE = then(_CASE, lambda values, reader: Example(dict(values), values.span))

# In reading order: chips before anything given per chip, and operands before what names them.
SPEC = record(
    "a spec",
    {
        "op": Field(NAME, "The operator type, such as AddCustom.", required=True),
        "summary": Field(TEXT, "One sentence for the docs."),
        "socs": Field(SPEC_CHIPS, "The chips that have a kernel, such as [ascend910b].", required=True),
        "inputs": Field(INPUTS, "Input tensors by name. Their order is the ABI.", vital=True),
        "attrs": Field(ATTRS, "Attributes by name. Their order is the ABI.", vital=True),
        "outputs": Field(OUTPUTS, "Output tensors by name. One named like an input is updated in place.", vital=True),
        **RULE_FIELDS,
        "dtypes": Field(
            ROWS, "Explicit rows: the inputs, then the outputs not in place, each as dtype or dtype/FORMAT.", vital=True
        ),
        "max_kernel_args": Field(BOUND, "The most tensors in one launch: inputs, outputs and workspaces.", vital=True),
        "tiling": Field(TILING, "A built-in kind, or formulas. Without it only the guard function is generated."),
        "config": Field(CONFIG, "AI Core flags by setter name. A key with a dot is an ExtendCfgInfo entry."),
        "aclnn": Field(ENTRIES, "Public entry points by name, without the aclnn prefix."),
        "uses": Field(USES, "Hand-written l0 functions that the entries call.", vital=True),
        "generate": Field(
            words("part", PARTS), "The files to write; by default all that the spec describes.", vital=True
        ),
        "examples": Field(
            list_of("examples", _EXAMPLE, empty=True, droppable=True), "Cases with results, which 'opgen verify' runs."
        ),
    },
)
