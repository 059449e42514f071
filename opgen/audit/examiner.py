"""Puts trials to the built sources, at a bounded cost in crashes and hangs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from opgen.audit.dynamic import with_facts_hidden
from opgen.audit.trials import Oracle, Trial, tensors_in
from opgen.audit.verdicts import Fault, fault_of, is_hang, unanswered
from opgen.harness import runner, translate, wire
from opgen.harness.program import Program

# Trials of one kind are dropped after this many crashes, or one hang.
CRASHES_PER_KIND = 3
# Code that spins is stopped by the CPU time that it has used, and code that sleeps by the clock.
_CPU_LIMIT = {"OPGEN_SHIM_CPU_SECONDS": "1"}
WAIT_SECONDS = 20.0


class Observation(NamedTuple):
    trial: Trial
    reply: wire.Reply
    fault: Fault | None


class Examiner:
    def __init__(self, executable: Program, oracle: Oracle) -> None:
        self._executable = executable
        self._oracle = oracle

    def node_layers(self) -> list[str]:
        """Those that the sources register. Any other answer to a bare request, even a crash, shows that one is."""
        name = self._oracle.operator.name
        probes = [wire.NodeRequest(name, "infershape", (), ()), wire.NodeRequest(name, "tiling", (), ())]
        replies = self._ask(probes)
        absent = ("no registered InferShape", "no registered tiling function")
        return [
            probe.layer
            for probe, reply in zip(probes, replies, strict=True)
            if not (reply.error or "").endswith(absent)
        ]

    def observe(self, trials: Sequence[Trial]) -> list[Observation]:
        """The trials, and then the dynamic forms of those that InferShape got right."""
        observed = list(self._run(trials))
        sound = (each.trial for each in observed if each.reply.ok and not each.fault)
        contract = self._oracle.operator.contract
        vaguer = (
            each for trial in sound if trial.call.layer == "infershape" for each in with_facts_hidden(trial, contract)
        )
        return [*observed, *self._run(vaguer)]

    def _run(self, trials: Iterable[Trial]) -> Iterator[Observation]:
        pending = list(trials)
        crashes: Counter[Hashable] = Counter()
        while pending:
            asked, pending = pending, []
            replies = self._ask(translate.request(each.call, self._oracle.operator) for each in asked)
            for position, (trial, reply) in enumerate(zip(asked, replies, strict=True), 1):
                fault = None if unanswered(trial, reply) else fault_of(trial, reply, self._oracle.contract(trial.call))
                yield Observation(trial, reply, fault)
                if reply.crash:
                    kind = _kind(trial)
                    crashes[kind] += CRASHES_PER_KIND if is_hang(reply) else 1
                    if crashes[kind] >= CRASHES_PER_KIND:
                        pending = [each for each in asked[position:] if _kind(each) != kind]
                        break

    def _ask(self, requests: Iterable[wire.Request]) -> Iterator[wire.Reply]:
        return runner.run(self._executable, requests, timeout=WAIT_SECONDS, environment=_CPU_LIMIT)


def _kind(trial: Trial) -> Hashable:
    """Trials that are likely to crash for one reason. A crash on scalars thus hides nothing about other calls."""
    if trial.broken or trial.known:
        return trial.broken[:1], trial.hidden
    shapes = [each.shape for each in tensors_in(trial.call)]
    absent = tuple(name for name, value in trial.call.args.items() if value is None or value == ())
    return () in shapes, any(0 in shape for shape in shapes), absent
