"""Reads the shim's dump of an `OpDef`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from opgen.cann.chips import find_chip
from opgen.importers.model import UNKNOWN_SHAPE, Keys, Signature, Unusable, attr_keys, tensor_keys
from opgen.spec.kernel import DEFAULT_CONFIG, DOTTED, UNSET

Dump = Mapping[str, Any]

_SETTERS = {f"{name[0].lower()}{name[1:]}.flag": name for name in DEFAULT_CONFIG if name != "PrecisionReduce"}
_SETTERS["precision_reduce.flag"] = "PrecisionReduce"
_FLAGS = {"ignore_contiguous": "strided", "scalar": "scalar", "scalar_list": "scalar_list"}
_CALLS = {"to_dtype": "To", "aicpu": "AICPU", "host_cpu": "HostCPU", "mc2": "MC2", "section_comment": "Comment"}
_ZEROS = {"int": 0, "float": 0.0, "bool": False, "string": ""}
# The keys of a dump that the spec carries. Any other is a call that gets dropped, in snake case.
_KEPT = {
    *("op", "inputs", "outputs", "attrs", "chips", "name", "kind", "type", "required", "default", "comment"),
    *("dtypes", "dtype_list", "formats", "format_list", "unknown_shape_formats"),
    *("follow_dtype", "follow_format", "follow_shape", "value_depend", "depend_scope", "auto_contiguous"),
    *("shape_depends_on_compute", *_FLAGS),
}


def read_definition(dump: Dump) -> Signature:
    signature = Signature(dump["op"])
    chips = _known_chips(dump, signature.notes)
    for soc, chip in chips.items():
        if chip["problem"]:
            raise Unusable(f"on {soc}, {chip['problem']}")
        signature.rows[soc] = chip["rows"]
        signature.config[soc] = _config(chip["config"], signature.notes)
    remarks: dict[str, list[str]] = {}
    for role, operands in (("inputs", signature.inputs), ("outputs", signature.outputs)):
        if len({tuple(each["name"] for each in chip[role]) for chip in chips.values()}) > 1:
            raise Unusable(f"its chips have different {role}, and a spec has one signature")
        for versions in zip(*(chip[role] for chip in chips.values()), strict=True):
            name = versions[0]["name"]
            operands[name] = _tensor(versions, role == "outputs", signature)
            for remark in dict.fromkeys(_remarks(versions, role == "inputs")):
                remarks.setdefault(remark, []).append(name)
    for attr in dump["attrs"]:
        signature.attrs[attr["name"]] = _attr(attr)
        for call in _dropped_calls(attr):
            remarks.setdefault(f"{call} is dropped from", []).append(attr["name"])
    for remark, names in remarks.items():
        place = signature.asides if remark.startswith("AutoContiguous") else signature.notes
        place.append(f"{remark} {', '.join(dict.fromkeys(names))}.")
    signature.notes += [f"{call} is dropped." for call in _dropped_calls(dump)]
    signature.notes = list(dict.fromkeys(signature.notes))
    return signature


def _known_chips(dump: Dump, notes: list[str]) -> dict[str, Dump]:
    if not dump["chips"]:
        raise Unusable("it has no AI Core config, and a spec describes an AI Core operator")
    chips: dict[str, Dump] = {}
    for written, chip in dump["chips"].items():
        soc = find_chip(written)
        if soc is None or (soc != written and (soc in chips or soc in dump["chips"])):
            notes.append(f"The config of the chip '{written}' is dropped.")
            continue
        chips[soc] = chip
        notes += [f"The chip '{written}' is written as {soc}."] * (soc != written)
    if not chips:
        raise Unusable(f"opgen knows none of its chips: {', '.join(dump['chips'])}")
    return chips


def _config(settings: Mapping[str, str], notes: list[str]) -> Keys:
    """What differs from AddConfig(soc)."""
    flags: Keys = dict.fromkeys(DEFAULT_CONFIG, UNSET)
    extended = {}
    for key, value in settings.items():
        if key in _SETTERS and value in ("true", "false"):
            flags[_SETTERS[key]] = value == "true"
        elif re.fullmatch(DOTTED, key) and value == value.strip():
            extended[key] = value
        else:
            notes.append(f"ExtendCfgInfo('{key}', '{value}') is dropped.")
    return {name: value for name, value in flags.items() if value != DEFAULT_CONFIG[name]} | extended


def _tensor(versions: Sequence[Dump], is_output: bool, signature: Signature) -> Keys:
    """`versions` has the operand as each chip sees it. Where they differ, the keys take the widest."""
    name = versions[0]["name"]
    kind = max((each["kind"] for each in versions), key=lambda each: (each != "required", each == "dynamic"))
    try:
        keys = tensor_keys(kind, is_output)
    except Unusable as error:
        raise Unusable(f"a spec cannot give the ParamType of {name}: {error}") from None
    flags = [flag for key, flag in _FLAGS.items() if all(key in each for each in versions)]
    if depends := {each["value_depend"] for each in versions if "value_depend" in each}:
        flags.append("constant" if depends == {"required"} else "value")
    if flags := [flag for flag in flags if flag == "strided" or not is_output]:
        keys["flags"] = flags
    if "comment" in versions[0]:
        keys["doc"] = versions[0]["comment"]
    if is_output and name in signature.inputs:
        if signature.inputs[name].get("optional"):
            keys.pop("when", None)
    elif is_output:
        followed = versions[0].get("follow_shape")
        is_single = followed in signature.inputs and not {"list", "optional"} & signature.inputs[followed].keys()
        keys["shape"] = f"{followed}.shape" if is_single else UNKNOWN_SHAPE
    return keys


def _remarks(versions: Sequence[Dump], is_input: bool) -> Iterator[str]:
    """Each is the start of a sentence that ends with operands' names."""
    for key in ("kind", "value_depend", *_FLAGS):
        if len({each.get(key) for each in versions}) > 1:
            yield f"{'ParamType' if key == 'kind' else _call(key)} differs between chips, but the spec has one for"
    for operand in versions:
        yield from (f"{call} is dropped from" for call in _dropped_calls(operand))
        unknown_shape = operand.get("unknown_shape_formats")
        is_always_nd = operand.keys() & {"value_depend", "scalar", "scalar_list"}  # CANN ignores Format on these
        formats = ["ND"] if is_always_nd else operand["formats"] or operand["format_list"] or ["ND"]
        if unknown_shape and unknown_shape != formats and len({*unknown_shape, *formats}) > 1:
            yield "UnknownShapeFormat becomes the same as Format for"
        if operand.get("depend_scope") == "tiling":
            yield "DependScope::TILING becomes ALL for"
        if "shape_depends_on_compute" in operand:
            yield "OutputShapeDependOnCompute needs an upto(n) in the shape of"
        is_contiguous = is_input and not operand.keys() & {"value_depend", *_FLAGS}
        if is_contiguous != ("auto_contiguous" in operand):
            yield f"AutoContiguous is {'added to' if is_contiguous else 'dropped from'}"
        if not is_input:
            yield from (
                f"{_call(key)} is dropped from" for key in ("value_depend", "scalar", "scalar_list") if key in operand
            )


def _dropped_calls(dump: Dump) -> list[str]:
    return list(dict.fromkeys(_call(key) for key in dump if key not in _KEPT))


def _call(key: str) -> str:
    return _CALLS.get(key) or key.title().replace("_", "")


def _attr(attr: Dump) -> Keys:
    if not attr["type"]:
        raise Unusable(f"the attr {attr['name']} has no type")
    keys = attr_keys(attr["type"])
    if not attr["required"]:
        keys["default"] = attr.get("default", _ZEROS.get(attr["type"], []))  # CANN's own, when none is given
    if "comment" in attr:
        keys["doc"] = attr["comment"]
    return keys
