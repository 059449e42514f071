from pathlib import Path

import pytest

from opgen.lower.library import load_library
from opgen.reference.engine import ReferenceEngine

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def library():
    """The library's specs, and the small ones that state the rules of operators that it lacks."""
    return load_library([str(HERE.parents[1] / "op_specs"), str(HERE / "fixes")])


@pytest.fixture(scope="session")
def reference(library):
    return ReferenceEngine(library.operators(), library.launched)
