"""A project on the disk, rendered by a toy compiler. A toy spec is lines of `key: value`."""

import os
import subprocess
from pathlib import Path

import pytest

from opgen.diagnostics import Span, SpecError, fault
from opgen.output.generate import Generated
from opgen.output.render import render
from opgen.settings import Settings


class Project:
    def __init__(self, root):
        self.root = root
        self.specs = root / "op_specs"
        self.output = root / "generated"
        self.settings = Settings()
        self.compiled = []
        self.specs.mkdir(parents=True, exist_ok=True)

    def spec(self, name, **fields):
        path = self.specs / f"{name}.yaml"
        path.parent.mkdir(exist_ok=True)
        fields = {"op": path.stem.title(), "limit": 1, **fields}
        path.write_text("".join(f"{key}: {value}\n" for key, value in fields.items()))
        return path

    def render(self, *names, **options):
        """The differences, as states by path in the output folder."""
        self.compiled = []
        specs = [self.specs / f"{name}.yaml" for name in names] or sorted(self.specs.rglob("*.yaml"))
        found = render(specs, self.output, self.settings, lambda: self, prune=not names, **options)
        return {os.path.relpath(each.path, self.output): each.state for each in found}

    def errors(self, *names, **options):
        """Renders, expecting a refusal that changes nothing."""
        before = self.snapshot()
        with pytest.raises(SpecError) as raised:
            self.render(*names, **options)
        assert self.snapshot() == before
        return [(each.id, Path(each.span.path).name) for each in raised.value.diagnostics]

    def operator(self, spec):
        self.compiled.append(spec.stem)
        fields = _fields(spec)
        if "error" in fields:
            raise fault(Span(str(spec), 1, 1), "toy", fields["error"])
        callees = [spec.with_name(f"{fields['calls']}.yaml")] if "calls" in fields else []
        limit = "+".join(_fields(path)["limit"] for path in (spec, *callees))
        banner = self.settings.licence
        if self.settings.templates:
            banner += (self.settings.templates / "banner").read_text()
        name = spec.stem
        files = {
            f"{name}/op_host/{name}.cpp": f'#include "z.h"\n#include "a.h"\nint Limit(){{return {limit};}}\n',
            f"{name}/{name}.h": "int   Limit();\n",
            f"{name}/README.md": f"{banner}At   most {limit}\n",
        }
        if "extra" in fields:
            files[fields["extra"]] = f"extra of {name}\n"
        span = Span(str(spec), 1, 5, len(fields["op"]))
        return Generated(files, [(f"operator {fields['op']}", span), (f"folder {name}", span)], callees)

    def support(self):
        return Generated({"opgen_support/check.h": "int   Check();\n"})

    def contents(self):
        return {str(p.relative_to(self.output)): p.read_bytes() for p in self.output.rglob("*") if p.is_file()}

    def snapshot(self):
        """Also folders and timestamps."""
        return self.contents(), {path: path.lstat().st_mtime_ns for path in self.output.rglob("*")}

    def git(self, *arguments, check=True):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", *identity, *arguments]
        return subprocess.run(command, cwd=self.root, env=environment, check=check, capture_output=True, text=True)

    def commit(self):
        self.git("add", ".")
        self.git("commit", "-m", "Change")


def _fields(spec):
    return dict(line.split(": ", 1) for line in spec.read_text().splitlines())
