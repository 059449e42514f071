"""Generated code arranged for a compiler: a tree of files, and the translation units over it."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import Literal

from opgen.cann.stock import STOCK
from opgen.cases.sample import sample_case
from opgen.codegen import Generator, api
from opgen.codegen.generator import File
from opgen.harness.toolchain import Unit
from opgen.ir.operands import C_TYPES
from opgen.ir.operator import Entry, KindPlan, Operator
from opgen.settings import Settings
from opgen.spec.model import PARTS


class Project:
    """Every part of each operator is built, whatever its `generate` says, so that any layer can be run."""

    def __init__(self, settings: Settings, launched: Callable[[str], Operator]) -> None:
        self._generator = Generator(Settings(templates=settings.templates), partial(sample_case, launched=launched))
        self._launched = launched
        self._generated: dict[tuple[str, bool], list[File]] = {}
        self.files = self._generator.support_files()
        self.units: dict[Unit, None] = {}

    def generated(self, operator: Operator) -> list[File]:
        key = (operator.name, bool(operator.entries))
        if key not in self._generated:
            parts = [part for part in PARTS if part not in ("docs", "example")]
            if not all(result.shape for result in operator.contract.results):
                parts.remove("infershape")
            self._generated[key] = list(self._generator.files(replace(operator, generate=tuple(parts))))
            self.files |= {file.path: file.text for file in self._generated[key]}
        return self._generated[key]

    def add_host(self, operator: Operator) -> None:
        """For the shim: the definition, inference and tiling."""
        if not operator.contract.operands:  # the spec has only entries
            return
        sources = self._sources(
            operator, ("op_host/def.cpp", "op_host/infershape.cpp", "op_host/tiling_guard.cpp", "op_host/tiling.cpp")
        )
        bare_guard, kernel = operator.tiling is None, _join_kernel(operator)
        self._add_unit(operator, "host", "host", "c++11", sources=sources, bare_guard=bare_guard, kernel=kernel)

    def add_entries(self, operator: Operator) -> None:
        """For the shim: the entries, and all that they launch."""
        for name in dict.fromkeys(name for entry in operator.entries for name in entry.launches):
            callee = operator if name == operator.name else self._launched(name)
            self.add_host(callee)
            self._add_unit(callee, "l0", "api", "c++17", sources=self._sources(callee, ["op_api/l0.cpp"]), entries=[])
        sources = self._sources(operator, ("op_api/aclnn.h", "op_api/aclnn.cpp", "op_api/aclnn_guard.cpp"))
        entries = [api.entry_point(entry) for entry in operator.entries]
        flags = self._stand_ins(operator, recording=True)
        self._add_unit(operator, "entries", "api", "c++17", flags, sources=sources, entries=entries)

    def example(self, operator: Operator, entry: Entry) -> Unit | None:
        """The entry's example program, if it has one. It has a `main`, so it is not added to `units`."""
        if (file := self._generator.example(operator, entry)) is None:
            return None
        self.files[file.path] = file.text
        return Unit(file.path, "c++11")

    def add_as_generated(self, operator: Operator) -> None:
        """For a real toolkit: each generated file by itself, with nothing of the shim."""
        for name in {name for entry in operator.entries for name in entry.launches} - {operator.name}:
            self.generated(self._launched(name))
        flags = self._stand_ins(operator, recording=False)
        for file in self.generated(operator):
            if not (operator.contract.operands or file.template.startswith("op_api/aclnn")):
                continue  # a spec with only entries has no other code
            if file.path.endswith(".cpp"):
                is_host = file.template.startswith("op_host/")
                self.units[Unit(file.path, "c++11" if is_host else "c++17", () if is_host else flags)] = None
            elif file.template == "op_graph/proto.h":
                self.files[f"{file.path}.cpp"] = f'#include "{posixpath.basename(file.path)}"\n'
                self.units[Unit(f"{file.path}.cpp", "c++11")] = None
        self.units |= {unit: None for entry in operator.entries if (unit := self.example(operator, entry))}

    def _sources(self, operator: Operator, templates: Collection[str]) -> list[str]:
        return [file.path for file in self.generated(operator) if file.template in templates]

    def _add_unit(
        self,
        operator: Operator,
        part: str,
        template: str,
        standard: Literal["c++11", "c++17"],
        flags: tuple[str, ...] = (),
        **context: object,
    ) -> None:
        path = f"{operator.name}.{part}.cpp"
        self.files[path] = self._generator.render(f"harness/{template}.cpp.j2", {"op": operator.name, **context})
        self.units[Unit(path, standard, flags)] = None

    def _stand_ins(self, operator: Operator, recording: bool) -> tuple[str, ...]:
        """Writes the headers that `uses` names, and gives the flags that find them."""
        headers: dict[str, dict[str, list[str]]] = {}
        for entry in operator.entries:
            for name, function in entry.foreign.items():
                if function != STOCK.get(name):
                    headers.setdefault(function.header, {})[name] = [C_TYPES[kind] for kind in function.kinds]
        depth = max((header.count("../") for header in headers), default=0)
        folder = posixpath.join(f"{operator.name}.uses", *["in"] * depth)
        for header, functions in headers.items():
            text = self._generator.render("harness/stand_in.h.j2", {"functions": functions, "recording": recording})
            self.files |= {posixpath.normpath(f"{folder}/{header}"): text, f"{folder}/.keep": ""}
        return (f"-I{folder}",) if headers else ()


def _join_kernel(operator: Operator) -> dict[str, object] | None:
    """The shim's CPU kernel for the operator, if it only moves data and its streamed input can be told by position."""
    plan = operator.tiling and operator.tiling.plan
    if not (isinstance(plan, KindPlan) and plan.kind in ("concat", "split")):
        return None
    inputs, index = operator.contract.inputs, plan.inputs[0].index
    rows = [row for each in operator.rows.values() for row in each]
    if not rows or any(row[index][0] != row[len(inputs)][0] for row in rows):
        return None
    for position, others in ((index, inputs[:index]), (index - len(inputs), inputs[index + 1 :])):
        if not any(each.optional or each.is_list for each in others):
            return {"kind": plan.kind.capitalize(), "position": position}
    return None
