import shutil
import subprocess
from pathlib import Path

import pytest

from opgen import resources


def test_an_msopgen_project_keeps_all_operators_in_one_folder(repository):
    repository.write("opgen.yaml", "layout: msopgen\n")
    own = [repository.write(f"op_host/{name}", "mine") for name in ("CMakeLists.txt", "old.cpp")]
    repository.spec("old", "generate: [tiling, cmake]\n")
    repository.spec("neg", "generate: [def, infershape, cmake]\n")
    assert repository.render("--force") == 0
    generated = ["neg_def.cpp", "neg_infershape.cpp", "old_tiling_guard.cpp", "old_tiling_guard.h"]
    assert repository.files("op_host") == sorted([*generated, *(path.name for path in own)])
    assert {path.read_text() for path in own} == {"mine"} and not Path("CMakeLists.txt").exists()
    assert '#include "../opgen_support/' in Path("op_host/neg_infershape.cpp").read_text()


@pytest.mark.skipif(not shutil.which("cmake"), reason="needs CMake")
def test_the_default_layout_builds_by_itself(repository):
    repository.spec("neg")
    assert repository.render() == 0
    for arguments in (
        ["-S", "generated/neg", "-B", "build", f"-DASCEND_HOME_PATH={resources.SHIM}"],
        ["--build", "build"],
    ):
        subprocess.run(["cmake", *arguments], check=True)
    built = {path.name.partition(".")[0] for path in Path("build").rglob("neg*.o")}
    assert built == {"neg", "neg_def", "neg_infershape", "neg_tiling_guard"}


def test_a_prototype_without_dtype_rows_takes_every_dtype(repository):
    text = "op: Same\nsocs: [ascend910b]\ninputs: {x: {}}\noutputs: {y: {}}\ngenerate: [proto]\n"
    repository.write("op_specs/same.yaml", text)
    assert repository.render() == 0
    prototype = Path("generated/same/op_graph/same_proto.h").read_text()
    assert ".INPUT(x, TensorType::ALL())" in prototype and ".OUTPUT(y, TensorType::ALL())" in prototype
