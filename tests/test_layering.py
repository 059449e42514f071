"""Imports run one way, and nothing in the generator knows an operator by name."""

import ast
import re
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parent.parent
# Each row imports only from itself and from rows above it. Packages that share a row never import one another.
ROWS = [
    {"diagnostics", "resources"},
    {"cann"},
    {"expr"},
    {"spec"},
    {"settings", "ir"},
    {"lower"},
    {"reference", "codegen"},
    {"cases"},
    {"output", "harness"},
    {"diff", "verify", "importers", "explain"},
    {"audit"},
    {"cli"},
    {"__main__", "__init__"},
]
ROW_OF = {name: number for number, row in enumerate(ROWS) for name in row}
SOURCES = sorted((ROOT / "opgen").rglob("*.py"))


def imported_packages(source):
    for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            names = [f"opgen.{alias.name}" for alias in node.names] if node.module == "opgen" else [node.module]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1] for name in names if name.startswith("opgen."))


def test_imports_run_one_way():
    wrong = []
    for source in SOURCES:
        own = source.relative_to(ROOT / "opgen").parts[0].removesuffix(".py")
        wrong += [
            (source.name, own, other)
            for other in imported_packages(source)
            if other != own and ROW_OF[other] >= ROW_OF[own]
        ]
    assert wrong == []


@pytest.mark.parametrize("folder", ["opgen", "templates"])
def test_no_code_compares_with_an_operators_name(folder):
    stock = {"Transpose", "Slice", "Reshape"}  # l0 functions that CANN itself ships
    names = {yaml.safe_load(path.read_bytes())["op"] for path in (ROOT / "op_specs").glob("*.yaml")} - stock
    quoted = re.compile(rf"""["'](?:aclnn)?({"|".join(names)})["']""")
    files = [path for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".j2", ".h", ".cpp")]
    assert files
    assert [(path.name, found) for path in files for found in quoted.findall(path.read_text(encoding="utf-8"))] == []
