"""`opgen explain`."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opgen.diagnostics import printable
from opgen.explain import Explanation, explain
from opgen.lower.library import load_library

_WIDEST_PADDED = 60  # a longer cell pushes its own line out, and leaves the others alone


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("specs", nargs="+", metavar="SPECS", help="spec files, or folders that hold them")
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(args: argparse.Namespace) -> int:
    explained = list(map(explain, load_library(args.specs).operators()))
    if args.format == "json":
        print(json.dumps({"operators": explained}))
        return 0
    blocks = [block for operator in explained for block in _blocks(operator) if isinstance(block, str) or block.rows]
    if sys.stdout.isatty():
        _print_styled(blocks)
    else:
        print("\n\n".join(printable(block) if isinstance(block, str) else _plain(block) for block in blocks))
    return 0


def _blocks(operator: Explanation) -> Iterator[str | Table]:
    """Headings and tables."""
    yield _heading(operator["op"], operator)
    yield from _contract_tables(operator)
    tiling = dict(operator["tiling"] or {})
    facts = [*tiling.pop("data", {}).items(), *tiling.items()]
    yield Table("Tiling", (), [(key, ", ".join(value) if isinstance(value, list) else value) for key, value in facts])
    chips: dict[tuple[tuple[str, ...], ...], list[str]] = {}
    for soc, rows in operator["rows"].items():
        cells = tuple(tuple("/".join(cell).removesuffix("/ND") for cell in row) for row in rows)
        chips.setdefault(cells, []).append(soc)
    for rows, socs in chips.items():
        yield Table(f"Dtype rows on {', '.join(socs)}", operator["columns"], rows)
    for entry in operator["entries"]:
        yield _heading(f"{entry['api']}({', '.join(entry['params'])})", entry)
        yield from _contract_tables(entry)


def _heading(name: str, described: Explanation) -> str:
    summary = " ".join(described["summary"].split())
    return f"{name}: {summary}" if summary else name


def _contract_tables(described: Explanation) -> Iterator[Table]:
    rules = []
    for rule in described["rules"]:
        chips = "" if rule["socs"] == described["socs"] else f"on {', '.join(rule['socs'])}: "
        when = f"when {rule['when']}: " if rule["when"] else ""
        rules.append((rule["id"], " ".join(rule["layers"]), chips + when + rule["condition"]))
    yield Table("Rules, in the order applied", ("id", "layers", "condition"), rules)
    yield Table("Names", (), list(described["lets"].items()))
    outputs = described["outputs"]
    yield Table(
        "Outputs", (), [(each["name"], key, value) for each in outputs for key, value in each.items() if key != "name"]
    )


def _lines(table: Table) -> list[list[str]]:
    return [list(map(printable, row)) for row in (table.header, *table.rows) if row]


def _plain(table: Table) -> str:
    lines = _lines(table)
    widths = [min(_WIDEST_PADDED, max(map(len, column))) for column in zip(*lines, strict=True)]
    return "\n".join([f"{table.title}:", *("  " + "  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)])


def _print_styled(blocks: Sequence[str | Table]) -> None:
    from rich import box, table
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False)
    for block in blocks:
        if isinstance(block, str):
            console.print(printable(block), style="bold", end="\n\n")
            continue
        grid = table.Table(box=box.SIMPLE_HEAD, show_header=bool(block.header), show_edge=False)
        for position in range(len(block.rows[0])):
            header = block.header[position] if block.header else ""
            grid.add_column(header, style="" if position else "cyan", overflow="fold")
        for row in block.rows:
            grid.add_row(*map(printable, row))
        console.print(block.title, style="underline")
        console.print(grid, "")
