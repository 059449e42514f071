"""Rules and inferred dtypes and formats from an explicit `dtypes` table."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from math import prod
from operator import itemgetter

from opgen.expr.build import all_of, length, read, same_format
from opgen.expr.nodes import TRUE, Cond, Const, Expr, anything, number, test
from opgen.expr.types import DTYPE, FORMAT, TABLE
from opgen.ir.rules import Part, Stage
from opgen.lower.choices import Choices, ChoiceTable, dtype_set_rules, format_rules, one_dtype_rule
from opgen.lower.draft import Draft, TensorSubject, listed
from opgen.lower.limits import KERNEL_LAYERS
from opgen.lower.scope import by_chips, chosen_by_chip, map_chips
from opgen.spec.model import Row


def column(draft: Draft, tensor: TensorSubject, fact: int) -> Choices:
    """The dtypes (0) or the formats (1) in a tensor's column; empty if it has none."""
    if tensor not in (columns := draft.columns):
        return {}
    position = columns.index(tensor)
    cells = {soc: [row.cells[position][fact] for row in rows] for soc, rows in draft.interface.rows.items()}
    if not any(any(names) for names in cells.values()):
        return {}
    type = (DTYPE, FORMAT)[fact]
    return {
        soc: tuple(Const(name, type) for name in dict.fromkeys(n or "ND" for n in names))
        for soc, names in cells.items()
    }


def table_rules(draft: Draft, table: ChoiceTable) -> None:
    tensors = draft.columns
    for tensor in tensors:
        _refuse_second_list(draft, tensor)
        dtype_set_rules(draft, table, tensor, column(draft, tensor, 0))
        if tensor.is_list:
            one_dtype_rule(draft, tensor)
        format_rules(draft, table, tensor, formats := column(draft, tensor, 1))
        if tensor.is_list and any(len(each) > 1 for each in formats.values()):  # a row is held against the first
            own, first = (read(each, "storage_format") for each in (tensor.each, tensor.first))
            unlike = (" has format ", own, f", but must have that of {tensor.name}[0], ", first)
            draft.about(tensor, "format.same", same_format(own, first), unlike, Stage.DTYPES, at=KERNEL_LAYERS)
    cells = [(i, fact) for i, tensor in enumerate(tensors) for fact in (0, 1) if column(draft, tensor, fact)]
    for socs, rows in by_chips(draft.interface.rows, draft.socs):
        varying = [(i, fact) for i, fact in cells if len({_name(row, i, fact) for row in rows}) > 1]
        distinct = tuple(dict.fromkeys(tuple(_name(row, i, fact) for i, fact in varying) for row in rows))
        if len(distinct) == prod(len(set(names)) for names in zip(*distinct, strict=True)):
            continue
        values = [_cell(tensors[i], fact) for i, fact in varying]
        named: list[Sequence[Part]] = [
            (f"{tensors[i].name} ", value) for (i, _), value in zip(varying, values, strict=True)
        ]
        chip = f" on {' and '.join(socs)}" if socs else ""
        message = ("no kernel takes ", *listed(named, "and"), f" together{chip}")
        condition = test("in_rows", Const(distinct, TABLE), *values)
        draft.add("dtypes", condition, message, Stage.DTYPES, rows[0].span, KERNEL_LAYERS, socs=socs, explained=True)


def _refuse_second_list(draft: Draft, tensor: TensorSubject) -> None:
    """An output's own `dtype` says what to infer. Any other key would only repeat its column or contradict it."""
    declared = tensor.declared
    own = {"dtype": declared.dtype if tensor.operand.role == "input" else {}, "format": declared.format}
    for fact, (key, choices) in enumerate(own.items()):
        if choices and column(draft, tensor, fact) and not draft.is_entry:
            message = f"`dtypes` already gives the {key}s of '{tensor.name}'"
            draft.scope.report(next(iter(choices.values()))[0].span, "conflict", message, f"remove this `{key}`")


def _cell(tensor: TensorSubject, fact: int) -> Expr:
    value = read(tensor.first, "storage_format") if fact else read(tensor.ref, "dtype")
    return Cond(there, value, anything(value.type), value.type) if (there := counts_when(tensor)) else value


def counts_when(tensor: TensorSubject) -> Expr | None:
    """None if there is always a tensor to hold against a row. An empty list is as good as absent."""
    limits = tensor.declared.list
    least = [*limits.min.values(), *limits.exact.values()] if limits else []
    if all(each.text.isdecimal() and int(each.text) > 0 for each in least):
        return tensor.when
    return all_of([tensor.when or TRUE, test(">", length(tensor.ref), number(0))])


def from_rows(draft: Draft, output: TensorSubject, fact: int) -> Expr | None:
    """The dtype (0) or the format (1) that the first row which matches the inputs gives the output."""
    if not column(draft, output, fact):
        return None
    position = draft.columns.index(output)
    every_row = [row for rows in draft.interface.rows.values() for row in rows]
    keys = [(i, each) for i, tensor in enumerate(draft.inputs) for each in {0, fact} if column(draft, tensor, each)]
    if fact and output.declared.dtype:  # which may choose among rows with the same inputs
        keys.append((position, 0))
    if fact and len({_name(row, position, fact) for row in every_row}) == 1:
        return Const(_name(every_row[0], position, fact), FORMAT)
    for i, each in keys:
        same = each == fact and all(_name(row, i, fact) == _name(row, position, fact) for row in every_row)
        if same and not counts_when(draft.inputs[i]):
            return _cell(draft.inputs[i], fact)

    def cell(i: int, each: int) -> Expr:
        return read(output.ref, "dtype") if i == position else _cell(draft.inputs[i], each)

    def first_results(rows: Sequence[Row]) -> dict[tuple[str, ...], str]:
        results: dict[tuple[str, ...], str] = {}
        for row in rows:
            results.setdefault(tuple(_name(row, *key) for key in keys), _name(row, position, fact))
        return results

    def lookup(rows: Sequence[Row]) -> Expr:
        results = list(first_results(rows).items())
        if not any(map(counts_when, draft.inputs)):  # then at most one row matches, and their order is free
            order = list(dict.fromkeys(name for _, name in results))
            results.sort(key=lambda result: order.index(result[1]))
        *others, (last, _) = [(name, tuple(key for key, _ in run)) for name, run in groupby(results, itemgetter(1))]
        type, cells = (DTYPE, FORMAT)[fact], [cell(*key) for key in keys]
        result: Expr = Const(last, type)
        for name, matching in reversed(others):
            result = Cond(test("in_rows", Const(matching, TABLE), *cells), Const(name, type), result, type)
        return result

    merged = first_results(every_row).items()
    if all(first_results(rows).items() <= merged for rows in draft.interface.rows.values()):
        return lookup(every_row)
    return chosen_by_chip(map_chips(draft.interface.rows, lookup), draft.socs)


def _name(row: Row, position: int, fact: int) -> str:
    return row.cells[position][fact] or "ND"
