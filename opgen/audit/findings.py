"""From many faulty calls to a few findings: one for each cause, with the smallest witness."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from opgen.audit.examiner import Examiner, Observation
from opgen.audit.trials import Oracle, tensors_in
from opgen.audit.verdicts import Fault, is_hang, is_refusal, refusal_of
from opgen.cases.shrink import shrink
from opgen.reference.calls import Call

KINDS = ("crash", "wrong_output", "over_strict", "missing_check")
# What shrinking one witness may spend, and what a run costs that ends in a crash or a hang.
_BUDGET, _CRASH_COST, _HANG_COST = 60, 5, 20


class Finding(NamedTuple):
    kind: str  # one of KINDS
    rule: str | None
    also: tuple[str, ...]  # other rules with the same cause
    detail: str
    witness: Call


def findings_of(observed: Sequence[Observation], oracle: Oracle, examiner: Examiner) -> list[Finding]:
    """`observed` is of one layer or entry."""
    groups: dict[tuple[str, str], list[Observation]] = defaultdict(list)
    for each in sorted((each for each in observed if each.fault), key=_complexity):
        groups[_fault(each)[:2]].append(each)
    findings = []
    missing: set[str] = set()
    for (kind, _), group in groups.items():
        if kind == "missing_check" and _fault(group[0]).rule in missing:
            continue
        best = _shrunk(group[0], oracle, examiner)
        rule = _overshot_rule(best, observed) if kind == "over_strict" else _fault(best).rule
        peers = (each for each in group if len(each.trial.broken) <= len(best.trial.broken))
        rules = dict.fromkeys(name for each in (best, *peers) for name in each.trial.broken)
        also = tuple(name for name in rules if name != rule and name not in missing)
        if kind == "missing_check":
            missing.update(rules)
        findings.append(Finding(kind, rule, also, _fault(best).detail, best.trial.call))
    return sorted(findings, key=lambda each: KINDS.index(each.kind))


def _fault(observation: Observation) -> Fault:
    assert observation.fault is not None
    return observation.fault


def _oddness(observation: Observation) -> tuple[int, bool]:
    """Code often returns early for an empty tensor, so a witness has one only if it must."""
    trial = observation.trial
    return len(trial.broken), any(0 in each.shape for each in tensors_in(trial.known or trial.call))


def _complexity(observation: Observation) -> tuple[int, ...]:
    trial = observation.trial
    shapes = [each.shape for each in tensors_in(trial.call)]
    unknown = sum(-dim for shape in shapes for dim in shape if dim < 0)
    return *_oddness(observation), trial.known is not None, unknown, len(repr(trial.call.args))


def _shrunk(start: Observation, oracle: Oracle, examiner: Examiner) -> Observation:
    """A dynamic witness shrinks through the call that it hides facts of, so that it stays valid."""
    best, budget = start, _BUDGET

    def still_fails(call: Call) -> bool:
        nonlocal best, budget
        trial = oracle.trial(call) if budget > 0 else None
        if trial is None or trial.broken[:1] != start.trial.broken[:1] or len(trial.broken) > len(best.trial.broken):
            return False
        observed = examiner.observe([trial])
        budget -= 1 + sum(_HANG_COST if is_hang(each.reply) else _CRASH_COST for each in observed if each.reply.crash)
        alike = (each for each in observed if each.fault and each.fault[:2] == _fault(start)[:2])
        smaller = min((each for each in alike if _oddness(each) <= _oddness(best)), key=_complexity, default=None)
        best = smaller or best
        return smaller is not None

    shrink(start.trial.known or start.trial.call, still_fails, oracle.engine)
    return best


def _overshot_rule(witness: Observation, observed: Sequence[Observation]) -> str | None:
    """The rule that the refusing check is there for: it refuses that rule's invalid calls, and few valid ones."""
    check, _ = refusal_of(witness.reply)
    refused: dict[str | None, list[bool]] = defaultdict(list)
    for trial, reply, _ in observed:
        if len(trial.broken) <= 1 and not trial.known:
            refused[trial.expected.rule].append(is_refusal(reply) and refusal_of(reply)[0] == check)
    shares = {rule: sum(each) / len(each) for rule, each in refused.items()}
    valid = shares.pop(None, 0)
    likely = [rule for rule, share in shares.items() if share > (1 + valid) / 2]
    if not check and len(likely) > 1:  # checks that log nothing cannot be told apart
        return None
    return max(likely, key=lambda rule: (shares[rule], len(refused[rule])), default=None)
