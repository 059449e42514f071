"""Rules and inferred dtypes from an explicit `dtypes` table."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from opgen.expr.build import read
from opgen.expr.nodes import Cond, Const, Expr, anything, call, number, test
from opgen.expr.types import DTYPE, FORMAT, TABLE, TENSOR
from opgen.ir.rules import Part, Stage
from opgen.lower.choices import Choices, ChoiceTable, dtype_set_rules, format_rules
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
        format_rules(draft, table, tensor, column(draft, tensor, 1))
    cells = [(i, fact) for i, tensor in enumerate(tensors) for fact in (0, 1) if column(draft, tensor, fact)]
    for socs, rows in by_chips(draft.interface.rows, draft.socs):
        varying = [(i, fact) for i, fact in cells if len({row.cells[i][fact] or "ND" for row in rows}) > 1]
        distinct = tuple(dict.fromkeys(tuple(row.cells[i][fact] or "ND" for i, fact in varying) for row in rows))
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
    first = call("at", TENSOR, tensor.ref, number(0)) if tensor.is_list else tensor.ref
    value = read(first, "storage_format") if fact else read(tensor.ref, "dtype")
    return Cond(tensor.when, value, anything(value.type), value.type) if tensor.when else value


def dtype_from_rows(draft: Draft, output: TensorSubject) -> Expr | None:
    """What the first row that matches the inputs gives the output."""
    if output not in (tensors := draft.columns):
        return None
    position = tensors.index(output)
    every_row = [row for rows in draft.interface.rows.values() for row in rows]
    for i, source in enumerate(draft.inputs):
        if not source.when and all(row.cells[i][0] == row.cells[position][0] for row in every_row):
            return read(source.ref, "dtype")
    merged = _lookup(draft, every_row, position)
    per_chip = map_chips(draft.interface.rows, lambda rows: _lookup(draft, rows, position))
    agreed = all(
        _first_results(draft, rows, position).items() <= _first_results(draft, every_row, position).items()
        for rows in draft.interface.rows.values()
    )
    return merged if agreed else chosen_by_chip(per_chip, draft.socs)


def _first_results(draft: Draft, rows: Sequence[Row], position: int) -> dict[tuple[str, ...], str]:
    results: dict[tuple[str, ...], str] = {}
    for row in rows:
        results.setdefault(tuple(cell[0] for cell in row.cells[: len(draft.inputs)]), row.cells[position][0])
    return results


def _lookup(draft: Draft, rows: Sequence[Row], position: int) -> Expr:
    by_result: dict[str, list[tuple[str, ...]]] = {}
    for inputs, name in _first_results(draft, rows, position).items():
        by_result.setdefault(name, []).append(inputs)
    *others, (last, _) = by_result.items()
    result: Expr = Const(last, DTYPE)
    cells = [_cell(each, 0) for each in draft.inputs]
    for name, matching in reversed(others):
        result = Cond(test("in_rows", Const(tuple(matching), TABLE), *cells), Const(name, DTYPE), result, DTYPE)
    return result
