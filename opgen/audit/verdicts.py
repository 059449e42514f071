"""Compares what hand-written code did on one call with what the spec says."""

from __future__ import annotations

import re
from typing import NamedTuple

from opgen import resources
from opgen.audit.build_errors import place
from opgen.audit.trials import Trial
from opgen.cases.expect import is_compatible
from opgen.harness.wire import Reply
from opgen.ir.operator import Contract
from opgen.reference.calls import Shape

STOPPED = "stopped at "  # how the shim reports a call of an l0 function that is not linked
_LOGGED_AT = re.compile(r"(/.+?):(\d+): (.*)", re.DOTALL)
_FRAME = re.compile(r"^\s*#\d+ \S+ in .*? (/.+?):(\d+)(?::\d+)?$", re.MULTILINE)
_CRASH = re.compile(r"runtime error: (.*)|ERROR: \w+Sanitizer: (.+?)(?: on (?:unknown )?address.*)?$|shim: (.*)", re.M)


class Fault(NamedTuple):
    kind: str
    cause: str  # equal for faults that one fix would cure
    rule: str | None
    detail: str


def is_hang(reply: Reply) -> bool:
    return "hang: no answer" in (reply.crash or "")


def unanswered(trial: Trial, reply: Reply) -> str | None:
    """Why the reply says nothing about the code, if so."""
    if reply.error and not reply.error.startswith(STOPPED):
        return reply.error
    if reply.error and (trial.expected.rule or "").endswith(".shape.given"):
        return f"{reply.error}, which is not linked, and an output's shape may be checked after it"
    return next((line for line in reply.log if line.endswith(" has no InferShape.")), None)


def is_refusal(reply: Reply) -> bool:
    return reply.status not in (0, None)


def refusal_of(reply: Reply) -> tuple[str, str]:
    """Which check refused, and its words. The first line logged is the closest to the cause."""
    if not reply.log:
        return "", f"status {reply.status}, with no message"
    if at := _LOGGED_AT.fullmatch(reply.log[0]):
        return place(at[1], at[2]), f"{place(at[1], at[2])}: {at[3].strip()}"
    return _without_figures(reply.log[0]), reply.log[0]


def _without_figures(text: str) -> str:
    return re.sub(r"\[[-\d, ]*\]|-?\d+|DT_\w+", "_", text)


def fault_of(trial: Trial, reply: Reply, contract: Contract) -> Fault | None:
    rule = trial.expected.rule
    if reply.crash:
        where, what = _crash(reply.crash)
        cause = f"hang {rule}" if is_hang(reply) else where or _without_figures(what)
        return Fault("crash", cause, rule, f"{where}: {what}" if where else what)
    if is_refusal(reply):
        cause, words = refusal_of(reply)
        dynamic = "dynamic " if trial.known else ""
        return None if rule else Fault("over_strict", dynamic + cause, None, f"refuses a valid {dynamic}call: {words}")
    if rule:
        verb = f"reaches {reply.error.removeprefix(STOPPED)} (not linked) with" if reply.error else "accepts"
        message = (trial.expected.message or "").rpartition(" [rule ")[0].partition(": ")[2]
        return Fault("missing_check", _family(rule, trial.call.layer), rule, f"{verb} an invalid call: {message}")
    if trial.call.layer == "aclnn" and reply.ok and reply.workspace_size is None:
        return Fault("wrong_output", "workspaceSize", None, "succeeds without writing workspaceSize")
    return _wrong_output(trial, reply, contract) if trial.call.layer == "infershape" else None


def _family(rule: str, layer: str) -> str:
    """Code that does not look at dtypes in tiling, or at formats, has one fault rather than one for each operand."""
    if rule.endswith(".format"):
        return ".format"
    return ".dtype" if layer == "tiling" and rule.endswith((".dtype", "dtypes")) else rule


def _crash(report: str) -> tuple[str, str]:
    """The innermost place in the audited sources, and what went wrong there."""
    frames = (each for each in _FRAME.findall(report) if not each[0].startswith((str(resources.SHIM), "/usr/")))
    frame = next((each for each in frames if "sanitizer" not in each[0]), None)
    said = _CRASH.search(report)
    what = next(filter(None, said.groups())) if said else report.partition("\n")[0]
    if report.startswith("terminate called"):
        what = " ".join(report.split("\n", 2)[0].split())
    return place(*frame) if frame else "", re.sub(r"0x[0-9a-f]{6,}", "an address", what)


def _wrong_output(trial: Trial, reply: Reply, contract: Contract) -> Fault | None:
    expected = trial.expected
    assert expected.shapes is not None and expected.dtypes is not None and reply.shapes is not None
    for output, shapes in zip(contract.outputs, reply.shapes, strict=True):
        name = output.name
        wanted = (
            expected.shapes.get(name, ()) if output.is_list or name not in expected.shapes else [expected.shapes[name]]
        )
        for shape, truth in zip(shapes, wanted, strict=False):
            if not _fits(shape, truth) and not (output.optional and truth == (0,)):
                if trial.known:
                    detail = f"infers {name} as {list(shape)}, but it may turn out to be {list(truth)}"
                    return Fault("wrong_output", f"dynamic {name}.shape", f"{name}.shape", detail)
                detail = f"infers {name} as {list(shape)}, not {list(truth)}"
                return Fault("wrong_output", f"{name}.shape", f"{name}.shape", detail)
    for output, dtypes in zip(contract.outputs, reply.dtypes or (), strict=False):
        dtype = expected.dtypes.get(output.name, "undefined")
        if dtype != "undefined" and (wrong := [each for each in dtypes if each != dtype]):
            rule = f"{output.name}.dtype"
            return Fault("wrong_output", rule, rule, f"infers {output.name} as {wrong[0]}, not {dtype}")
    return None


def _fits(shape: Shape, truth: Shape) -> bool:
    """Saying less than is known is sound; only a contradiction or a dim that cannot exist is wrong."""
    return shape == (-2,) or (min(shape, default=0) >= -1 and is_compatible(shape, truth))
