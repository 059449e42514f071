import pytest

from tests.tiling.planner import Planner


@pytest.fixture(scope="session")
def planner(tmp_path_factory):
    return Planner(tmp_path_factory.mktemp("planner"))
