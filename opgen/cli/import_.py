"""`opgen import`."""

from __future__ import annotations

import argparse
import json
import os
import re
import sys
from pathlib import Path
from typing import Any

from opgen.cann.chips import CHIPS, find_chip
from opgen.cli.progress import progress
from opgen.diagnostics import UsageError, printable
from opgen.importers.confirm import Imported
from opgen.importers.files import Results, import_files
from opgen.importers.model import Unusable
from opgen.settings import Settings, find_settings
from opgen.spec.discover import SETTINGS_NAME
from opgen.spec.names import snake_case


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="*_def.cpp, msopgen JSON or CANNBot YAML")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="the folder for the specs")
    parser.add_argument(
        "--soc",
        action="append",
        default=[],
        metavar="CHIP[,CHIP]",
        help="the chips of a source that names none; of any other source, the ones to keep",
    )
    parser.add_argument("-I", dest="folders", action="append", default=[], metavar="DIR", help="a folder of headers")
    parser.add_argument("-D", dest="macros", action="append", default=[], metavar="NAME[=VALUE]", help="a macro")
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(args: argparse.Namespace) -> int:
    socs = [_chip(name) for value in args.soc for name in value.split(",")]
    flags = [*(f"-I{os.path.abspath(each)}" for each in args.folders), *(f"-D{each}" for each in args.macros if each)]
    settings = find_settings(args.output)
    paths = list({os.path.abspath(path): path for path in args.files}.values())
    results: dict[Path, Results] = {}
    with progress("Importing", len(paths)) as advance:
        for path, found in import_files(paths, socs, flags):
            results[path] = found
            advance()
    imported: list[dict[str, Any]] = []
    errors: list[dict[str, str]] = []
    sources: dict[Path, Path] = {}
    for path in paths:
        for result in results[path]:
            try:
                if isinstance(result, Unusable):
                    raise result
                spec = args.output / _place(path, result.op, len(results[path]) == 1, args.output, settings)
                if spec in sources:
                    raise Unusable(f"{result.op} would go to {spec}, as {sources[spec]} did; import it with another -o")
                imported.append(_write(path, spec, result))
                sources[spec] = path
            except Unusable as error:
                errors.append({"source": str(path), "message": str(error)})
    if args.format == "json":
        print(json.dumps({"imported": imported, "errors": errors}))
    else:
        _print(imported, errors)
    return 2 if errors else 0


def _chip(name: str) -> str:
    if chip := find_chip(name.strip().removeprefix("ai_core-")):
        return chip
    raise UsageError(f"--soc: {name!r} is not a known chip; they are {', '.join(CHIPS)}")


def _place(source: Path, op: str, is_alone: bool, output: Path, settings: Settings) -> Path:
    """`abs_def.cpp` gives `abs.yaml`, and in an ops-* layout its category, so that rendering leads back to it."""
    own = re.fullmatch(r"(\w+)_def\.cpp", source.name) if is_alone else None
    name = Path(f"{own[1] if own else snake_case(op)}.yaml")
    if name.name == SETTINGS_NAME:
        raise Unusable(f"its spec would be named {SETTINGS_NAME}, like the settings file")
    host = Path(os.path.abspath(source)).parent
    category = host.parent.parent
    is_in_tree = host.name == "op_host" and settings.output in category.parents
    if is_in_tree and Path(os.path.abspath(output)) == settings.specs:
        return category.relative_to(str(settings.output)) / name
    return name


def _write(source: Path, spec: Path, result: Imported) -> dict[str, Any]:
    content = result.text.encode()
    try:
        is_new = not os.path.lexists(spec)
        if is_new:
            spec.parent.mkdir(parents=True, exist_ok=True)
            _create(spec, content)
        elif not spec.is_file() or spec.read_bytes() != content:
            raise Unusable(f"{spec} exists already, and was left alone; move it away or choose another -o")
    except OSError as error:
        raise Unusable(f"cannot create {spec}: {error.strerror}") from None
    found = {"source": str(source), "op": result.op, "spec": str(spec), "written": is_new}
    return found | {"unfinished": result.unfinished, "notes": result.notes}


def _create(spec: Path, content: bytes) -> None:
    """Half a spec would block the next import."""
    with spec.open("xb", buffering=0) as file:
        try:
            while content:
                content = content[file.write(content) :]
        except OSError:
            spec.unlink()
            raise


def _print(imported: list[dict[str, Any]], errors: list[dict[str, str]]) -> None:
    for each in imported:
        print(printable(f"{each['spec']}: {each['op']}{'' if each['written'] else ' (unchanged)'}"))
        if each["unfinished"]:
            print(f'  fill in the "?" of {", ".join(each["unfinished"])}')
        for note in each["notes"]:
            print(f"  note: {printable(note)}")
    sys.stdout.flush()
    for error in errors:
        print(printable(f"{error['source']}: error: {error['message']}"), file=sys.stderr)
    print(f"{len(imported)} imported" + (f", {len(errors)} failed" if errors else ""))
