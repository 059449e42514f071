"""The CMakeLists.txt beside a hook, which opgen supplies only to an operator that has none."""

from __future__ import annotations

from collections.abc import Container

from opgen.output.tree import Tree
from opgen.settings import HOOK_NAME

_NAME = "CMakeLists.txt"


def is_starter(path: str, generated: Container[str]) -> bool:
    return path.endswith(f"/{_NAME}") and path.removesuffix(_NAME) + HOOK_NAME in generated


def has_build_file(tree: Tree, starter: str) -> bool:
    """Older operators keep theirs in op_host/, and a file above it would take its place in the build."""
    return any(tree.digest(path) for path in (starter, f"{starter.removesuffix(_NAME)}op_host/{_NAME}"))
