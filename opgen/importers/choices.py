"""Finds the lists and ties whose product is exactly a table of rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

Table = Sequence[tuple[str, ...]]
# What a column may hold after each combination of the columns before it.
_Options = Mapping[tuple[str, ...], Sequence[str]]


class Choice(NamedTuple):
    ties: tuple[int, ...]  # earlier columns
    values: tuple[str, ...]

    def fits(self, options: _Options) -> bool:
        return all(
            {*self.values, *(before[tie] for tie in self.ties)} == set(allowed) for before, allowed in options.items()
        )


def choose(tables: Mapping[str, Table], column: int, sources: Sequence[int]) -> dict[str, Choice] | None:
    """A column's choice on each chip, as few distinct ones as can be. It may be tied to `sources`, best first."""
    options = {soc: _options(table, column) for soc, table in tables.items()}
    # A bare tie may serve several chips whose constants differ.
    candidates = [*(_shortest(each, sources) for each in options.values()), *(Choice((tie,), ()) for tie in sources)]
    fitting = {choice: [soc for soc in tables if choice.fits(options[soc])] for choice in candidates}
    chosen: dict[str, Choice] = {}
    for choice in sorted(candidates, key=lambda each: -len(fitting[each])):
        chosen = dict.fromkeys(fitting[choice], choice) | chosen
    return {soc: chosen[soc] for soc in tables} if len(chosen) == len(tables) else None


def is_determined(table: Table, column: int, by: int) -> bool:
    """Whether the first `by` columns leave the column one value."""
    return len({row[:by] for row in table}) == len({(*row[:by], row[column]) for row in table})


def _options(table: Table, column: int) -> _Options:
    options: dict[tuple[str, ...], list[str]] = {}
    for row in dict.fromkeys(row[: column + 1] for row in table):
        options.setdefault(row[:column], []).append(row[column])
    return options


def _shortest(options: _Options, sources: Sequence[int]) -> Choice:
    """The choice that fits, if any does."""
    first = next(iter(options.values()))
    values = tuple(value for value in first if all(value in allowed for allowed in options.values()))
    ties = [tie for tie in sources if all(before[tie] in allowed for before, allowed in options.items())]
    for tie in reversed(ties[:]):
        if Choice(tuple(each for each in ties if each != tie), values).fits(options):
            ties.remove(tie)
    return Choice(tuple(ties), values)
