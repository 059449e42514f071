from pathlib import Path

import pytest

from opgen.harness.build import Unit, build
from opgen.harness.runner import run

FILES = {path.name: path.read_text() for path in (Path(__file__).parent / "sources").iterdir()}
UNITS = [Unit("defs.cpp", "c++11"), Unit("host.cpp", "c++11"), Unit("api.cpp")]


@pytest.fixture(scope="session")
def runner():
    return build(FILES, UNITS, sanitize=True, werror=True)


@pytest.fixture(scope="session")
def example():
    return build(FILES, [*UNITS, Unit("example.cpp")], sanitize=True, werror=True)


@pytest.fixture(scope="session")
def ask(runner):
    """Gives the reply to one request, which must have run to its end."""

    def answer(request):
        (reply,) = run(runner, [request])
        assert (reply.crash, reply.error) == (None, None)
        return reply

    return answer
