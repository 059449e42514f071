"""Sends each file to the reader of its format. A file that fails costs only itself."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from opgen.importers.cannbot import read_cannbot
from opgen.importers.confirm import Imported, confirmed
from opgen.importers.definition import read_definition
from opgen.importers.dump import dump_definitions
from opgen.importers.model import NO_CHIP, Signature, Unusable
from opgen.importers.msopgen import operator_objects, read_operator

MAX_SOURCE_BYTES = 10 * 1024 * 1024
_CPP = (".cpp", ".cc", ".cxx")

Results = list[Imported | Unusable]


def import_files(paths: Sequence[Path], socs: Sequence[str], flags: Sequence[str]) -> Iterator[tuple[Path, Results]]:
    """For each file, in any order, a result for each of its operators. `flags` go to the compiler."""
    sources = []
    for path in paths:
        try:
            _check(path)
            if path.suffix.lower() in _CPP:
                sources.append(path)
            else:
                yield path, [_attempt(read, socs) for read in _readers(path)]
        except Unusable as error:
            yield path, [error]
    for path, dumps in dump_definitions(sources, flags):
        if isinstance(dumps, Unusable):
            yield path, [dumps]
        else:
            yield path, [_attempt(partial(read_definition, dump), socs) for dump in dumps]


def _check(path: Path) -> None:
    if not path.is_file():
        raise Unusable("it is not a file; name the files in it" if path.is_dir() else "there is no such file")
    if path.suffix.lower() not in (*_CPP, ".json", ".yaml", ".yml"):
        raise Unusable("the name must end in .cpp (a definition), .json (for msopgen) or .yaml (a CANNBot spec)")
    if path.stat().st_size > MAX_SOURCE_BYTES:
        raise Unusable(f"it is larger than {MAX_SOURCE_BYTES:,} bytes")


def _readers(path: Path) -> list[Callable[[], Signature]]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise Unusable(f"cannot read it: {error.strerror}") from None
    if path.suffix.lower() == ".json":
        return [partial(read_operator, item) for item in operator_objects(data)]
    return [partial(read_cannbot, str(path), data)]


def _attempt(read: Callable[[], Signature], socs: Sequence[str]) -> Imported | Unusable:
    op = ""
    try:
        signature = read()
        op = f"{signature.op}: "
        if socs:
            _keep_chips(signature, socs)
        return confirmed(signature)
    except Unusable as error:
        return Unusable(f"{op}{error}")


def _keep_chips(signature: Signature, socs: Sequence[str]) -> None:
    if NO_CHIP in signature.rows:
        signature.rows = dict.fromkeys(socs, signature.rows[NO_CHIP])
        return
    listed = ", ".join(signature.rows)
    left_out = [soc for soc in signature.rows if soc not in socs]
    signature.rows = {soc: rows for soc, rows in signature.rows.items() if soc in socs}
    if not signature.rows:
        raise Unusable(f"--soc names none of its chips, which are {listed}")
    signature.notes += [f"--soc leaves out {', '.join(left_out)}."] * bool(left_out)
