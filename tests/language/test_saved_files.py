"""A spec as people save or spell it gives the same files, or a message that names the cause."""

import pytest

from opgen.cli import main
from opgen.codegen import Generator
from opgen.lower.library import load_library
from opgen.settings import Settings

SPEC = """\
op: Saved
summary: 求和
socs: [ascend910b, ascend950]
inputs:
  x:
    dtype: {default: [float16], ascend950: [float16, bfloat16]}
    format: [ND, FRACTAL_NZ]
attrs:
  to: {type: dtype, default: float16}
checks:
  - require: >
      x.dtype == float16 or
      soc == 'ascend950' and x.format != FRACTAL_NZ
    message: |
      类型 {x.dtype}
      不支持
outputs:
  y: {dtype: x, shape: x.shape}
generate: [def, proto, infershape, tiling, l0, aclnn]
aclnn: {Saved: {params: {self: x, out: y}}}
"""


def respelled(**spellings):
    text = SPEC.replace("bfloat16", "BF16")
    for name, spelling in spellings.items():
        text = text.replace(name, spelling)
    return text.encode()


SAVED = {
    "crlf": SPEC.replace("\n", "\r\n").encode(),
    "bom": SPEC.encode("utf-8-sig"),
    "utf-16": SPEC.replace("\n", "\r\n").encode("utf-16"),
    "chinese-comments": SPEC.replace("inputs:", "# 输入：张量，列表\ninputs:  # （必选）").encode(),
    "leading-marker": f"---\n{SPEC}".encode(),
    "no-last-newline": SPEC.rstrip().encode(),
    "short-names": respelled(float16="half", FRACTAL_NZ="nz"),
    "enumerators": respelled(float16="DT_FLOAT16", BF16="ge::DT_BF16", FRACTAL_NZ="FORMAT_FRACTAL_NZ"),
    "models": respelled(ascend910b="Ascend910B3", ascend950="Ascend950PR"),
}


def files_of(folder, data):
    folder.mkdir(exist_ok=True)
    (folder / "saved.yaml").write_bytes(data)
    [operator] = load_library([str(folder)]).operators()
    return Generator(Settings()).operator_files(operator)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return files_of(tmp_path_factory.mktemp("clean"), SPEC.encode())


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_the_same_files(clean, tmp_path, data):
    assert files_of(tmp_path, data) == clean


def test_a_path_with_spaces_and_chinese(clean, tmp_path):
    assert files_of(tmp_path / "我的 算子 (新)", SPEC.encode()) == clean


def test_gbk_is_named_as_the_cause(tmp_path, capsys):
    (tmp_path / "saved.yaml").write_bytes(SPEC.encode("gbk"))
    assert main(["check", str(tmp_path)]) == 2
    message = capsys.readouterr().err
    assert "saved.yaml:2:10: error[encoding]: the file is not UTF-8" in message
    assert "save it as UTF-8" in message
