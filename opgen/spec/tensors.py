"""The keys of a tensor."""

from __future__ import annotations

from dataclasses import replace

from opgen.cann.dtypes import DTYPES
from opgen.cann.formats import PLAIN
from opgen.spec.bounds import LIMITS, LIST
from opgen.spec.decode import INPUT, OUTPUT, Field, Kind, Reader, Values, named, record
from opgen.spec.limits import MAX_OPERANDS
from opgen.spec.model import Tensor
from opgen.spec.nodes import Scalar
from opgen.spec.per_chip import per_chip
from opgen.spec.scalars import BOOL, CONDITION, EXPRESSION, NAME, TEXT, choices, words

DOC = Field(TEXT, "A sentence for the docs.")
DTYPE_CHOICES = per_chip(choices("dtype", DTYPES))
TENSOR_FIELDS = {
    "dtype": Field(
        DTYPE_CHOICES, "One choice or a list. A choice is a dtype, an earlier operand or an expression.", vital=True
    ),
    "format": Field(
        per_chip(choices("format", (*PLAIN, "FRACTAL_NZ", "NC1HWC0", "any"))),
        "Storage formats, or an earlier operand. The default, ND, admits every plain format; 'any' admits all.",
    ),
    "rank": Field(LIMITS, "The number of dims: a number, or {min, max}."),
    "numel": Field(LIMITS, "The number of elements: a number, or {min, max}."),
    "shape": Field(EXPRESSION, "On an input, a pattern to match. On an output, the result.", vital=True),
    "list": Field(LIST, "true, {min, max} or {size}. The other keys then apply to each member.", vital=True),
    "optional": Field(BOOL, "Whether it may be absent.", vital=True),
    "when": Field(CONDITION, "The condition under which this output exists.", vital=True),
    "flags": Field(
        words("flag", ("strided", "value", "constant", "scalar", "scalar_list"), empty=True),
        "strided: the kernel takes views. value: hand-written host code reads it. constant: likewise, and a graph must "
        "give it as a constant. scalar, scalar_list: as in OpDef.",
    ),
    "doc": DOC,
}
ONLY_OUTPUTS = "only an output has 'when'; an input that may be absent is 'optional: true'"


def build_tensor(key: Scalar, values: Values, reader: Reader, is_output: bool) -> Tensor:
    tensor = Tensor(key.text, key.span, **values)
    if tensor.optional and tensor.list:
        message = "a tensor list cannot also be optional"
        raise reader.refuse(values.key("optional"), "misplaced-key", message, "let it be empty: list: {min: 0}")
    for flag in tensor.flags:
        if is_output and flag != "strided":
            reader.report(
                values.node("flags"), "bad-value", f"the flag '{flag}' does not apply to an output", "remove it"
            )
    if "scalar" in tensor.flags and "scalar_list" in tensor.flags:
        reader.report(values.node("flags"), "bad-value", "'scalar' and 'scalar_list' exclude each other", "keep one")
    if "constant" in tensor.flags and "value" not in tensor.flags:
        return replace(tensor, flags=(*tensor.flags, "value"))
    return tensor


def _operands(what: str, role: str, misplaced: dict[str, str]) -> Kind:
    def build(key: Scalar, values: Values, reader: Reader) -> Tensor:
        tensor = build_tensor(key, values, reader, role == OUTPUT)
        reader.operands.setdefault(key.text, tensor)  # an in-place name means the input
        return tensor

    table = {name: field for name, field in TENSOR_FIELDS.items() if name not in misplaced}
    keys = record(role, table, {**misplaced, "type": "a tensor has a 'dtype'; 'type' is for attrs"})
    return named(what, NAME, keys, build, role=role, limit=MAX_OPERANDS)


INPUTS = _operands("inputs", INPUT, {"when": ONLY_OUTPUTS})
OUTPUTS = _operands("outputs", OUTPUT, {"optional": "say when it exists: 'when: <condition>'"})
