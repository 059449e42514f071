"""One audit, from sources to findings."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from opgen.audit.examiner import Examiner
from opgen.audit.findings import Finding, findings_of
from opgen.audit.isolate import isolated
from opgen.audit.sources import Sources, build_sources
from opgen.audit.trials import Oracle, Trial
from opgen.audit.verdicts import is_refusal, unanswered
from opgen.cases.generate import generate_families, infers
from opgen.cases.hide import map_inputs
from opgen.diagnostics import UsageError
from opgen.reference.calls import Call

CALLS = 900


class Audited(NamedTuple):
    """One layer of the operator, or one of its entries."""

    layer: str
    target: str
    calls: int
    unanswered: tuple[str, ...]  # for each call that could not be run, why
    untried: tuple[str, ...]  # rules that the code should apply, but that no call broke
    findings: tuple[Finding, ...]
    refuses_all: bool  # even every valid call


def audit(
    oracle: Oracle,
    sources: Sources,
    *,
    socs: Sequence[str] = (),
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
) -> list[Audited]:
    """`socs` are the chips that the sources serve; by default all of the spec's."""
    operator = oracle.operator
    entries = [entry.name for entry in operator.entries]
    built = build_sources(sources, entries, progress)
    examiner = Examiner(built.executable, oracle)
    parts = [(layer, operator.name) for layer in examiner.node_layers()] + [("aclnn", api) for api in built.apis]
    if not parts:
        wanted = "".join(f", nor define {name}GetWorkspaceSize" for name in entries)
        raise UsageError(f"the sources register no InferShape or tiling for {operator.name}{wanted}")
    if ("infershape", operator.name) in parts and not infers(operator):
        raise UsageError(f"InferShape cannot be audited, as the spec of {operator.name} leaves out an output's shape")
    calls = _calls(oracle, built.apis, socs, seed)
    return [_audit_part(*part, calls.get(part, []), oracle, examiner) for part in parts]


def _calls(oracle: Oracle, apis: Sequence[str], socs: Sequence[str], seed: int) -> dict[tuple[str, str], list[Call]]:
    operator = replace(oracle.operator, entries=tuple(each for each in oracle.operator.entries if each.name in apis))
    calls: dict[tuple[str, str], list[Call]] = defaultdict(list)
    for family in generate_families(operator, oracle.engine, seed=seed, count=CALLS):
        calls[family.exact.layer, family.exact.target].append(family.exact)
    for part in calls.values():
        part += list(isolated(part, oracle.engine, Random(seed)))
    inferred = [replace(call, layer="infershape") for call in calls["tiling", operator.name] if infers(operator)]
    served = {key: [_bare(call) for call in part if not socs or call.soc in socs] for key, part in calls.items()}
    return served | {("infershape", operator.name): inferred}


def _bare(call: Call) -> Call:
    """With contents the shim would move an entry's data, which no verdict reads."""
    return map_inputs(call, lambda tensor: replace(tensor, value=None)) if call.layer == "aclnn" else call


def _audit_part(layer: str, target: str, calls: Sequence[Call], oracle: Oracle, examiner: Examiner) -> Audited:
    trials: list[Trial] = list(filter(None, map(oracle.trial, calls)))
    observed = examiner.observe(trials)
    reasons = tuple(filter(None, (unanswered(each.trial, each.reply) for each in observed)))
    if len(reasons) == len(observed):
        reason = reasons[0] if reasons else "no call was found that could reach it; add one to the spec's examples"
        raise UsageError(f"the {layer} layer of {target} cannot be run: {reason}")
    tried = {rule for trial in trials for rule in trial.broken}
    untried = tuple(rule for rule in oracle.rules_to_apply(calls[0]) if rule not in tried)
    findings = tuple(findings_of(observed, oracle, examiner))
    refuses_all = all(is_refusal(each.reply) for each in observed)
    return Audited(layer, target, len(observed) - len(reasons), reasons, untried, findings, refuses_all)
