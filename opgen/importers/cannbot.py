"""Reads a CANNBot spec.yaml: its signature, shapes, attr limits and dtype rows."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import islice, product
from typing import Any

from opgen.cann.chips import find_chip
from opgen.cann.dtypes import find_dtype
from opgen.cann.formats import find_format
from opgen.diagnostics import Diagnostic, SpecError
from opgen.expr.types import INT_MAX, INT_MIN
from opgen.importers.confirm import confirmed
from opgen.importers.formulas import translate
from opgen.importers.item import Item
from opgen.importers.model import NO_CHIP, UNKNOWN_CONDITION, UNKNOWN_SHAPE, Keys, Signature, Unusable, attr_keys
from opgen.ir.operator import Row
from opgen.lower.scope import spelled
from opgen.spec.compose import compose
from opgen.spec.limits import MAX_ROWS
from opgen.spec.scalars import plain_data

_ATTR_TYPES = {
    "int64": "int",
    "float32": "float",
    "bool": "bool",
    "string": "string",
    "enum": "string",
    "list[int64]": "list_int",
    "list[float32]": "list_float",
    "list[bool]": "list_bool",
    "list[string]": "list_string",
}
# Each bound's key, and for an exclusive one the step to the nearest allowed int and the comparison for a float.
_BOUNDS = {
    "lower_inclusive": ("min", 0, ""),
    "upper_inclusive": ("max", 0, ""),
    "lower_exclusive": ("min", 1, ">"),
    "upper_exclusive": ("max", -1, "<"),
}
_READ = (
    *("schema_version", "op", "inputs", "attributes", "outputs", "shape_constraints", "dtype_policy", "broadcast"),
    "boundary_conditions",
)
_NUMERICAL = ("math_semantics", "numerical_stability", "numerical_tolerance", "extreme_inputs", "determinism")
_READ_OF_TENSOR = (
    *("name", "description", "role", "optional", "list_length", "dtype_set", "layout", "supported_layouts", "aliasing"),
    *("rank_range", "shape", "shape_rule_kind", "shape_rule", "dtype_rule_kind", "dtype_rule", "data_dependent_shape"),
    "shape_rule_description",
)


def read_cannbot(path: str, data: bytes) -> Signature:
    faults: list[Diagnostic] = []
    try:
        node = compose(path, data, faults.append)
    except SpecError as error:
        faults += error.diagnostics
    if faults:
        span, _, message, _ = faults[0]
        raise Unusable(f"line {span.line}, column {span.column}: {message}")
    top = Item(plain_data(node))
    if "schema_version" not in top.pairs():
        raise Unusable("it has no schema_version, so it is not a CANNBot spec")
    if top.get("schema_version").value != 1:
        raise top.get("schema_version").fault("only version 1 can be read")
    return _Reader(top).read()


class _Reader:
    def __init__(self, top: Item) -> None:
        self._top = top
        op = top.get("op")
        name = "".join(word[:1].upper() + word[1:] for word in op.get("name").text().split("_"))
        self._signature = Signature(name, " ".join(op.get("description", "").text().split()))
        self._notes = self._signature.notes
        self._dropped = top.others((*_READ, *_NUMERICAL))
        self._inputs = top.get("inputs").items()
        self._outputs = top.get("outputs").items()
        self._checks: list[Keys] = []
        self._binders: dict[str, list[str]] = {}  # the inputs that use each dim's name

    def read(self) -> Signature:
        signature = self._signature
        for item in self._inputs:
            signature.inputs[item.new_name(signature.inputs)] = self._input(item)
        for item in self._top.get("attributes").items():
            self._attr(item)
        for item in self._outputs:
            self._output(item)
        signature.rows = dict.fromkeys(self._socs() or [NO_CHIP], self._rows())
        signature.rules["checks"] = self._checks
        confirmed(signature)  # so that a fault from here on is a formula's
        for item, keys in zip(self._outputs, signature.outputs.values(), strict=True):
            if "shape" in keys:
                self._shape(item, keys)
        self._broadcast()
        self._examples()
        self._report()
        return signature

    def _report(self) -> None:
        top = self._top
        for dim, names in self._binders.items():
            if len(names) > 1:
                self._notes.append(f"{' and '.join(names)} both name a dim {dim}, which does not tie them in CANNBot.")
        constraints = top.get("shape_constraints")
        words = [each.value for key in ("global_constraints", "notes") for each in constraints.get(key).items()]
        if words:
            self._notes.append(f"Advice in words, which no rule was made from: {'; '.join(map(str, words))}")
        if self._dropped:
            self._notes.append(f"Dropped: {', '.join(self._dropped)}.")
        unread = [
            *top.get("op").others(("name", "description", "platform_constraints")),
            *top.get("dtype_policy").others(("supported_combinations",)),
            *(key for key in _NUMERICAL if key in top.pairs()),
        ]
        if unread:
            self._signature.asides.append(f"Not about host code, and dropped: {', '.join(unread)}.")

    def _socs(self) -> list[str]:
        names = [each.text() for each in self._top.get("op").get("platform_constraints").get("supported_chips").items()]
        self._notes += [f"The chip {name} is dropped: opgen does not know it." for name in names if not find_chip(name)]
        return [soc for name in names if (soc := find_chip(name))]

    def _formula(self, source: Any, target: str = "") -> str:
        signature = self._signature
        names = {name: spelled(name) for name in (*signature.inputs, *signature.attrs) if name.isidentifier()}
        return translate(str(source), names, [name for name, keys in signature.attrs.items() if "list" in keys], target)

    def _number(self, item: Item) -> Any:
        return item.value if type(item.value) in (int, float) else item.word("formula", self._formula)

    def _tensor(self, item: Item) -> Keys:
        keys: Keys = {}
        role = item.get("role", "tensor").text()
        if role == "tensor_list":
            keys["list"] = self._length(item.get("list_length"), item.get("optional").value is True)
        elif role == "scalar":
            keys["flags"] = ["scalar"]
        elif role != "tensor":
            self._notes.append(f"{item.get('name').text()} has the role {role}, and is imported as a plain tensor.")
        if description := item.get("description", "").text():
            keys["doc"] = " ".join(description.split())
        self._dropped += item.others(_READ_OF_TENSOR)
        return keys

    def _length(self, item: Item, may_be_empty: bool) -> Any:
        kind = item.get("kind", "unconstrained").text()
        if kind in ("fixed", "expression"):
            return {"size": self._number(item.get("value"))}
        if kind == "same_as":
            return {"size": f"len({spelled(item.get('ref').text().rpartition('.')[2])})"}
        if kind not in ("range", "unconstrained"):
            raise item.get("kind").fault(f"'{kind}' is not a known kind of length")
        limits = {key: self._number(item.get(key)) for key in ("min", "max") if key in item.pairs()}
        return limits | ({"min": 0} if may_be_empty else {}) or True

    def _input(self, item: Item) -> Keys:
        keys = self._tensor(item)
        if item.get("optional", False).of(bool, "true or false") and "list" not in keys:
            keys["optional"] = True
        ranks = [each.of(int, "a whole number") for each in item.get("rank_range").items()]
        if len(ranks) != 2:
            raise item.get("rank_range").fault("expected [least, greatest]")
        least, most = ranks
        keys["rank"] = least if least == most else {"min": least, "max": most} if least else {"max": most}
        if pattern := self._pattern(item, least, most):
            keys["shape"] = pattern
        return keys

    def _pattern(self, item: Item, least: int, most: int) -> list[Any] | None:
        """None if it says no more than the ranks do. A dim's name is local to its input."""
        name = item.get("name").text()
        dims = [
            each if type(each.value) is int else Item(each.text()) for each in item.get("shape").get("symbolic").items()
        ]
        words = [each.value for each in dims]
        pattern: list[Any] = []
        for word in words:
            if isinstance(word, int) or word.startswith("..."):
                pattern.append(word if isinstance(word, int) else "*_")
                continue
            if name not in self._binders.setdefault(word, []):
                self._binders[word].append(name)
            limits = self._limits(word, f"{name}_{word}")
            if limits and item.get("role").value == "tensor_list":
                self._dropped.append(f"the range of {word} in {name}")
                limits = ""
            if limits and f"{name}_{word}" not in pattern:
                when = {"when": f"{spelled(name)} is not None"} if item.get("optional").value else {}
                self._checks.append({"id": f"{name}_{word}_range", "require": limits, **when})
            pattern.append(f"{name}_{word}" if limits or words.count(word) > 1 else "_")
        fixed = len(pattern) - pattern.count("*_")
        if "*_" not in pattern and least != most:
            if any(each != "_" for each in pattern):
                raise item.get("shape").fault(f"it has {fixed} dims, but the rank may be {least} to {most}")
            return None
        return pattern if fixed > least or any(each not in ("_", "*_") for each in pattern) else None

    def _limits(self, symbol: str, name: str) -> str:
        item = self._top.get("shape_constraints").get("symbols").get(symbol).get("range")
        bounds = [each.of(int, "a whole number") for each in item.items()] or [0, INT_MAX]
        if len(bounds) != 2:
            raise item.fault("expected [least, greatest]")
        parts = [f"{name} >= {bounds[0]}"] * (bounds[0] > 0) + [f"{name} <= {bounds[1]}"] * (bounds[1] < INT_MAX)
        return " and ".join(parts)

    def _attr(self, item: Item) -> None:
        name = item.new_name(self._signature.attrs)
        keys = item.get("type").word("attr type", lambda word: attr_keys(_ATTR_TYPES.get(word, word)))
        self._signature.attrs[name] = keys
        if item.get("default").value is not None:
            keys["default"] = item.get("default").value
        constraint = item.get("machine_constraint")
        for key, value in constraint.pairs().items():
            if key in _BOUNDS:
                self._bound(name, key, self._number(constraint.get(key)))
            elif key in ("values", "allowed") and isinstance(value, list) and "list" not in keys:
                keys["one_of"] = value
            elif key not in ("kind", "target"):
                self._dropped.append(constraint.get(key).place)
        if item.get("type").value == "enum" and {type(each) for each in keys.get("one_of", ())} == {int}:
            keys["type"] = "int"
        if semantics := item.get("semantics", "").text():
            keys["doc"] = " ".join(semantics.split())
        self._dropped += item.others(("name", "type", "default", "machine_constraint", "semantics"))

    def _bound(self, name: str, key: str, bound: Any) -> None:
        keys, (limit, step, comparison) = self._signature.attrs[name], _BOUNDS[key]
        if step and keys["type"] == "float":
            test = f"all([each {comparison} {bound} for each in {spelled(name)}])"
            require = test if "list" in keys else f"{spelled(name)} {comparison} {bound}"
            self._checks.append({"id": f"{name}_{key}", "require": require})
        elif step and isinstance(bound, str):
            operand = bound if re.fullmatch(r"-?[\w.]+", bound) else f"({bound})"
            keys[limit] = f"{operand} {'+' if step > 0 else '-'} 1"
        elif step or bound not in (INT_MIN, INT_MAX):
            keys[limit] = bound + step if step else bound

    def _output(self, item: Item) -> None:
        signature = self._signature
        name, keys = item.new_name(signature.outputs), self._tensor(item)
        aliased = re.fullmatch(r"inplace_with\((\w+)\)", item.get("aliasing", "none").text())
        if aliased and aliased[1] in signature.inputs and aliased[1] not in signature.outputs:
            self._notes += [f"The output {name} is named {aliased[1]}, which it updates."] * (name != aliased[1])
            name = aliased[1]
        elif name in signature.inputs or aliased:
            raise item.fault("an output has the name of an input exactly when it updates that input in place")
        else:
            keys["shape"] = UNKNOWN_SHAPE
        if item.get("optional").value is True and "list" not in keys:
            keys["when"] = UNKNOWN_CONDITION
        signature.outputs[name] = keys

    def _shape(self, item: Item, keys: Keys) -> None:
        name, kind = item.get("name").text(), item.get("shape_rule_kind", "textual_only").text()
        words = " ".join(str(item.get("shape_rule_description").value or item.get("shape_rule", "").value).split())
        try:
            if kind != "numpy_expr":
                raise Unusable(f"it is {kind}")
            keys["shape"] = self._formula(item.get("shape_rule").text(), f"{name}.shape")
            confirmed(self._signature)
        except Unusable as error:
            keys["shape"] = UNKNOWN_SHAPE
            self._notes.append(f"The shape of {name} is not imported, as {error}. The source says: {words}")

    def _broadcast(self) -> None:
        """CANNBot's key is about data, so it is a rule on shapes only where an output's formula agrees."""
        signature, item = self._signature, self._top.get("broadcast")
        of_all = f"broadcast({', '.join(f'{spelled(name)}.shape' for name in signature.inputs)})"
        matching = [keys for keys in signature.outputs.values() if keys.get("shape") == of_all]
        if item.get("kind").value == "numpy" and matching:
            signature.rules = {"broadcast": {"kind": "numpy"}, **signature.rules}
            for keys in matching:
                del keys["shape"]
        elif item.get("kind", "none").value != "none":
            self._dropped.append("broadcast")

    def _rows(self) -> list[Row]:
        tensors = [*self._inputs, *self._outputs]
        combinations = self._top.get("dtype_policy").get("supported_combinations")
        dtypes = [row for item in combinations.items() for row in islice(product(*self._cells(item)), MAX_ROWS + 1)]
        if not dtypes:
            raise combinations.fault("it lists no combination")
        for position, tensor in enumerate(tensors):
            if unused := [each for each in _dtype_set(tensor) if all(row[position] != each for row in dtypes)]:
                self._notes.append(f"{tensor.get('name').text()} loses {', '.join(unused)}: no combination has it.")
        layouts = [tensor.get("supported_layouts").items() or [tensor.get("layout", "ND")] for tensor in tensors]
        formats = [[each.word("format", find_format) for each in own] for own in layouts]
        rows = (tuple(zip(row, each, strict=True)) for row in dict.fromkeys(dtypes) for each in product(*formats))
        return list(islice(rows, MAX_ROWS + 1))

    def _cells(self, combination: Item) -> Iterator[list[str]]:
        """An optional tensor that the combination leaves out may have any of its dtypes."""
        for key, tensors in (("inputs", self._inputs), ("outputs", self._outputs)):
            for tensor in tensors:
                cell = combination.get(key).get(tensor.get("name").text())
                is_absent = cell.value is None and tensor.get("optional").value is True
                yield (is_absent and _dtype_set(tensor)) or [cell.word("dtype", find_dtype)]

    def _examples(self) -> None:
        cases = {item.place: self._example(item) for item in self._top.get("boundary_conditions").items()}
        self._signature.examples = [case for case in cases.values() if case]
        if left := [place for place, case in cases.items() if not case]:
            self._notes.append(f"Dropped, as they give a dtype or not every input's shape: {', '.join(left)}.")

    def _example(self, item: Item) -> Keys | None:
        signature, given, check = self._signature, item.get("synthesize"), item.get("machine_check")
        title = " ".join(str(item.get("case", item.place).value).split())
        shapes = {key.removesuffix(".shape"): value for key, value in given.pairs().items() if key.endswith(".shape")}
        attrs = {key.removeprefix("attr."): value for key, value in given.pairs().items() if key.startswith("attr.")}
        shapes = {name: _shape_of(value) for name, value in (given.get("shapes").pairs() | shapes).items()}
        attrs |= given.get("attrs").pairs()
        needed = {name for name, keys in signature.inputs.items() if "optional" not in keys}
        single = {name for name, keys in signature.inputs.items() if "list" not in keys}
        is_whole = needed <= shapes.keys() <= single and None not in shapes.values()
        if not is_whole or any("dtype" in key for key in given.pairs()):
            return None
        first = dict(zip(signature.inputs, next(iter(signature.rows.values()))[0], strict=False))
        return {
            "id": title,
            "inputs": {name: {"shape": shape, "dtype": first[name][0]} for name, shape in shapes.items()},
            **({"attrs": attrs} if attrs else {}),
            "expect": {"ok": check.get("kind").value != "raises_error"},
        }


def _dtype_set(tensor: Item) -> list[str]:
    return [each.word("dtype", find_dtype) for each in tensor.get("dtype_set").items()]


def _shape_of(value: Any) -> list[int] | None:
    try:
        shape = json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return None
    return shape if isinstance(shape, list) and all(type(dim) is int for dim in shape) else None
