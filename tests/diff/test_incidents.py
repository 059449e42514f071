"""Three fixes from the field, replayed as commits."""

from pathlib import Path

import pytest

from tests.diff.edits import assert_witnesses_replay, commit, diff, edited, git, write

CLAMP = """\
op: ActULQClampMaxGrad
socs: [ascend950]
inputs:
  y_grad: {dtype: [float16, float32]}
  clamp_max_mask: {dtype: [y_grad, bool]}
  x_clamped_loss: {dtype: y_grad}
broadcast: {kind: none}
outputs:
  clamp_max_grad: {dtype: y_grad, shape: []}
"""

SPLIT = """\
op: SplitV
socs: [ascend910b]
inputs:
  x: {dtype: [float16, float32], rank: {min: 1, max: 8}}
  size_splits: {dtype: int64, shape: [num_split]}
  split_dim: {dtype: int64, numel: 1}
attrs:
  num_split: {type: int, default: 0, min: 1, length_of: size_splits}
let:
  d: "axis(split_dim.value[0], x.rank)"
  sizes: "split(x.shape[d], size_splits.value)"
outputs:
  y: {list: {size: num_split}, dtype: x, shape: "replace(x, d, sizes[index])"}
aclnn:
  SplitTensor:
    params:
      self: x
      splitSections: {type: uint, min: 1}
      dim: {type: int}
      out: {out: true, list: {size: "len(sizes)"}, dtype: [float16, float32], shape: "replace(self, d, sizes[index])"}
    let:
      d: "axis(dim, self.rank)"
      sizes: "[min(splitSections, self.shape[d] - p) for p in range(0, self.shape[d], splitSections)]"
    run: {out: "SplitV(self, sizes, d)"}
"""
ONE_DTYPE = '    checks: [{id: one_out_dtype, require: "all(t.dtype == out[0].dtype for t in out)"}]\n'

CONCAT = """\
op: ConcatD
socs: [ascend910]
inputs:
  x: {list: true, dtype: [float16, float32], rank: {min: 1, max: 8}}
attrs:
  concat_dim: {type: int}
outputs:
  y: {dtype: x, shape: "concat(x, concat_dim)"}
tiling: {kind: concat, axis: concat_dim}
"""


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "repo"))
    git("init", "--quiet")


@pytest.fixture(params=["reference", pytest.param("compiled", marks=pytest.mark.slow)])
def fix(request, repository, tmp_path, capsys):
    def committed(before, after):
        for text in (before, after):
            write(Path("op_specs"), spec=text)
            commit()
        changes = diff(capsys, "--base", "HEAD~1", "op_specs")
        assert_witnesses_replay(capsys, changes, write(tmp_path / "old", spec=before), Path("op_specs"), request.param)
        [change] = changes
        assert change["kind"] == "narrowed"
        return change

    return committed


def test_the_rank_limit(fix):
    change = fix(CLAMP, edited(CLAMP, "float32]}", "float32], rank: {max: 8}}"))
    assert (change["rule"], change["before"], change["after"]) == ("y_grad.rank.max", None, "y_grad.rank <= 8")
    assert change["layers"] == ["infershape", "tiling"]
    assert [each["shape"] for each in change["witness"]["inputs"].values()] == [[1] * 9] * 3


def test_the_one_dtype_rule(fix):
    change = fix(SPLIT, edited(SPLIT, "    run:", ONE_DTYPE + "    run:"))
    assert (change["api"], change["rule"], change["layers"]) == ("aclnnSplitTensor", "one_out_dtype", ["aclnn"])
    assert sorted(each["dtype"] for each in change["witness"]["args"]["out"]) == ["float16", "float32"]


def test_the_192_limit(fix):
    change = fix(CONCAT, CONCAT + "max_kernel_args: 192\n")
    assert (change["rule"], change["layers"]) == ("max_kernel_args", ["infershape", "tiling"])
    assert len(change["witness"]["inputs"]["x"]) == 192
