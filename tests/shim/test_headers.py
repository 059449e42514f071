"""What the headers refuse to compile. Trap numbers are those of docs/shim.md."""

import pytest

from opgen import resources
from opgen.harness.build import SHIM_INCLUDES
from opgen.harness.toolchain import Unit, find_compiler

HOST = "register/op_impl_registry.h"
API = "opdev/op_dfx.h"


@pytest.fixture
def errors(tmp_path):
    def compile_(headers, code="", standard="c++17"):
        (tmp_path / "probe.cpp").write_text("".join(f'#include "{header}"\n' for header in headers) + code)
        flags = ("-fsyntax-only", "-Wall", "-Wextra", "-Wshadow", "-Werror", *SHIM_INCLUDES)
        return find_compiler().run(Unit("probe.cpp", standard, flags).arguments(), tmp_path)

    return compile_


def headers(*patterns):
    include = resources.SHIM / "include"
    return [path.relative_to(include) for pattern in patterns for path in sorted(include.glob(pattern))]


def test_trap_17_host_headers_are_cpp11(errors):
    host = headers("graph/*", "register/*", "exe_graph/*/*", "tiling/*/*", "platform/*", "base/*", "shim/*")
    assert errors(host, standard="c++11") is None


def test_trap_1_no_header_offers_op_check_if_and_the_host_has_no_op_loge(errors):
    assert (
        errors(headers("**/*.h"), '#if defined(OP_CHECK_IF) || __has_include("op_common/log/log.h")\n#error\n#endif')
        is None
    )
    assert errors([HOST, "base/alog_pub.h", "base/err_msg.h"], "#ifdef OP_LOGE\n#error\n#endif") is None


def test_trap_1_op_check_fires_when_false(errors):
    code = "constexpr int F(bool c) { OP_CHECK(c, (void)0, return 1); return 0; }\nstatic_assert(F(false) && !F(true));"
    assert errors(["opdev/op_log.h"], code) is None


def test_trap_15_zero_is_float_and_nchw(errors):
    assert (
        errors(["graph/types.h"], "static_assert(ge::DataType() == ge::DT_FLOAT && ge::Format() == ge::FORMAT_NCHW);")
        is None
    )


def test_trap_16_names_leak(errors):
    code = """
        using namespace op;
        string fromStd;
        static_assert(i8 == ge::DT_INT64 && OK == 0);
        #if !defined(likely) || !defined(unlikely) || !defined(INPUT) || !defined(OUTPUT) || !defined(ATTR)
        #error
        #endif
    """
    assert errors(["opdev/make_op_executor.h", "register/op_def_registry.h"], code) is None


@pytest.mark.parametrize(
    ("header", "code", "complaint"),
    [
        pytest.param(HOST, "platform_ascendc::PlatformAscendC* p;", "platform_ascendc", id="trap 2 platform"),
        pytest.param("aclnn_kernels/contiguous.h", "auto f = l0op::Cast;", "Cast", id="trap 2 cast"),
        pytest.param("aclnn/aclnn_base.h", "int s = ACLNN_SUCCESS;", "ACLNN_SUCCESS", id="trap 2 status codes"),
        pytest.param(
            HOST,
            "auto f = &gert::InferShapeContext::GetDynamicOutputShape;",
            "GetDynamicOutputShape",
            id="trap 4 outputs",
        ),
        pytest.param(HOST, "auto f = &gert::RuntimeAttrs::GetListBool;", "GetListBool", id="trap 4 bools"),
        pytest.param(
            HOST, 'auto F(gert::RuntimeAttrs* a) { return a->GetInt("axis"); }', "const char", id="trap 4 names"
        ),
        pytest.param(
            "register/op_def.h",
            'void F(ops::OpDef& d) { d.AICore().AddConfig("a", ops::OpAICoreConfig()); }',
            "lvalue",
            id="trap 11 temporary",
        ),
        pytest.param(
            API,
            "void aclnnA(aclOpExecutor* executor) { L2_DFX_PHASE_2(aclnnB); }",
            "Invalid DFX name",
            id="trap 13 name",
        ),
        pytest.param(
            API,
            "int aclnnAGetWorkspaceSize(uint64_t*, aclOpExecutor** executor)"
            "{ L2_DFX_PHASE_1(aclnnA, DFX_IN(), DFX_OUT()); }",
            "workspaceSize",
            id="trap 13 variable",
        ),
        pytest.param(
            API, "void A(aclOpExecutor* executor) { L0_DFX(A); L0_DFX(A); }", "opDfxGuard", id="trap 13 twice"
        ),
    ],
)
def test_refused(errors, header, code, complaint):
    assert complaint in errors([header], code)
