"""The interface of an aclnn entry: its own keys, and those that it inherits from the operator."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from opgen.expr.build import literal
from opgen.expr.parse import Parsed
from opgen.expr.show import show
from opgen.lower.in_place import sharing_choices
from opgen.lower.operator import Core
from opgen.lower.renaming import PRESENCE, Renaming, unused_name
from opgen.lower.scope import spelled
from opgen.spec.model import Attr, Broadcast, Check, Entry, Interface, Let, Limits, Param, PerChip, Row, Tensor
from opgen.spec.source import Source, restated

T = TypeVar("T")
_EMPTY_LISTS = {"bool": "[False][:0]", "float": "[0.0][:0]", "list_list_int": "[[0]][:0]"}  # `[]` holds ints
# Where the messages of a tiling kind name an operand: "needs x (...) to have the shape of y".
_NAMED_OPERAND = re.compile(r"(?<=needs )\w+(?= \()|(?:(?<= of )|(?<= as )|(?<= broadcast to ))\w+$")


class Inheritance:
    def __init__(self, core: Core, entry: Entry) -> None:
        self._core = core
        self._entry = entry
        self._op = op = core.spec.interface
        operands: list[Tensor | Attr] = [*op.outputs, *op.attrs, *op.inputs]
        self._operands = {each.name: each for each in operands}
        # Reversed, so that the first param like an operand stands for it.
        self.mapped = {param.like.text: param for param in reversed(entry.params) if param.like}
        self.launches_once = not entry.run and not entry.manual
        self._attr_lets: list[Let] = []  # the values of attrs that have no param
        self._renaming = self._whole_renaming()
        self._drop_unreadable()
        # The params that may be null although their operands are always there. Checks that read them wait for them.
        self._newly_optional = {
            spelled(param.name): self._without(spelled(name))
            for name, param in self.mapped.items()
            if param.own.optional and not self._operands[name].optional
        }

    def _whole_renaming(self) -> Renaming:
        op = self._op
        own = {spelled(param.name): param.own.span for param in self._entry.params}
        own |= {spelled(let.name): let.span for let in self._entry.lets}
        computed = [*(spelled(let.name) for let in op.lets), *self._core.dims]
        declared = {*map(spelled, self._operands), *computed}
        replacements: dict[str, str] = {}
        for name in computed:
            replacements[name] = unused_name(name, {*own, *declared, *replacements.values()}) if name in own else name
        accessors: dict[tuple[str, str], str] = {}
        presence: dict[str, bool] = {}
        for name, operand in self._operands.items():
            param = self.mapped.get(name)
            if isinstance(operand, Tensor) and operand.optional and (param or self.launches_once):
                optional = param is not None and (param.own.optional if "optional" in param.given else True)
                presence |= {} if optional else {spelled(name): param is not None}
            if param is None:
                if self.launches_once and isinstance(operand, Attr) and (text := self._unmapped_attr(operand)):
                    # Pasted into a branch that is not taken, a 0 or a -1 would still be refused as a mistake.
                    if operand.type in ("int", "list_list_int") or operand.list:
                        let = unused_name(spelled(name), {*own, *declared - {spelled(name)}, *replacements.values()})
                        source = restated(text, operand.span)
                        self._attr_lets.append(Let(let, operand.span, dict.fromkeys(self._entry.socs, source)))
                        text = let
                    replacements[spelled(name)] = text
            elif isinstance(operand, Tensor) and isinstance(param.own, Attr):
                single = spelled(param.name) + ".value" * (param.own.type == "scalar")
                values = spelled(param.name) if param.own.list else f"[{single}]"
                count = f"len({values})" if param.own.list else "1"
                facts = {
                    "value": values,
                    "numel": count,
                    "rank": "1",
                    "shape": f"[{count}]",
                    PRESENCE: spelled(param.name),
                }
                accessors |= {(spelled(name), fact): text for fact, text in facts.items()}
            else:
                replacements[spelled(name)] = spelled(param.name)
        return Renaming(declared, replacements, accessors, presence, own)

    def _unmapped_attr(self, attr: Attr) -> str | None:
        if attr.length_of and (param := self.mapped.get(attr.length_of.text)):
            listed = param.own.list or self._operands[attr.length_of.text].list
            return (
                f"len({spelled(param.name)})"
                if listed
                else f"{spelled(param.name)}.numel"
                if isinstance(param.own, Tensor)
                else "1"
            )
        operand = next(each for each in self._core.operator.contract.attrs if each.name == attr.name)
        if attr.default == ():
            return _EMPTY_LISTS.get(attr.type, "[]")
        return None if attr.default is None else show(literal(attr.default, operand.ref.type))

    def _drop_unreadable(self) -> None:
        """Drops the lets and dims that read something which the entry lacks, until none does."""
        lets, counted = {spelled(let.name): let for let in self._op.lets}, self._counted_dims()
        while True:
            lost = [
                name for name, let in lets.items() if self._per_chip(let.value).keys() != self._chips(let.value).keys()
            ]
            lost += [name for name, inputs in self._core.dims.items() if not any(map(self._keeps_pattern, inputs))]
            kept = {name: text for name, text in self._renaming.replacements.items() if name not in lost}
            kept |= {name: counted[name] for name in lost if name in counted}
            if kept == self._renaming.replacements:
                return
            self._renaming = replace(self._renaming, replacements=kept)

    def _counted_dims(self) -> dict[str, str]:
        """The dims that an array gives by its length, for when no tensor param binds them."""
        counted: dict[str, str] = {}
        for operand in self._op.inputs:
            count = self._renaming.accessors.get((spelled(operand.name), "numel"))
            dim = _only_dim(operand) if count and not operand.optional else None
            if count and dim and dim.text in self._core.dims:
                counted.setdefault(dim.text, count)
        return counted

    def _array_length(self, param: Param, operand: Tensor) -> Limits:
        limits = self._limits(operand.numel) or Limits()
        dim = _only_dim(operand)
        size = dim and self._renaming.source(dim)
        if size is None or limits.exact or size.text == f"len({spelled(param.name)})":
            return limits
        return replace(limits, exact=dict.fromkeys(self._entry.socs, size))

    def _keeps_pattern(self, name: str) -> bool:
        param, operand = self.mapped.get(name), self._operands[name]
        if not (param and isinstance(param.own, Tensor) and isinstance(operand, Tensor) and operand.shape):
            return False
        return "shape" not in param.given and self._renaming.source(operand.shape) is not None

    def _chips(self, values: PerChip[T]) -> dict[str, T]:
        return {soc: values[soc] for soc in self._entry.socs if soc in values}

    def _per_chip(self, sources: PerChip[Source]) -> dict[str, Source]:
        return {soc: each for soc, source in self._chips(sources).items() if (each := self._renaming.source(source))}

    def _limits(self, limits: Limits | None) -> Limits | None:
        if limits is None or "aclnn" not in limits.at:
            return limits and Limits()
        return Limits(self._per_chip(limits.min), self._per_chip(limits.max), self._per_chip(limits.exact))

    def _choice(self, source: Source) -> Source | None:
        text = source.text.strip()
        if text in self._operands:
            param = self.mapped.get(text)
            if param and isinstance(param.own, type(self._operands[text])):
                return restated(param.name if isinstance(param.own, Tensor) else spelled(param.name), source.span)
            return self._renaming.source(restated(spelled(text), source.span))
        return self._renaming.source(source)

    def _choices(self, tensor: Tensor, fact: int, output: bool) -> dict[str, tuple[Source, ...]]:
        """The renamed choices, or where they read something that the entry lacks, all that the rows hold."""
        written = self._chips(tensor.format if fact else tensor.dtype)
        if output and self.launches_once:  # it makes only what is inferred, and a cast would be another computation
            written = {soc: choices[:1] for soc, choices in written.items()}
        renamed = {choice: self._choice(choice) for choices in written.values() for choice in choices}
        in_table = bool(self._op.rows) and (
            not fact or any(cell[1] for rows in self._op.rows.values() for cell in rows[0].cells)
        )
        if all(renamed.values()) and not (in_table and (output or not written)):
            return {
                soc: tuple(each for choice in choices if (each := renamed[choice])) for soc, choices in written.items()
            }
        position = len(self._op.inputs) + self._op.outputs.index(tensor) if output else self._op.inputs.index(tensor)
        return {
            soc: tuple(restated(name, tensor.span) for name in dict.fromkeys(row[position][fact] for row in rows))
            for soc, rows in self._chips(self._core.operator.rows).items()
        }

    def _declared(self, param: Param) -> Tensor | Attr:
        operand = self._operands.get(param.like.text) if param.like else None
        inherited: dict[str, Any] = {}
        if isinstance(operand, Tensor) and isinstance(param.own, Tensor):
            output = operand not in self._op.inputs
            inherited = {
                "dtype": self._choices(operand, 0, output),
                "format": self._choices(operand, 1, output),
                "rank": self._limits(operand.rank),
                "numel": self._limits(operand.numel),
                "shape": operand.shape and self._renaming.source(operand.shape),
                "list": self._limits(operand.list),
                "when": operand.when and self._renaming.source(operand.when),
                "optional": operand.optional,
                "flags": operand.flags,
            }
            inherited["optional"] |= bool(operand.when and not inherited["when"] and "when" not in param.given)
        elif isinstance(operand, Attr):
            inherited = {"list": self._limits(operand.list), "one_of": self._chips(operand.one_of)}
            inherited |= {"min": self._per_chip(operand.min), "max": self._per_chip(operand.max)}
        elif isinstance(operand, Tensor):
            inherited = {
                "optional": operand.optional,
                **({"list": self._array_length(param, operand)} if param.own.list else {}),
            }
        inherited |= {"doc": operand.doc} if operand else {}
        kept = {
            key: value
            for key, value in inherited.items()
            if key not in param.given or (key == "list" and param.own.list == Limits() and isinstance(param.own, Attr))
        }
        return replace(param.own, **kept)

    def interface(self) -> Interface:
        entry = self._entry
        declared = [(param, self._declared(param)) for param in entry.params]
        inputs = tuple(each for param, each in declared if isinstance(each, Tensor) and not param.out)
        outputs = tuple(each for param, each in declared if isinstance(each, Tensor) and param.out)
        if twin := next((each for each in inputs if outputs and each.name == outputs[0].name), None):
            read, written = sharing_choices(twin, outputs[0], {*self._renaming.own, *self._renaming.declared})
            inputs, outputs = tuple(read if each is twin else each for each in inputs), (written,)
        optional = {each.name for each in inputs if each.optional}
        in_place = tuple(
            Tensor(
                param.name,
                param.own.span,
                shape=self._own_shape(param, operand),
                list=operand.list and Limits(),
                optional=param.name in optional,
            )
            for name, param in reversed(self.mapped.items())
            if not param.out and not entry.manual and isinstance(operand := self._operands[name], Tensor)
            if any(each.name == name for each in self._op.outputs)
            and (self.launches_once or any(r.name == param.name for r in entry.run))
        )
        lets = tuple(
            Let(self._renaming.replacements[spelled(let.name)], let.span, self._per_chip(let.value))
            for let in self._op.lets
            if spelled(let.name) in self._renaming.replacements
        )
        attrs = tuple(each for _, each in declared if isinstance(each, Attr))
        checks = (*self._checks(self._op.checks), *entry.checks)
        lets = (*self._attr_lets, *lets, *entry.lets)
        return Interface(inputs, attrs, (*outputs, *in_place), entry.broadcast or self._broadcast(), lets, checks)

    def _own_shape(self, param: Param, operand: Tensor) -> Source:
        if operand.list and "index" in self._renaming.own:
            raise self._renaming.hides("index")
        return restated(f"{spelled(param.name)}{'[index]' if operand.list else ''}.shape", param.own.span)

    def kind_checks(self, has_odd_size: Callable[[str], bool]) -> Iterator[Check]:
        """The limits of the tiling kind. `has_odd_size` says whether a param's elements may not be whole bytes."""

        def outer(name: str) -> str:
            return self.mapped[name].name if name in self.mapped else name

        for check in self._checks(self._core.kind_checks):
            assert check.id and check.message
            _, name, *key = check.id.text.split(".")
            if key != ["dtype"] or has_odd_size(outer(name)):
                id = f"tiling.{outer(name)}.{key[0]}" if key else check.id.text
                message = _NAMED_OPERAND.sub(lambda found: outer(found[0]), check.message.text)
                yield replace(check, id=restated(id, check.id.span), message=restated(message, check.message.span))

    def _checks(self, checks: tuple[Check, ...]) -> Iterator[Check]:
        for check in checks:
            when = check.when and self._renaming.source(check.when)
            require = self._renaming.source(check.require)
            if not (require and "aclnn" in check.at and (when or not check.when)):
                continue
            message = check.message and self._renaming.message(check.message)
            for name, without in self._newly_optional.items():
                if not without.source(check.require) or (check.when and not without.source(check.when)):
                    when = restated(f"{name} is not None" + (f" and ({when.text})" if when else ""), check.require.span)
                elif check.message and not without.message(check.message):
                    message = None
            yield Check(require, check.id, when, message)

    def _without(self, operand: str) -> Renaming:
        """The renaming that an entry would have if it lacked this operand."""
        renaming = self._renaming
        accessors = {key: text for key, text in renaming.accessors.items() if key[0] != operand}
        lost = {operand}
        while lost:
            kept = {name: text for name, text in renaming.replacements.items() if name not in lost}
            renaming = replace(renaming, replacements=kept, accessors=accessors)
            lets = (let for let in self._op.lets if spelled(let.name) in kept)
            lost = {spelled(let.name) for let in lets if not all(map(renaming.source, self._chips(let.value).values()))}
        return renaming

    def max_kernel_args(self) -> PerChip[Source]:
        return self._per_chip(self._core.spec.max_kernel_args) if self.launches_once else {}

    def _broadcast(self) -> Broadcast | None:
        if (broadcast := self._op.broadcast) is None:
            return None
        names = [each.text for each in broadcast.of] or [each.name for each in self._op.inputs]
        params = [self.mapped.get(name) for name in names if self._renaming.presence.get(spelled(name), True)]
        tensors = [restated(param.name, broadcast.span) for param in params if param and isinstance(param.own, Tensor)]
        return replace(broadcast, of=tuple(tensors)) if tensors and len(tensors) == len(params) else None

    def rows(self) -> tuple[list[str], dict[str, tuple[Row, ...]]]:
        """The params that keep their columns of the operator's `dtypes`, and those columns."""
        written = [each.name for each in (*self._op.inputs, *self._op.outputs)]
        written = list(dict.fromkeys(written))
        kept = [
            (position, param)
            for position, name in enumerate(written)
            if (param := self.mapped.get(name)) and isinstance(param.own, Tensor) and "dtype" not in param.given
        ]

        def cells(row: Row) -> Iterator[tuple[str, str | None]]:
            for position, param in kept:
                yield (row.cells[position][0], None) if "format" in param.given else row.cells[position]

        rows = {
            soc: tuple(Row(tuple(cells(row)), row.span) for row in own)
            for soc, own in self._chips(self._op.rows).items()
        }
        return [param.name for _, param in kept], rows if kept else {}


def _only_dim(tensor: Tensor) -> Source | None:
    """What the pattern of a one-dimensional input says of its length."""
    pattern = tensor.shape and Parsed(tensor.shape).tree
    if not (tensor.shape and isinstance(pattern, ast.List) and len(pattern.elts) == 1):
        return None
    text = ast.unparse(pattern.elts[0])
    return None if text == "_" or text.startswith("*") else restated(text, tensor.shape.span)
