"""The C types that an aclnn parameter may be declared with."""

from __future__ import annotations

from opgen.spec.decode import Reader
from opgen.spec.model import Attr, Tensor
from opgen.spec.nodes import shown
from opgen.spec.source import Source

_INTEGERS = ("int64_t", "int32_t", "int16_t", "int8_t", "int", "uint64_t", "uint32_t", "uint16_t", "uint8_t", "size_t")
WIDER_THAN_INT64 = ("uint64_t", "size_t")
_SINGLE = {
    "int": _INTEGERS,
    "uint": tuple(name for name in _INTEGERS if not name.startswith("int")),
    "float": ("double", "float"),
    "bool": ("bool",),
    "string": ("char*",),
    "dtype": ("aclDataType",),
    "scalar": ("aclScalar*",),
}
_ARRAYS = {"int": "aclIntArray*", "float": "aclFloatArray*", "bool": "aclBoolArray*"}


def check_c_type(written: Source, param: Tensor | Attr, is_list: bool, reader: Reader) -> Source | None:
    """The type spelled as in `const aclTensor*`, or None after reporting that the param cannot have it."""
    allowed: tuple[str, ...]
    if isinstance(param, Tensor):
        allowed = ("aclTensorList*" if is_list else "aclTensor*",)
    else:
        allowed = (_ARRAYS[param.type],) if is_list else _SINGLE[param.type]
    # A const after the star qualifies the callee's copy of the pointer, and is no part of the function's type.
    pointee, star, rest = written.text.partition("*")
    words = pointee.split()
    base = " ".join(word for word in words if word != "const") + star
    if base not in allowed or rest.strip() not in ("", "const"):
        message = f"{shown(param.name)} cannot have the C type {shown(written.text)}"
        reader.report(written.span, "bad-ctype", message, f"use {', '.join(allowed)}, with or without const")
        return None
    return Source(f"const {base}" if "const" in words else base, written.span)
