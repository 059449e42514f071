"""Where each generated file goes, below the output folder."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from opgen.ir.operator import Operator
from opgen.settings import Settings
from opgen.spec.names import snake_case

# By the name of the file's template. `op` is the operator's folder and `name` an entry's name, `api` in snake case.
_PATHS = {
    "op_host/def.cpp": "{op}/op_host/{op}_def.cpp",
    "op_host/infershape.cpp": "{op}/op_host/{op}_infershape.cpp",
    "op_host/tiling_guard.h": "{op}/op_host/{op}_tiling_guard.h",
    "op_host/tiling_guard.cpp": "{op}/op_host/{op}_tiling_guard.cpp",
    "op_host/tiling.cpp": "{op}/op_host/{op}_tiling.cpp",
    "op_kernel/tiling_data.h": "{op}/op_kernel/{op}_tiling_data.h",
    "op_graph/proto.h": "{op}/op_graph/{op}_proto.h",
    "op_api/l0.h": "{op}/op_api/{op}.h",
    "op_api/l0.cpp": "{op}/op_api/{op}.cpp",
    "op_api/aclnn.h": "{op}/op_api/{api}.h",
    "op_api/aclnn.cpp": "{op}/op_api/{api}.cpp",
    "op_api/aclnn_guard.h": "{op}/op_api/{api}_guard.h",
    "op_api/aclnn_guard.cpp": "{op}/op_api/{api}_guard.cpp",
    "docs/aclnn.md": "{op}/docs/{name}.md",
    "examples/aclnn.cpp": "{op}/examples/test_{api}.cpp",
}


class Layout:
    support = "opgen_support"

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def path_of(self, template: str, folder: str, entry: str = "") -> str:
        return _PATHS[template].format(op=folder, api=snake_case(entry), name=entry)

    def build_files(self, operator: Operator, paths: list[str]) -> Iterator[tuple[str, dict[str, Any]]]:
        """The templates, with their contexts, that hook the operator's `paths` into a build."""
        return iter(())
