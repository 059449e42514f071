"""Writes docs/catalogue.md from the specs in op_specs/. Run it as `python docs/catalogue.py`."""

from __future__ import annotations

import builtins
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from statistics import median
from typing import Any

from opgen.ir.kinds import KINDS
from opgen.ir.operator import Operator
from opgen.lower.library import Library, load_library
from opgen.spec import model
from opgen.spec.load import load_spec
from opgen.spec.source import Source

PAGE = Path(__file__).resolve().with_suffix(".md")
SPECS = PAGE.parents[1] / "op_specs"
SHOWN = 3  # specs for each feature


@dataclass(frozen=True)
class Item:
    path: Path
    lines: int
    operator: Operator
    parts: tuple[Any, ...]  # the spec as written, and all that it contains

    def has(self, kind: type, test: Callable[[Any], object] = lambda _: True) -> bool:
        return any(isinstance(part, kind) and test(part) for part in self.parts)

    @property
    def builtins(self) -> set[str]:
        """The functions that it calls, other than Python's own and l0 functions."""
        texts = (part.text for part in self.parts if isinstance(part, Source))
        return {name for text in texts for name in re.findall(r"\b([a-z]\w*)\(", text) if not hasattr(builtins, name)}

    @property
    def tiling(self) -> str:
        kinds = (f"`{part.kind}`" for part in self.parts if isinstance(part, model.KindTiling))
        otherwise = "guards only" if "tiling" in self.operator.generate else "none"
        return next(kinds, "formulas" if self.operator.tiling else otherwise)

    @property
    def link(self) -> str:
        return f"[{self.operator.name}](../op_specs/{self.path.relative_to(SPECS).as_posix()})"


def _parts(value: Any) -> Iterator[Any]:
    """Leaves out messages, which are prose."""
    if is_dataclass(value):
        yield value
        inner = [getattr(value, each.name) for each in fields(value) if each.name not in ("span", "message")]
    else:
        inner = list(value.values()) if isinstance(value, Mapping) else list(value) if isinstance(value, tuple) else []
    for each in inner:
        yield from _parts(each)


def read_item(library: Library, path: Path) -> Item:
    data = library.read(path)
    return Item(path, len(data.splitlines()), library.operator(path), tuple(_parts(load_spec(str(path), data))))


def _having(kind: type, test: Callable[[Any], object] = lambda _: True) -> Callable[[Item], bool]:
    return lambda item: item.has(kind, test)


def _tiled(tiling: str) -> Callable[[Item], bool]:
    return lambda item: item.tiling == tiling


def _differs(by_chip: Mapping[str, tuple[Source, ...]]) -> bool:
    return len({tuple(each.text for each in choices) for choices in by_chip.values()}) > 1


def _binds_dims(spec: model.Spec) -> bool:
    return any(each.shape and re.search(r"\b[A-Z]\b|\[\*\w", each.shape.text) for each in spec.interface.inputs)


FEATURES: dict[str, Callable[[Item], bool]] = {
    "Inputs that broadcast": _having(model.Broadcast, lambda rule: rule.kind == "numpy"),
    "Inputs of one shape": _having(model.Broadcast, lambda rule: rule.kind == "none"),
    "A shape pattern with named dims": _having(model.Spec, _binds_dims),
    "A list of input tensors": lambda item: any(each.is_list for each in item.operator.contract.inputs),
    "A list of output tensors": lambda item: any(each.is_list for each in item.operator.contract.outputs),
    "An optional input": _having(model.Tensor, lambda tensor: tensor.optional),
    "An output that exists only `when` asked for": _having(model.Tensor, lambda tensor: tensor.when),
    "An output updated in place": lambda item: any(each.in_place for each in item.operator.contract.outputs),
    "An input whose contents the host reads (`.value`)": lambda item: any(
        each.value_dependent for each in item.operator.contract.inputs
    ),
    "Storage formats": _having(model.Spec, lambda spec: any(each.format for each in spec.interface.inputs)),
    "Dtypes that differ by chip": _having(model.Tensor, lambda tensor: _differs(tensor.dtype)),
    "Explicit dtype rows": _having(model.Row),
    "A dtype attr": _having(model.Attr, lambda attr: attr.type == "dtype"),
    "A list attr": _having(model.Attr, lambda attr: attr.list),
    "An attr with a set of legal values": _having(model.Attr, lambda attr: attr.one_of),
    "An attr that restates a length (`length_of`)": _having(model.Attr, lambda attr: attr.length_of),
    "An attr left out of the definition": _having(model.Attr, lambda attr: attr.flags),
    "A check with its own message": _having(model.Check, lambda check: check.message),
    "A check under a condition": _having(model.Check, lambda check: check.when),
    "A rule for some layers only (`at`)": _having(object, lambda part: len(getattr(part, "at", model.LAYERS)) < 3),
    "A limit on the tensors in one launch": _having(model.Spec, lambda spec: spec.max_kernel_args),
    **{f"The `{kind}` tiling kind": _tiled(f"`{kind}`") for kind in KINDS},
    "Tiling by formulas": _tiled("formulas"),
    "Tiling variants by formulas": _having(model.FormulaTiling, lambda tiling: len(tiling.variants) > 1),
    "Guards only, for a hand-written tiling": _tiled("guards only"),
    "An aclnn entry that launches the operator once": _having(model.Entry, lambda each: not (each.run or each.manual)),
    "An aclnn entry that says what to `run`": _having(model.Entry, lambda entry: entry.run),
    "An aclnn entry with a hand-written body": _having(model.Entry, lambda entry: entry.manual),
    "An in-place aclnn entry": _having(model.InPlace),
    "An aclnn entry that launches another operator": lambda item: any(
        set(entry.launches) - {item.operator.name} for entry in item.operator.entries
    ),
    "An aclnn entry that calls an l0 function without a spec": lambda item: any(
        entry.foreign for entry in item.operator.entries
    ),
    "An `aclScalar` parameter": _having(model.Attr, lambda attr: attr.type == "scalar"),
    "A parameter with its own C type": _having(model.Param, lambda param: param.ctype),
    "Only some of the files (`generate`)": _having(model.Spec, lambda spec: spec.generate != model.PARTS),
    "Examples with expected results": _having(model.Example),
}


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)


def _where_to_read(topic: str, users: Mapping[str, Sequence[Item]]) -> str:
    def shortest(items: Sequence[Item]) -> str:
        return ", ".join(item.link for item in sorted(items, key=lambda item: item.lines)[:SHOWN])

    rows = ((name, shortest(items), len(items)) for name, items in users.items() if items)
    return _table((topic, "Read", "Specs"), rows)


def _operator_row(item: Item) -> Sequence[object]:
    apis = ", ".join(f"`{entry.name}`" for entry in item.operator.entries)
    return item.link, item.lines, ", ".join(sorted(item.operator.contract.socs)), item.tiling, apis


def page(library: Library) -> str:
    """Covers those of the library's specs that are in op_specs/."""
    paths = [path for path in library.paths if SPECS in path.parents]
    items = sorted((read_item(library, path) for path in paths), key=lambda item: item.operator.name.lower())
    features = {name: [item for item in items if shows(item)] for name, shows in FEATURES.items()}
    called = [(item, item.builtins) for item in items]
    names = sorted({name for _, names in called for name in names})
    callers = {f"`{name}`": [item for item, used in called if name in used] for name in names}
    entries = sum(len(item.operator.entries) for item in items)
    sections = (
        "# Catalogue",
        f"`op_specs/` describes {len(items)} operators and {entries} aclnn entries. The median spec has "
        f"{median(item.lines for item in items):g} lines.\n`python docs/catalogue.py` writes this page from the specs.",
        "## Which spec to read",
        f"Each row names up to {SHOWN} specs, shortest first, and counts all that have the feature.",
        _where_to_read("Feature", features),
        _where_to_read("Builtin", callers),
        "## All operators",
        'With "guards only", opgen generates the checks and a hand-written tiling calls them.',
        _table(("Operator", "Lines", "Chips", "Tiling", "APIs"), map(_operator_row, items)),
    )
    return "\n\n".join(sections) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(load_library([str(SPECS)])), encoding="utf-8")
