from pathlib import Path

from opgen.audit.sources import Sources, build_sources
from opgen.harness.runner import run_program


def test_the_helpers_behave_as_canns_do():
    built = build_sources(Sources([str(Path(__file__).parent / "sources" / "helpers.cpp")]), apis=[])
    done = run_program(built.executable, "ascend950")
    assert (done.returncode, done.stdout, done.stderr) == (0, "done\n", "")
