"""The keys of `aclnn` and `uses`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from opgen.spec.attrs import ATTR_FIELDS, build_attr, type_field
from opgen.spec.c_types import WIDER_THAN_INT64, check_c_type
from opgen.spec.decode import (
    ATTR,
    OUTPUT,
    Field,
    Kind,
    Reader,
    Refused,
    Values,
    either,
    list_of,
    named,
    options,
    record,
    then,
)
from opgen.spec.limits import MAX_OPERANDS
from opgen.spec.model import Attr, Entry, InPlace, Limits, Param, Tensor, Use
from opgen.spec.nodes import Map, Node, Scalar, shown
from opgen.spec.per_chip import ENTRY_CHIPS
from opgen.spec.rules import RULE_FIELDS, formulas
from opgen.spec.scalars import BOOL, MESSAGE, NAME, TEXT, matching, word
from opgen.spec.source import Source
from opgen.spec.tensors import DTYPE_CHOICES, ONLY_OUTPUTS, TENSOR_FIELDS, build_tensor

_CTYPE = Field(MESSAGE, "Its C type, such as 'aclTensor*' or 'int32_t', where the default is not the one wanted.")
_LIKE = Field(NAME, "The operand or attr whose keys and rules it inherits.", vital=True)
_TENSOR_FIELDS = {
    "like": _LIKE,
    "out": Field(BOOL, "Whether the call writes it.", vital=True),
    **TENSOR_FIELDS,
    "ctype": _CTYPE,
}
_VALUE_FIELDS = {
    "like": _LIKE,
    **{name: field for name, field in ATTR_FIELDS.items() if name != "flags"},
    "type": type_field(("int", "uint", "float", "bool", "string", "dtype", "scalar"), required=False),
    "dtype": Field(DTYPE_CHOICES, "The dtypes that a scalar may have."),
    "optional": Field(BOOL, "Whether this array or scalar may be null.", vital=True),
    "ctype": _CTYPE,
}
_TENSOR_PARAM = record(
    "a tensor param",
    _TENSOR_FIELDS,
    dict.fromkeys(_VALUE_FIELDS.keys() - _TENSOR_FIELDS.keys(), "give a 'type' if the param is not a tensor"),
)
_VALUE_PARAM = record(
    "a param that is not a tensor",
    _VALUE_FIELDS,
    dict.fromkeys(_TENSOR_FIELDS.keys() - _VALUE_FIELDS.keys(), "remove it"),
)


def _read_param_keys(node: Node, reader: Reader) -> tuple[bool, Values]:
    """Whether the param is a tensor, and its keys."""
    if isinstance(node, Scalar) and node.value is not None:
        node = Map({"like": (Scalar("like", node.span), node)}, node.span)
    pairs = node.pairs if isinstance(node, Map) else {}
    like = pairs["like"][1] if "like" in pairs else None
    likes_attr = isinstance(like, Scalar) and reader.roles.get(like.text) == ATTR
    is_tensor = "type" not in pairs and not likes_attr
    return is_tensor, (_TENSOR_PARAM if is_tensor else _VALUE_PARAM).read(node, reader)


def _model_of(like: Source, reader: Reader) -> tuple[str, Tensor | Attr]:
    if like.text in reader.operands:
        return reader.roles[like.text], reader.operands[like.text]
    if like.text in reader.roles:
        raise Refused  # the operand's own fault has been reported
    message = f"{shown(like.text)} is not an input, attr or output of the operator"
    raise reader.refuse(like.span, "unknown-name", message, options(like.text, reader.roles))


def _build_param(key: Scalar, keys: tuple[bool, Values], reader: Reader) -> Param:
    is_tensor, values = keys
    like, ctype, out = (values.pop(name, None) for name in ("like", "ctype", "out"))
    role, model = _model_of(like, reader) if like else ("", None)
    if role == OUTPUT and (out is False or not is_tensor):
        message = "a param that is like an output is a tensor that the call writes"
        raise reader.refuse(values.key("out" if is_tensor else "type"), "misplaced-key", message, "remove this key")
    out = bool(out) or role == OUTPUT
    given = frozenset(values)
    own: Tensor | Attr
    if is_tensor:
        if "when" in values and not out:
            raise reader.refuse(values.key("when"), "misplaced-key", "'when' does not apply to an input", ONLY_OUTPUTS)
        own = build_tensor(key, values, reader, out)
    else:
        if isinstance(model, Attr):
            _inherit_type(values, model, reader)
        own = build_attr(key, values, reader)
    param = Param(own, given.intersection(values), like, out)
    ctype = ctype and check_c_type(ctype, own, _is_list(param, reader), reader)
    if ctype and isinstance(own, Attr) and ctype.text.removeprefix("const ") in WIDER_THAN_INT64:
        own = replace(own, type="uint")
    return Param(own, param.given, like, out, ctype)


def _inherit_type(values: Values, model: Attr, reader: Reader) -> None:
    if values.setdefault("type", model.type) == "list_list_int":
        message = f"aclnn has no C type for a list of lists, such as {shown(model.name)}"
        raise reader.refuse(values.node("like").span, "bad-value", message, "take an int array, and group it in 'run'")
    if model.list and "list" not in values:
        values["list"] = Limits()
        values.pairs = {**values.pairs, "list": values.pairs["like"]}  # where a fault in it is shown


def _is_list(param: Param, reader: Reader) -> bool:
    if param.like and isinstance(param.own, Tensor) and "list" not in param.given:
        return reader.operands[param.like.text].list is not None
    return param.own.list is not None


_PARAM = Kind(_read_param_keys, {"anyOf": [NAME.schema, _TENSOR_PARAM.schema, _VALUE_PARAM.schema]})
_IN_PLACE = record(
    "inplace", {"param": Field(NAME, "The input that is also the output.", required=True), "ctype": _CTYPE}
)
_ENTRY = record(
    "an aclnn entry",
    {
        "summary": Field(TEXT, "One sentence for the docs."),
        "socs": Field(ENTRY_CHIPS, "Some of the operator's chips; by default all.", vital=True),
        "params": Field(
            named("params", NAME, _PARAM, _build_param, role="a param", limit=MAX_OPERANDS),
            "The parameters in C order. 'self: x' is short for 'self: {like: x}'.",
            required=True,
        ),
        **RULE_FIELDS,
        "run": Field(
            either(lambda node: isinstance(node, Scalar), word("way to run", ("manual",)), formulas("outputs")),
            "An expression for each output, or 'manual' for a hand-written body. By default, one launch.",
            vital=True,
        ),
        "inplace": Field(
            either(
                lambda node: isinstance(node, Map),
                then(_IN_PLACE, lambda values, reader: InPlace(**values)),
                then(NAME, lambda name, reader: InPlace(name)),
            ),
            "Adds aclnnInplace<Name>, in which this input is also the output.",
        ),
    },
)


def _read_entry_keys(node: Node, reader: Reader) -> Any:
    outer = reader.socs, reader.names
    reader.names = {}
    try:
        return _ENTRY.read(node, reader)
    finally:
        reader.socs, reader.names = outer


def _check_in_place(inplace: InPlace, params: tuple[Param, ...], reader: Reader) -> InPlace | None:
    inputs = {param.name: param for param in params if isinstance(param.own, Tensor) and not param.out}
    name = inplace.param
    if name.text not in inputs:
        message = f"{shown(name.text)} is not an input tensor of this entry"
        reader.report(name.span, "unknown-name", message, options(name.text, inputs))
        return None
    param = inputs[name.text]
    return InPlace(name, inplace.ctype and check_c_type(inplace.ctype, param.own, _is_list(param, reader), reader))


def _build_entry(key: Scalar, values: Values, reader: Reader) -> Entry:
    if key.text.lower().startswith("aclnn"):
        hint = f"write {shown(key.text[5:] or 'Name')}"
        reader.report(key, "bad-name", "an entry is named without the 'aclnn' prefix", hint)
    run = values.pop("run", ())
    inplace = values.pop("inplace", None)
    return Entry(
        key.text,
        key.span,
        socs=values.pop("socs", reader.socs),
        lets=values.pop("let", ()),
        run=() if run == "manual" else run,
        manual=run == "manual",
        inplace=inplace and _check_in_place(inplace, values["params"], reader),
        **values,
    )


ENTRIES = named("entries", NAME, Kind(_read_entry_keys, _ENTRY.schema), _build_entry, droppable=True)

_HEADER = matching(
    "header path",
    r"([A-Za-z0-9_.+-]+/)*[A-Za-z0-9_+-][A-Za-z0-9_.+-]*",
    "write a relative path with '/' and no <> or quotes, such as level0/add.h",
)
_USE_TYPES = ("tensor", "tensor_list", "int", "int_list", "float", "bool", "string", "dtype", "scalar")
_USE = record(
    "an l0 function",
    {
        "header": Field(then(_HEADER, lambda path, reader: path.text), "The header that declares it.", required=True),
        "params": Field(
            list_of("types", word("parameter type", _USE_TYPES), empty=True, limit=MAX_OPERANDS),
            "The types of its parameters, without the executor.",
            required=True,
        ),
    },
)
_L0_NAME = matching("l0 function name", "[A-Z][A-Za-z0-9_]{0,127}", "it starts with a capital letter")
USES = named("l0 functions", _L0_NAME, _USE, lambda key, values, reader: Use(key.text, key.span, **values))
