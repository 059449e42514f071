"""The keys of an attr, and the values that each type of attr can hold."""

from __future__ import annotations

from opgen.spec.bounds import LIST, check_order
from opgen.spec.decode import ATTR, Field, Kind, Reader, Refused, Values, deferred, list_of, named, record
from opgen.spec.limits import MAX_OPERANDS
from opgen.spec.model import Attr
from opgen.spec.nodes import Node, Scalar, is_null, shown
from opgen.spec.per_chip import per_chip
from opgen.spec.scalars import BOOL, DTYPE, NAME, expression_of, word, words
from opgen.spec.syntax import lookalike
from opgen.spec.tensors import DOC

# The magnitudes that round to infinity and to zero as float32.
_FLOAT32_OVERFLOW = 2.0**128 - 2.0**103
_FLOAT32_UNDERFLOW = 2.0**-150


def _integer(c_name: str, least: int, most: int) -> Kind:
    def read(node: Node, reader: Reader) -> int:
        value = node.value if isinstance(node, Scalar) else None
        if type(value) is not int:
            raise reader.expected("a whole number", node, _unquote_hint(node))
        if not least <= value <= most:
            raise reader.refuse(node, "out-of-range", f"{value} does not fit in {c_name}")
        return value

    return Kind(read, {"type": "integer"})


def _read_float(node: Node, reader: Reader) -> float:
    value = node.value if isinstance(node, Scalar) else None
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise reader.expected("a finite number", node, _unquote_hint(node))
    if value and not _FLOAT32_UNDERFLOW < abs(value) < _FLOAT32_OVERFLOW:
        raise reader.refuse(node, "out-of-range", f"{value:g} does not fit in float32", "CANN stores floats in 32 bits")
    return float(value)


def _unquote_hint(node: Node) -> str:
    is_number = isinstance(node, Scalar) and not node.plain and not isinstance(Scalar(node.text, node.span).value, str)
    return "remove the quotes" if is_number else ""


def _read_string(node: Node, reader: Reader) -> str:
    if isinstance(node, Scalar) and isinstance(node.value, str):
        # A full-width comma between bare words would make them one value.
        if node.plain and node.text.replace("，", "").isascii() and (cause := lookalike(node.source)):
            reader.add(cause)
            raise Refused
        return node.text
    raise reader.expected("a string", node, "put it in quotes" if isinstance(node, Scalar) else "")


_INT = _integer("int64", -(2**63), 2**63 - 1)
_FLOAT = Kind(_read_float, {"type": "number"})
_VALUES = {
    "int": _INT,
    "float": _FLOAT,
    "bool": BOOL,
    "string": Kind(_read_string, {"type": "string"}),
    "dtype": DTYPE,
    "list_list_int": list_of("lists", list_of("whole numbers", _INT, empty=True), empty=True),
    "uint": _integer("uint64", 0, 2**64 - 1),
    "scalar": _FLOAT,
}
_LISTABLE = ("int", "float", "bool")
_ORDERED = ("int", "uint", "float", "scalar", "list_list_int")
_ANY_VALUE = deferred({"type": ["number", "boolean", "string", "array"]})
_BOUND = per_chip(expression_of("a number or an expression", int, float), limit=True)


def type_field(types: tuple[str, ...], required: bool) -> Field:
    known = word("type", types)

    def read(node: Node, reader: Reader) -> str:
        text = node.text if isinstance(node, Scalar) else ""
        if text[:4].lower() == "list" and (element := text[4:].lower().strip("_[]")) in _LISTABLE:
            hint = f"write {{type: {element}, list: true}}"
            raise reader.refuse(node, "unknown-value", f"{shown(text)} is not a known type", hint)
        found: str = known.read(node, reader)
        return found

    return Field(Kind(read, known.schema), f"One of {', '.join(types)}.", required=required, vital=True)


ATTR_FIELDS = {
    "type": type_field(("int", "float", "bool", "string", "dtype", "list_list_int"), required=True),
    "list": Field(LIST, "true, {min, max} or {size}, for a list of int, float or bool.", vital=True),
    "default": Field(_ANY_VALUE, "The value when a caller gives none. Without it the attr is required."),
    "min": Field(_BOUND, "The least value allowed, of each element."),
    "max": Field(_BOUND, "The greatest value allowed, of each element."),
    "one_of": Field(
        deferred(per_chip(list_of("values", _ANY_VALUE)).schema), "The legal values; whole lists, for a list attr."
    ),
    "length_of": Field(NAME, "The list or rank-1 input whose length this int restates.", vital=True),
    "flags": Field(
        words("flag", ("graph_only", "private"), empty=True),
        "graph_only: in the prototype but not the definition. private: set by the framework.",
    ),
    "doc": DOC,
}


def build_attr(key: Scalar, values: Values, reader: Reader) -> Attr:
    """`values` must hold `type`."""
    type_name, is_list = values["type"], values.get("list") is not None

    def drop(name: str, hint: str) -> None:
        what = f"a list of {type_name}" if is_list and name != "list" else f"the type {type_name}"
        reader.report(values.key(name), "misplaced-key", f"'{name}' does not apply to {what}", hint)
        del values[name]

    if is_list and type_name not in _LISTABLE:
        drop("list", "CANN has lists of int, float and bool only")
        raise Refused
    for name in ("min", "max"):
        if name in values and type_name not in _ORDERED:
            drop(name, "list the legal values under 'one_of'")
    if "length_of" in values and (is_list or type_name not in ("int", "uint")):
        drop("length_of", "a length is a single int")
    if "dtype" in values and type_name != "scalar":
        drop("dtype", "only a tensor or a scalar has a dtype")
    if values.get("optional") and not (is_list or type_name == "scalar"):
        drop("optional", "only a tensor, an array or a scalar can be null")
    check_order(values.get("min", {}), values.get("max", {}), ("min", "max"), reader)

    value = list_of("values", _VALUES[type_name], empty=True) if is_list else _VALUES[type_name]
    whole = True
    for name in ("default", "one_of"):
        if name in values:
            kind = value if name == "default" else per_chip(list_of("values", value))
            try:
                if is_null(values[name]):
                    raise reader.expected("a value", values[name], "give one, or remove the key")
                values[name] = kind.read(values[name], reader)
            except Refused:
                del values[name]
                # The attr would seem required, or a dtype choice would seem to have no rows.
                whole &= name == "one_of" and type_name != "dtype"
    if not whole:
        raise Refused
    return Attr(key.text, key.span, **values)


def _build(key: Scalar, values: Values, reader: Reader) -> Attr:
    attr = build_attr(key, values, reader)
    reader.operands.setdefault(key.text, attr)
    return attr


_KEYS = record(
    "an attr",
    ATTR_FIELDS,
    {"optional": "an attr with a 'default' is optional", "required": "an attr with no 'default' is required"},
)
ATTRS = named("attrs", NAME, _KEYS, _build, role=ATTR, limit=MAX_OPERANDS)
