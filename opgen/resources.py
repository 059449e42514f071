"""Where opgen's own files and its cache live, and how many cores it may use."""

from __future__ import annotations

import os
from pathlib import Path

PACKAGE = Path(__file__).parent
SHIM = PACKAGE / "shim"
# A wheel carries the templates inside the package; a checkout keeps them beside it.
TEMPLATES = PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"


def cache_dir() -> Path:
    """The per-user cache, which may be deleted at any time."""
    if chosen := os.environ.get("OPGEN_CACHE_DIR"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "opgen"


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
