"""Where each generated file goes, below the output folder, and how a build picks it up."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from opgen.diagnostics import UsageError, fault
from opgen.ir.operator import Operator
from opgen.settings import CATEGORY_LAYOUTS, HOOK_NAME, Settings
from opgen.spec.discover import SETTINGS_NAME, find_specs
from opgen.spec.names import snake_case

STARTER = "cmake/starter.txt"  # the one file that the user may take over
# By the name of the file's template. Paths start at the operator's folder.
# `op` is that folder's name and `name` an entry's name, `api` in snake case.
_PATHS = {
    "op_host/def.cpp": "op_host/{op}_def.cpp",
    "op_host/infershape.cpp": "op_host/{op}_infershape.cpp",
    "op_host/tiling_guard.h": "op_host/{op}_tiling_guard.h",
    "op_host/tiling_guard.cpp": "op_host/{op}_tiling_guard.cpp",
    "op_host/tiling.cpp": "op_host/{op}_tiling.cpp",
    "op_kernel/tiling_data.h": "op_kernel/{op}_tiling_data.h",
    "op_graph/proto.h": "op_graph/{op}_proto.h",
    "op_api/l0.h": "op_api/{op}.h",
    "op_api/l0.cpp": "op_api/{op}.cpp",
    "op_api/aclnn.h": "op_api/{api}.h",
    "op_api/aclnn.cpp": "op_api/{api}.cpp",
    "op_api/aclnn_guard.h": "op_api/{api}_guard.h",
    "op_api/aclnn_guard.cpp": "op_api/{api}_guard.cpp",
    "docs/aclnn.md": "docs/{name}.md",
    "examples/aclnn.cpp": "examples/test_{api}.cpp",
    "cmake/targets.txt": "CMakeLists.txt",
    "cmake/hook.cmake": HOOK_NAME,
    STARTER: "CMakeLists.txt",
}
# The ops-* repositories install every op_api/aclnn_*.h as a public header.
_CATEGORY_PATHS = _PATHS | {"op_api/aclnn_guard.h": "op_api/guard_{api}.h"}
# The call that adds an operator to a repository's build, and its first arguments.
_HOOKS = {
    "ops-math": ("add_all_modules_sources", ""),
    "ops-nn": ("add_modules_sources", "HOSTNAME ${OPHOST_NAME} MODE PRIVATE DIR ${CMAKE_CURRENT_SOURCE_DIR} "),
    "ops-cv": ("add_all_modules_sources", ""),
}
# CANN loads each of these from a library of its own. Whatever is left is the API.
_HOST_TARGETS = {
    "def": ("op_host/def.cpp",),
    "infershape": ("op_host/infershape.cpp",),
    "tiling": ("op_host/tiling_guard.cpp", "op_host/tiling.cpp"),
}


class Layout:
    support = "opgen_support"

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def path_of(self, template: str, folder: str, entry: str = "") -> str:
        paths = _CATEGORY_PATHS if self._settings.layout in CATEGORY_LAYOUTS else _PATHS
        return posixpath.join(self._home(folder), paths[template].format(op=folder, api=snake_case(entry), name=entry))

    def build_files(self, operator: Operator, paths: list[str]) -> Iterator[tuple[str, dict[str, Any]]]:
        """The templates, with their contexts, that hook the operator's `paths` into a build.

        An msopgen project needs none: it compiles all that is in op_host/.
        """
        if self._settings.layout in _HOOKS:
            call, arguments = _HOOKS[self._settings.layout]
            yield "cmake/hook.cmake", self._hook(operator)
            yield STARTER, {"hook": HOOK_NAME, "call": call, "arguments": arguments}
        elif self._settings.layout == "default" and (targets := self._targets(operator, paths)):
            yield "cmake/targets.txt", {"targets": targets}

    def _home(self, folder: str) -> str:
        if self._settings.layout not in CATEGORY_LAYOUTS:
            return "" if self._settings.layout == "msopgen" else folder
        if folder not in self._categories:
            raise UsageError(
                f"the {self._settings.layout} layout needs a category for '{folder}': move its spec to "
                f"{self._settings.specs}/<category>/, or set `specs` in {SETTINGS_NAME}"
            )
        return f"{self._categories[folder]}/{folder}"

    @cached_property
    def _categories(self) -> dict[str, str]:
        root = self._settings.specs
        specs = find_specs([root]) if root and root.is_dir() else []
        return {spec.stem: spec.parent.relative_to(str(root)).as_posix() for spec in specs if spec.parent != root}

    def _hook(self, operator: Operator) -> dict[str, Any]:
        called = {folder for entry in operator.entries for folder in entry.launches.values()}
        for folder in sorted({operator.folder, *called}):
            if not re.fullmatch(r"[\w.+-]+", folder, re.ASCII):
                message = f"the build of {self._settings.layout} cannot take a folder named '{folder}'"
                raise fault(operator.span, "name", message, "rename its spec, using letters, digits and '_'")
        dependencies = sorted(called - {operator.folder})
        return {"folder": operator.folder, "has_api": bool(operator.entries), "dependencies": dependencies}

    def _targets(self, operator: Operator, paths: list[str]) -> dict[str, list[str]]:
        home = f"{operator.folder}/"
        targets = {
            part: [path for template in templates if (path := self.path_of(template, operator.folder)) in paths]
            for part, templates in _HOST_TARGETS.items()
        }
        targets["api"] = [path for path in paths if path.startswith(f"{home}op_api/") and path.endswith(".cpp")]
        return {
            f"{operator.name}_{part}": [_cmake_string(path.removeprefix(home)) for path in sources]
            for part, sources in targets.items()
            if sources
        }


def _cmake_string(text: str) -> str:
    """A quoted argument in which no variable, list or generator expression is expanded."""
    return '"' + re.sub(r'[\\"$;]', r"\\\g<0>", text).replace("\\$<", "$<1:$><") + '"'
