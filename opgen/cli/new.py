"""Write a commented starter spec."""

from __future__ import annotations

import argparse
from pathlib import Path

from opgen.diagnostics import UsageError
from opgen.lower.signature import CLASS_NAME_HINT, is_class_name
from opgen.resources import TEMPLATES
from opgen.spec.discover import SETTINGS_NAME
from opgen.spec.limits import MAX_NAME_LENGTH
from opgen.spec.names import is_identifier, snake_case


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the operator type, such as AddCustom")
    parser.add_argument(
        "-o",
        "--output",
        metavar="DIR",
        type=Path,
        help="the folder to write to (default: op_specs if there is one here, else the current folder)",
    )


def run(args: argparse.Namespace) -> int:
    from jinja2 import StrictUndefined, Template

    name: str = args.name
    if not is_identifier(name) or len(name) > MAX_NAME_LENGTH:
        raise UsageError(f"{name!r} is not an operator type: use ASCII letters, digits and '_', as in AddCustom")
    if name.lower().startswith("aclnn"):
        raise UsageError(f"{name} names an API: give the operator type, without 'aclnn'")
    if not is_class_name(name):
        raise UsageError(f"{name} cannot be an operator type: {CLASS_NAME_HINT}")
    folder: Path = args.output or (Path("op_specs") if Path("op_specs").is_dir() else Path())
    path = folder / f"{snake_case(name)}.yaml"
    if path.name == SETTINGS_NAME:
        raise UsageError(f"{SETTINGS_NAME} is the name of the settings file: choose another operator type")
    starter = (TEMPLATES / "starter.yaml.j2").read_text(encoding="utf-8")
    text = Template(starter, undefined=StrictUndefined, keep_trailing_newline=True).render(name=name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except OSError as error:
        reason = "it already exists" if path.exists() else error.strerror
        raise UsageError(f"cannot create {path}: {reason}") from error
    print(path)
    return 0
