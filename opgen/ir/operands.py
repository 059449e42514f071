"""An input, attr or output of an operator, or a parameter of an aclnn entry."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from opgen.diagnostics import Span
from opgen.expr.nodes import Ref
from opgen.expr.types import BOOL, DTYPE, FLOAT, INT, SCALAR, SHAPE, SHAPES, STRING, TENSOR, TENSORS, Type, list_of

KIND_TYPES: dict[str, Type] = {
    "tensor": TENSOR,
    "tensor_list": TENSORS,
    "int": INT,
    "uint": INT,
    "float": FLOAT,
    "bool": BOOL,
    "string": STRING,
    "dtype": DTYPE,
    "scalar": SCALAR,
    "int_list": SHAPE,
    "float_list": list_of(FLOAT),
    "bool_list": list_of(BOOL),
    "list_list_int": SHAPES,
}
# How an l0 function or an entry takes each kind, unless the spec says otherwise.
C_TYPES = {
    "tensor": "const aclTensor*",
    "tensor_list": "const aclTensorList*",
    "int": "int64_t",
    "uint": "uint64_t",
    "float": "float",
    "bool": "bool",
    "string": "const char*",
    "dtype": "op::DataType",
    "scalar": "const aclScalar*",
    "int_list": "const aclIntArray*",
    "float_list": "const aclFloatArray*",
    "bool_list": "const aclBoolArray*",
}


@dataclass(frozen=True, slots=True)
class Operand:
    name: str
    role: Literal["input", "attr", "output"]
    kind: str  # a key of KIND_TYPES
    index: int  # among those of its role: the IR index
    ref: Ref  # how expressions read it; an entry's in-place output is read as the input that it is
    span: Span = field(compare=False)
    optional: bool = False  # an input that may be absent, or an output with a `when`
    rank: int | None = None  # the only rank that the rules accept, if there is just one
    pattern: str = field(default="", compare=False)  # an input's `shape` as written, if that names dims
    default: Any = None
    length_of: str | None = None
    in_place: bool = False
    value_dependent: bool = False
    flags: tuple[str, ...] = ()
    doc: str = ""

    @property
    def is_list(self) -> bool:
        return self.kind == "tensor_list"
