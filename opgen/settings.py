"""Project settings: the optional opgen.yaml."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from opgen.diagnostics import SpecError, UsageError
from opgen.resources import TEMPLATES
from opgen.spec.discover import SETTINGS_NAME, SPECS_FOLDER

CATEGORY_LAYOUTS = ("ops-math", "ops-nn", "ops-cv")
LAYOUTS = ("default", *CATEGORY_LAYOUTS, "msopgen")
HOOK_NAME = "opgen.cmake"  # in each operator's folder, in an ops-* layout
LANGUAGES = ("en", "zh")


class Settings(NamedTuple):
    """Paths are absolute."""

    path: Path | None = None  # the opgen.yaml, if there is one
    output: Path | None = None
    layout: str = "default"
    licence: str = ""  # the text of the header, without comment marks
    style: Path | None = None  # a .clang-format file
    templates: Path | None = None  # a folder of overrides
    language: str = "en"
    specs: Path | None = None  # in an ops-* layout, the folder whose subfolders name the categories


def find_settings(start: Path) -> Settings:
    """The settings of the nearest opgen.yaml at or above `start`, looking no further than the root of a git tree."""
    start = Path(os.path.abspath(start))
    for folder in (start, *start.parents):
        if os.path.isfile(folder / SETTINGS_NAME):
            return _load(folder / SETTINGS_NAME)
        if os.path.isfile(misnamed := folder / "opgen.yml"):
            raise UsageError(f"settings are read only from {SETTINGS_NAME}; rename {os.path.relpath(misnamed)}")
        if os.path.exists(folder / ".git"):
            break
    return Settings()


def _misplaced(overrides: Path) -> Iterator[tuple[Path, Path]]:
    """Files named like one of opgen's templates, but in the wrong folder. Others may be there to be included."""
    own = {path.relative_to(TEMPLATES) for path in TEMPLATES.rglob("*.*")}
    by_name = {path.name: path for path in sorted(own)}
    for path in sorted(each.relative_to(overrides) for each in overrides.rglob("*.*")):
        if path not in own and (meant := by_name.get(path.name) or by_name.get(f"{path.name}.j2")):
            yield path, meant


def _load(path: Path) -> Settings:
    from opgen.spec.decode import Field, Kind, Reader, record
    from opgen.spec.nodes import Node
    from opgen.spec.scalars import TEXT, word
    from opgen.spec.source import read_file

    def place(what: str = "") -> Kind:
        def read(node: Node, reader: Reader) -> Path:
            text = TEXT.read(node, reader)
            found = Path(os.path.normpath(path.parent / os.path.expanduser(text)))
            if what and not (os.path.isfile if what == "file" else os.path.isdir)(found):
                hint = f"paths are relative to {SETTINGS_NAME}"
                raise reader.refuse(node, "missing-path", f"there is no {what} '{text}'", hint)
            return found

        return Kind(read, TEXT.schema)

    licence = Field(TEXT, "The text at the top of every generated file.")
    table = {
        "output": Field(place(), "The folder that generated files go to."),
        "layout": Field(word("layout", LAYOUTS), "How generated files are arranged."),
        "specs": Field(place(), "In an ops-* layout, the folder of specs. Its subfolders name the categories."),
        "licence": licence,
        "license": licence,
        "style": Field(place("file"), "A .clang-format file."),
        "templates": Field(place("folder"), "A folder of templates that replace opgen's own."),
        "language": Field(word("language", LANGUAGES), "The language of generated docs."),
    }
    shown = os.path.relpath(path)
    try:
        data = read_file(path)
    except OSError as error:
        raise UsageError(f"cannot read {shown}: {error.strerror}") from error
    reader = Reader()
    values = reader.read_file(shown, data, record("the settings", table))
    if values and "license" in values:
        if "licence" in values:
            reader.report(values.key("license"), "repeated-key", "'license' and 'licence' are one key", "keep one")
        values["licence"] = values.pop("license")
    for stray, meant in _misplaced(values["templates"]) if values and "templates" in values else ():
        reader.report(values.key("templates"), "missing-path", f"{stray} replaces no template", f"move it to {meant}")
    if reader.diagnostics:
        raise SpecError(reader.diagnostics)
    layout = values.get("layout", "default")
    if layout != "default":  # the others describe a whole repository
        values.setdefault("output", path.parent)
    if layout in CATEGORY_LAYOUTS:
        values.setdefault("specs", path.parent / SPECS_FOLDER)
    return Settings(path, **values)
