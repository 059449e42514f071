import json

import pytest

from opgen.cli import main


@pytest.fixture
def opgen_import(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder, writing to specs/. Gives the report, with the exit status in it."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, output="specs"):
        status = main(["import", *map(str, arguments), "-o", output, "--format", "json"])
        return json.loads(capsys.readouterr().out) | {"status": status}

    return run
