"""What an operator's signature must satisfy before any of its expressions is looked at."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from opgen.diagnostics import Diagnostic
from opgen.lower.scope import spelled
from opgen.spec.model import Interface, Limits, Spec, Tensor
from opgen.spec.source import restated

# The definition's class stands beside these names of CANN.
_TAKEN = """
    OpDef OpParamDef OpAttrDef OpAICoreDef OpAICoreConfig Option Operator OK NULL EOF
    Input Output Attr AICore INPUT OUTPUT ATTR REQUIRED OPTIONAL DYNAMIC IGNORE VIRTUAL
"""
CLASS_NAME_HINT = "name it in UpperCamelCase, and not after a type or macro of CANN"


def is_class_name(name: str) -> bool:
    return name[:1].isupper() and name not in _TAKEN.split()


def with_inherited_outputs(interface: Interface, socs: tuple[str, ...]) -> Interface:
    """The interface with each in-place output given the keys that it inherits."""
    inputs = {each.name: each for each in interface.inputs}

    def inherit(output: Tensor) -> Tensor:
        if (source := inputs.get(output.name)) is None:
            return output
        name, span = spelled(output.name), output.span
        same = dict.fromkeys(socs, (restated(output.name, span),))
        size = Limits(exact=dict.fromkeys(socs, restated(f"len({name})", span)))
        return replace(
            output,
            dtype=output.dtype or (same if source.dtype or interface.rows else {}),
            format=output.format or same,
            shape=output.shape or restated(f"{name}[index].shape" if source.list else f"{name}.shape", span),
            list=output.list or (size if source.list else None),
            when=output.when or (restated(f"{name} is not None", span) if source.optional else None),
            doc=output.doc or source.doc,
        )

    return replace(interface, outputs=tuple(map(inherit, interface.outputs)))


def check_signature(spec: Spec) -> Iterator[Diagnostic]:
    interface, op = spec.interface, spec.op
    if not is_class_name(op.text):
        yield Diagnostic(op.span, "name", f"'{op.text}' cannot be the name of an operator's class", CLASS_NAME_HINT)
    stem = Path(spec.path).stem
    if stem.casefold() == "opgen_support" or re.search(r'["\\\x00-\x1f\udc80-\udcff]|\?\?|^\.', stem):
        message = f"the file's name, '{stem}', cannot be that of a generated folder"
        yield Diagnostic(op.span, "name", message, "rename it, in UTF-8 and without quotes or backslashes")
    defined = "def" in spec.generate
    for tensor in (*interface.inputs, *interface.outputs):
        if defined and not tensor.dtype and not interface.rows:
            hint = "give it a `dtype`, or list the rows under `dtypes`"
            yield Diagnostic(tensor.span, "missing-key", f"the definition needs the dtypes of '{tensor.name}'", hint)
    for output in interface.outputs:
        if "infershape" in spec.generate and not output.shape and not interface.broadcast:
            hint = "give it a `shape`, or the operator a `broadcast`"
            yield Diagnostic(output.span, "missing-key", f"InferShape needs the shape of '{output.name}'", hint)
    yield from _check_attr_order(spec)


def _check_attr_order(spec: Spec) -> Iterator[Diagnostic]:
    """Attrs are read by position, so those that a layer lacks must come last."""
    trailing = None
    for attr in spec.interface.attrs:
        flag = next((each for each in ("graph_only", "private") if each in attr.flags), None)
        if trailing and flag and flag != trailing:
            message = "an operator cannot have both private and graph-only attrs, as each sort must come last"
            yield Diagnostic(attr.span, "order", message)
        elif trailing and not flag:
            message = f"'{attr.name}' follows a {trailing} attr, but attrs are read by position"
            yield Diagnostic(attr.span, "order", message, f"put the {trailing} attrs last")
        if flag == "private" and (
            attr.default is None or attr.type == "list_list_int" or (attr.list and attr.type == "bool")
        ):
            message = f"the private attr '{attr.name}' needs a default, and a type that PrivateAttr takes"
            yield Diagnostic(attr.span, "private", message)
        trailing = trailing or flag
