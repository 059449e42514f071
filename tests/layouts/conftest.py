from pathlib import Path

import pytest

from opgen.cli import main

SPEC = """\
op: {op}
socs: [ascend910b]
inputs: {{x: {{dtype: float16}}}}
outputs: {{y: {{dtype: x, shape: x.shape}}}}
"""


class Repository:
    """The working folder."""

    def write(self, path, text=""):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(text, encoding="utf-8")
        return Path(path)

    def spec(self, name, more=""):
        return self.write(f"op_specs/{name}.yaml", SPEC.format(op=Path(name).name.title()) + more)

    def render(self, *options):
        return main(["render", "op_specs", *options])

    def files(self, folder):
        return sorted(str(path.relative_to(folder)) for path in Path(folder).rglob("*") if path.is_file())


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = Repository()
    made.write(".clang-format", "DisableFormat: true\n")
    return made
