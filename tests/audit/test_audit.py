"""`opgen audit` on small sources with known faults."""

import json
from pathlib import Path

import pytest

from opgen.audit import examiner, run
from opgen.cli import main

SOURCES = Path(__file__).parent / "sources"
SPEC, HOST, API = (str(SOURCES / name) for name in ("pick.yaml", "pick.cpp", "aclnn_pick.cpp"))


@pytest.fixture
def audit(capsys, monkeypatch):
    monkeypatch.setattr(run, "CALLS", 150)

    def findings(fault, *arguments):
        monkeypatch.setenv("PICK_FAULT", fault)
        status = main(["audit", SPEC, *(arguments or [HOST]), "--format", "json"])
        found = json.loads(capsys.readouterr().out)["findings"]
        assert status == bool(found)
        return found

    return findings


def summary(findings):
    return sorted((each["layer"], each["kind"], each["rule"]) for each in findings)


def line_of(source, text):
    return next(number for number, line in enumerate(Path(source).read_text().splitlines(), 1) if text in line)


def test_sound_code_has_no_findings(audit):
    assert audit("") == []


def test_a_missing_check_is_found_in_each_layer_and_its_witness_replays(audit, capsys, tmp_path):
    found = audit("no rank limit")
    assert summary(found) == [("infershape", "missing_check", "x.rank.max"), ("tiling", "missing_check", "x.rank.max")]
    assert [each["witness"]["inputs"]["x"]["shape"] for each in found] == [[1] * 5] * 2
    (tmp_path / "cases").write_text("".join(json.dumps(each["witness"]) + "\n" for each in found))
    assert main(["run", SPEC, "--engine", "reference", "--cases", str(tmp_path / "cases")]) == 0
    assert [json.loads(line)["rule"] for line in capsys.readouterr().out.splitlines()] == ["x.rank.max"] * 2


def test_a_limit_that_is_too_low_is_over_strict(audit):
    found = audit("low rank limit")
    assert [(each["kind"], each["witness"]["inputs"]["x"]["shape"]) for each in found] == [("over_strict", [1] * 4)] * 2
    assert f"pick.cpp:{line_of(HOST, 'bad rank')}: bad rank 4" in found[0]["detail"]


def test_refusing_an_unknown_dim_is_over_strict(audit):
    (found,) = audit("compares unknown dims")
    assert summary([found]) == [("infershape", "over_strict", "mask.shape")]
    assert sorted(each["shape"] for each in found["witness"]["inputs"].values()) == [[-1], [1]]


@pytest.mark.parametrize(
    ("fault", "rule", "detail"),
    [
        ("drops a dim", "y.shape", "infers y as [1, 1], not [1, 1, 1]"),
        ("fixed dtype", "y.dtype", "infers y as float32, not float16"),
    ],
)
def test_a_wrong_output(audit, fault, rule, detail):
    assert [(each["kind"], each["rule"], each["detail"]) for each in audit(fault)] == [("wrong_output", rule, detail)]


def test_a_crash_is_a_finding_and_the_audit_goes_on(audit):
    found = audit("divides by zero")
    assert ("infershape", "missing_check", "step.min") in summary(found)
    (crash,) = (each for each in found if each["kind"] == "crash")
    assert crash["witness"]["attrs"] == {"step": 0}
    assert crash["detail"].endswith(f"pick.cpp:{line_of(HOST, '/ step')}: division by zero")


def test_code_that_spins_is_stopped_where_it_is(audit):
    (hang,) = (each for each in audit("spins") if each["kind"] == "crash")
    assert (hang["layer"], hang["rule"]) == ("tiling", "step.min")
    assert f"pick.cpp:{line_of(HOST, 'volatile')}: hang" in hang["detail"]


@pytest.mark.slow
def test_code_that_sleeps_is_stopped(audit, monkeypatch):
    monkeypatch.setattr(examiner, "WAIT_SECONDS", 2.0)
    (hang,) = audit("sleeps")
    assert hang["kind"] == "crash"
    assert "hang" in hang["detail"]
    assert len(hang["witness"]["inputs"]["x"]["shape"]) == 4


def test_soc_names_the_chips_that_a_tiling_serves(audit):
    (found,) = audit("one chip")
    assert (found["kind"], found["witness"]["soc"]) == ("over_strict", "ascend910b")
    assert audit("one chip", HOST, "--soc", "Ascend950PR") == []


def test_an_entry_is_audited_without_its_l0_function(audit):
    found = audit("", API)
    assert summary(found) == [("aclnn", "crash", "mask.present"), ("aclnn", "missing_check", "step.max")]
    assert found[0]["witness"]["args"]["mask"] is None
    assert "reaches l0op::Pick (not linked)" in found[1]["detail"]


def test_a_layer_that_refuses_everything_gets_a_hint(capsys, monkeypatch):
    monkeypatch.setenv("PICK_FAULT", "one chip")
    assert main(["audit", SPEC, HOST, "--soc", "ascend910b"]) == 1
    assert capsys.readouterr().out.count("it refused every call") == 1


def test_the_text_report(capsys, monkeypatch):
    monkeypatch.setenv("PICK_FAULT", "fixed dtype")
    assert main(["audit", SPEC, HOST]) == 1
    head, finding, witness, tiling = capsys.readouterr().out.splitlines()
    assert head.startswith("Pick infershape: ") and head.endswith(" calls, 1 finding")
    assert finding == "  wrong_output [y.dtype]: infers y as float32, not float16"
    assert json.loads(witness)["inputs"]["x"] == {"shape": [1], "dtype": "float16"}
    assert tiling.endswith("no findings")


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ('#include "atvoss/reduce.h"', "mine.cpp:1: the header 'atvoss/reduce.h' is not in the shim"),
        ("int x = Unheard(1);", "mine.cpp:1: Unheard"),
        ("int Elsewhere(); int x = Elsewhere();", "add the sources that do:\n  Elsewhere()"),
        ("i\0n\0t\0", "mine.cpp is UTF-16 or binary"),
        ("", "the sources register no InferShape or tiling for Pick, nor define aclnnPickGetWorkspaceSize"),
    ],
)
def test_what_a_source_lacks_is_named(capsys, tmp_path, code, complaint):
    (tmp_path / "mine.cpp").write_text(code + "\n")
    assert main(["audit", SPEC, str(tmp_path / "mine.cpp")]) == 2
    assert complaint in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["absent.cpp"], "cannot read absent.cpp"),
        ([HOST, "-I", "absent"], "-I absent: there is no such folder"),
        ([HOST, "--soc", "ascend310p"], "the chips of Pick are ascend910b, ascend950"),
    ],
)
def test_bad_usage(capsys, arguments, complaint):
    assert main(["audit", SPEC, *arguments]) == 2
    assert complaint in capsys.readouterr().err


def test_a_definition_registers_its_functions_and_flags_reach_the_compiler(audit, tmp_path):
    folder = tmp_path / "my headers"
    folder.mkdir()
    (folder / "infer.h").write_text('#include "infershape_elewise_util.h"\n')
    source = tmp_path / "算子 pick.cpp"
    source.write_bytes(
        """// 形状推导
        #include "infer.h"
        #include "register/op_def_registry.h"
        namespace ops {
        struct Pick : OpDef {
            explicit Pick(const char* name) : OpDef(name) { SetInferShape(INFER); }
        };
        OP_ADD(Pick);
        }""".replace("\n", "\r\n").encode("gbk")
    )
    found = audit("", str(source), "-I", str(folder), "-DINFER=Ops::Base::InferShape4Elewise")
    assert {each["kind"] for each in found} == {"missing_check"}
    assert {each["rule"] for each in found} == {"x.rank.min", "x.rank.max", "mask.shape", "step.min", "step.max"}
