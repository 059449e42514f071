"""Dtype rows: the combinations that the definition lists for each chip."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, combinations, product

from opgen.cann.formats import PLAIN
from opgen.diagnostics import SpecError, fault
from opgen.expr.nodes import FALSE, SOC, TRUE, Call, Cond, Const, Expr, Ref, is_call
from opgen.expr.show import show
from opgen.expr.simplify import simplify
from opgen.expr.types import CHIP, DTYPE, FORMAT
from opgen.ir.lets import Lets, reads_through, walk_through
from opgen.ir.operator import Row
from opgen.lower.choices import ANY_FORMAT, ChoiceTable
from opgen.lower.draft import Draft, TensorSubject
from opgen.spec.limits import MAX_ROWS

# What is chosen so far: (operand, "dtype" or "format") to a name. A dtype attr has a "dtype" too.
# A row that is there for calls without an optional input also has (that input, "absent").
Chosen = Mapping[tuple[Ref, str], str]
MAX_DECIDING_OPTIONALS = 6  # the rows are worked out for every combination of them
_MOST_TRIED = 8 * MAX_ROWS
_FACTS = {"dtype": "dtype", "format": "format", "storage_format": "format"}


def _operand_of(expr: Expr) -> Ref | None:
    subject = expr.args[0] if isinstance(expr, Call) and expr.function in ("at", "member") else expr
    return subject if isinstance(subject, Ref) else None


def folded(expr: Expr, chosen: Chosen, soc: str, lets: Lets) -> Expr:
    """`expr` as far as one row and chip decide it. An operand is present unless the row says otherwise."""
    constants: dict[str, Expr | None] = {}

    def known(node: Expr) -> Expr | None:
        if isinstance(node, Ref):
            if node.space == "let" and node.name in lets:
                if node.name not in constants:
                    value = simplify(lets[node.name], known)
                    constants[node.name] = value if isinstance(value, Const) else None
                return constants[node.name]
            if node.space == "attr" and (node, "dtype") in chosen:
                return Const(chosen[node, "dtype"], DTYPE)
            return Const(soc, CHIP) if node == SOC else None
        if not isinstance(node, Call):
            return None
        if node.function in _FACTS and (operand := _operand_of(node.args[0])):
            name = chosen.get((operand, _FACTS[node.function]))
            return Const(name, node.type) if name else None
        if node.function == "present" and chosen:
            return FALSE if (node.args[0], "absent") in chosen else TRUE
        return None

    return simplify(expr, known)


def _distinct(rows: Iterable[Chosen], tensor: TensorSubject) -> list[Chosen]:
    kept = {}
    for row in rows:
        kept[frozenset(row.items())] = row
        if len(kept) > MAX_ROWS:
            raise _too_many_rows(tensor)
    return list(kept.values())


def _too_many_rows(tensor: TensorSubject) -> SpecError:
    hint = "tie operands together, or list the rows under `dtypes`"
    return fault(tensor.span, "limit", f"the choices make more than {MAX_ROWS:,} dtype rows", hint)


class RowBuilder:
    def __init__(self, draft: Draft, table: ChoiceTable) -> None:
        self._draft = draft
        self._table = table
        self._lets = draft.scope.lets

    def rows(self, filters: Sequence[Expr]) -> dict[str, tuple[Row, ...]]:
        """Each chip's rows, less those that fail one of `filters`."""
        draft = self._draft
        filters = [each for each in filters if self._reads_only_kinds(each)]
        reads_chip = any(SOC in reads_through(each, self._lets) for each in [*filters, *self._every_choice()])
        built: dict[object, tuple[Row, ...]] = {}
        rows = {}
        for soc in draft.socs:
            key = soc if reads_chip else self._written(soc)
            if key not in built:
                built[key] = self._chip_rows(soc, filters)
            rows[soc] = built[key]
            if not rows[soc]:
                message = f"no combination of dtypes and formats is left on {soc}"
                raise fault(draft.tensors[0].span, "no-rows", message, "a check refuses every one, or drop the chip")
        return rows

    def _chip_rows(self, soc: str, filters: Sequence[Expr]) -> tuple[Row, ...]:
        """Those with every input, then a row for each call without some that none of them matches."""
        tensors = self._draft.tensors
        chosen_by = self._tested(self._every_choice())
        if len(chosen_by) > MAX_DECIDING_OPTIONALS:
            message = f"dtype and format choices can test the presence of at most {MAX_DECIDING_OPTIONALS} inputs"
            raise fault(tensors[0].span, "limit", message, "list the rows under `dtypes`")
        excusing = {each: [ref for ref in self._tested([each]) if ref not in chosen_by] for each in filters}
        sets = (absent for size in range(len(chosen_by) + 1) for absent in combinations(chosen_by, size))
        pending = deque(chosen for absent in sets for chosen in self._expand(soc, absent))
        found: list[Row] = []
        matched: dict[tuple[int, ...], set[Row]] = {}  # the found rows, by the positions that a call has
        tried = set()
        while pending:
            chosen = pending.popleft()
            row = tuple((chosen[each.ref, "dtype"], chosen[each.ref, "format"]) for each in tensors)
            there = tuple(i for i, each in enumerate(tensors) if (each.ref, "absent") not in chosen)
            if there not in matched:
                matched[there] = {tuple(each[i] for i in there) for each in found}
            call = frozenset(item for item in chosen.items() if (item[0][0], "absent") not in chosen)
            if tuple(row[i] for i in there) in matched[there] or call in tried:
                continue
            tried.add(call)
            if failed := next((each for each in filters if self._fails(each, chosen, soc)), None):
                pending += (
                    {**chosen, (ref, "absent"): ""} for ref in excusing[failed] if (ref, "absent") not in chosen
                )
            else:
                found.append(row)
                for positions, rows in matched.items():
                    rows.add(tuple(row[i] for i in positions))
            if len(tried) > _MOST_TRIED:
                raise _too_many_rows(tensors[0])
        return tuple(found)

    def _tested(self, exprs: Iterable[Expr]) -> list[Ref]:
        """The optional inputs whose presence they read."""
        parts = {node for each in exprs for node in walk_through(each, self._lets)}
        return [each.ref for each in self._draft.inputs if each.when in parts]

    def _every_choice(self) -> set[Expr]:
        tables = (
            each for tensor in self._draft.tensors for each in (self._table.dtypes(tensor), self._table.formats(tensor))
        )
        return {
            choice
            for table in tables
            for choices in table.values()
            for choice in choices
            if not isinstance(choice, Const)
        }

    def _written(self, soc: str) -> object:
        draft, table = self._draft, self._table
        choices = tuple((table.dtypes(each).get(soc), table.formats(each)[soc]) for each in draft.tensors)
        return choices, draft.interface.rows.get(soc), tuple(attr.declared.one_of.get(soc) for attr in draft.attrs)

    def _expand(self, soc: str, absent: Sequence[Ref]) -> list[Chosen]:
        draft = self._draft
        rows: list[Chosen] = [
            {
                (each.ref, fact): name
                for each, cell in zip(draft.columns, row.cells, strict=True)
                for fact, name in zip(("dtype", "format"), cell, strict=True)
                if name
            }
            for row in draft.interface.rows.get(soc, ())
        ] or [{}]
        rows = [{**row, **{(each, "absent"): "" for each in absent}} for row in rows]
        for tensor in draft.tensors:
            for fact, table in (("dtype", self._table.dtypes(tensor)), ("format", self._table.formats(tensor))):
                if all((tensor.ref, fact) in row for row in rows):
                    continue
                widened = (self._choose(rows, tensor, fact, choice, soc) for choice in table[soc])
                rows = _distinct(chain.from_iterable(widened), tensor)
        return rows

    def _choose(self, rows: list[Chosen], tensor: TensorSubject, fact: str, choice: Expr, soc: str) -> Iterator[Chosen]:
        key = (tensor.ref, fact)
        if not isinstance(choice, Const):
            for attr in self._draft.attrs:
                if (
                    attr.ref.type == DTYPE
                    and attr.ref in reads_through(choice, self._lets)
                    and soc in attr.declared.one_of
                ):
                    names = attr.declared.one_of[soc]
                    rows = _distinct(({(attr.ref, "dtype"): name, **row} for name in names for row in rows), tensor)
        for row in rows:
            if key in row:
                yield row
            else:
                yield from ({**row, key: name} for name in self._outcomes(choice, row, soc, tensor))

    def _outcomes(self, choice: Expr, row: Chosen, soc: str, tensor: TensorSubject) -> list[str]:
        if choice == ANY_FORMAT:
            return ["ND"]
        value = choice if isinstance(choice, Const) else folded(choice, row, soc, self._lets)
        if isinstance(value, Const):
            return [value.value]
        if isinstance(value, Cond):
            return [
                name for branch in (value.then, value.otherwise) for name in self._outcomes(branch, row, soc, tensor)
            ]
        if isinstance(value, Ref) and value.space == "let":
            return self._outcomes(self._lets[value.name], row, soc, tensor)
        if isinstance(value, Call) and value.function == "promote" and all(isinstance(a, Const) for a in value.args):
            return []
        is_attr = isinstance(value, Ref) and value.space == "attr"
        hint = f"give '{show(value)}' a `one_of`" if is_attr else "list the rows under `dtypes`"
        raise fault(tensor.span, "no-rows", f"the definition cannot list what `{show(value)}` may be", hint)

    def _reads_only_kinds(self, condition: Expr) -> bool:
        return any(is_call(node, *_FACTS) for node in walk_through(condition, self._lets))

    def _fails(self, condition: Expr, row: Chosen, soc: str) -> bool:
        """An ND cell stands for every plain format, so the row is dropped only if the check fails on all."""
        parts = list(walk_through(condition, self._lets))
        named = [part.value for part in parts if isinstance(part, Const) and part.type == FORMAT]
        stand_ins = dict.fromkeys([*(name for name in named if name in PLAIN), "ND", "NCL"])
        read_formats = {
            _operand_of(p.args[0]) for p in parts if isinstance(p, Call) and _FACTS.get(p.function) == "format"
        }
        loose = [key for key, name in row.items() if key[0] in read_formats and (key[1], name) == ("format", "ND")][:4]
        variants = ({**row, **dict(zip(loose, names, strict=True))} for names in product(stand_ins, repeat=len(loose)))
        return all(folded(condition, variant, soc, self._lets) == FALSE for variant in variants)
