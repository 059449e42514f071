"""The specs in docs/aclnn.md do what the page says."""

import re
import shutil

from opgen.codegen import Generator
from opgen.settings import Settings
from tests.aclnn.library import SPECS, api, engines_of, tensor

PAGE = (SPECS.parent / "docs" / "aclnn.md").read_text(encoding="utf-8")
SCALE, ROWS, USES = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
PROTOTYPES, GUARD_CALL = re.findall(r"```cpp\n(.*?)```", PAGE, re.DOTALL)


def generated(folder, spec):
    (operator,) = engines_of(folder, spec).operators
    return "".join(Generator(Settings()).operator_files(operator).values())


def test_the_first_spec_gives_the_prototypes(tmp_path):
    text = generated(tmp_path, SCALE)
    assert [line in text for line in PROTOTYPES.splitlines()] == [True, True]


def test_hand_written_code_is_called_and_calls_as_shown(tmp_path):
    text = generated(tmp_path, SCALE.replace("inplace: self", "run: manual"))
    assert re.search(r"opgen::(\w+\()", GUARD_CALL)[1] + "const aclTensor* self, float factor, aclTensor* out);" in text
    text = generated(tmp_path, SCALE.replace("inplace: self", 'run: {out: "Axpy(self, self, factor)"}') + USES)
    assert '#include "level0/axpy.h"' in text
    assert "l0op::Axpy" in text


def test_the_fold_takes_rounds(tmp_path):
    shutil.copy(SPECS / "concat_d.yaml", tmp_path)
    outcome = engines_of(tmp_path, ROWS).evaluate(api("JoinRows", tensors=[tensor(1, 2)] * 65, out=tensor(65, 2)))
    assert [each.inputs for each in outcome.launches if each.op == "ConcatD"] == [32, 32, 3]
