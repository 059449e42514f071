import pytest

from opgen.diagnostics import UsageError
from opgen.harness.cann import compile_against
from opgen.harness.toolchain import Unit, write_tree

# Its headers have warnings of their own, and it has lost the link include/tiling.
TOOLKIT = {
    "include/register/op_impl_registry.h": "inline void Noisy(int unused) {}\n",
    "include/register/op_def_registry.h": "",
    "include/ascendc/highlevel_api/tiling/platform/platform_ascendc.h": "",
}


def test_errors_and_warnings_fail_only_their_own_units(tmp_path):
    write_tree(TOOLKIT, tmp_path)
    files = {
        "good.cpp": '#include "register/op_impl_registry.h"\n#include "tiling/platform/platform_ascendc.h"\n',
        "shadow.cpp": "int x;\nint F(int x) { return x; }\n",
        "modern.cpp": "auto F() { return 1; }\n",
        "shim.cpp": '#include "shim/glue.h"\n',
    }
    failures = compile_against(tmp_path, files, [Unit(name, "c++11") for name in files])
    assert [failure.source for failure in failures] == ["shadow.cpp", "modern.cpp", "shim.cpp"]
    assert "shadow" in failures[0].output


def test_a_folder_that_is_no_toolkit_is_refused(tmp_path):
    with pytest.raises(UsageError, match="is not a CANN toolkit"):
        compile_against(tmp_path, {}, [])
