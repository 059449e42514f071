"""Specs to edit, and a way to diff them through the command line."""

import json
import subprocess

from opgen.cli import main

SCALE = """\
op: Scale
summary: Multiplies rows by a factor.
socs: [ascend910b, ascend950]
inputs:
  x: {dtype: [float16, float32], shape: ["*batch", D], rank: {max: 8}}
  gamma: {dtype: x, shape: [D]}
attrs:
  group: {type: int, default: 1, min: 1}
  keep: {type: bool, default: true}
let:
  rows: "prod(batch)"
checks:
  - {require: "D % 16 == 0"}
  - {id: rows_fit, require: "rows <= 5000", message: "too many rows: {rows}"}
  - {require: "all(d != 77 for d in x.shape)"}
outputs:
  y: {dtype: x, shape: "x.shape if keep else [rows, D]"}
tiling:
  data: {groups: "ceil_div(rows, group)", cols: D}
  block_dim: "max(1, min(cores, groups))"
"""

JOIN = """\
op: Join
socs: [ascend910b]
inputs:
  x: {list: {min: 1, max: 32}, dtype: [float16, float32], rank: {min: 1, max: 4}}
outputs:
  y: {dtype: x, shape: "concat(x, 0)"}
"""

CAT = """\
op: Cat
socs: [ascend910b]
aclnn:
  Cat:
    params:
      tensors: {list: {min: 1}, dtype: [float16], rank: {min: 1, max: 4}}
      out: {out: true, dtype: [float16], shape: "concat(tensors, 0)"}
    run: {out: "fold(Join, tensors)"}
"""


def edited(spec, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in spec
        spec = spec.replace(old, new)
    return spec


def write(folder, **specs):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in specs.items():
        (folder / f"{name}.yaml").write_text(text, encoding="utf-8")
    return folder


def git(*arguments, cwd=None):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *identity, *arguments], cwd=cwd, check=True, capture_output=True, text=True).stdout


def commit(cwd=None):
    git("add", "--all", cwd=cwd)
    git("commit", "--quiet", "--message", "Edit", cwd=cwd)


def diff(capsys, *arguments):
    """The changes. The exit status must agree with them."""
    status = main(["diff", *map(str, arguments), "--format", "json"])
    changes = json.loads(capsys.readouterr().out)["changes"]
    assert status == any(each["kind"] in ("narrowed", "output", "abi", "removed", "unproven") for each in changes)
    return changes


def replay(capsys, specs, case, engine="reference"):
    file = specs.parent / "witness.jsonl"
    file.write_text(json.dumps(case))
    assert main(["run", str(specs), "--cases", str(file), "--engine", engine]) == 0
    return json.loads(capsys.readouterr().out)


def assert_witnesses_replay(capsys, changes, old, new, engine="reference"):
    for change in changes:
        if change["witness"] is None:
            assert change["kind"] not in ("narrowed", "widened", "output")
            continue
        before, after = (replay(capsys, side, change["witness"], engine) for side in (old, new))
        assert before != after
        verdicts = {"narrowed": (True, False), "widened": (False, True), "tiling": (True, True)}
        assert (before["ok"], after["ok"]) == verdicts.get(change["kind"], (before["ok"], after["ok"]))
        assert before["ok"] or after["ok"] or before["status"] != after["status"]


def kinds(changes):
    """Made-up ids are left out, since they depend on the text."""
    return sorted((each["kind"], (each["rule"] or "").partition("check.")[0] or None) for each in changes)
