"""Keeps every test out of the user's cache, in a folder that persists between runs."""

import os
from pathlib import Path

os.environ["OPGEN_CACHE_DIR"] = str(Path(__file__).parent.parent / ".pytest_cache" / "opgen")
