"""Looks for a witness of each effect that the differences of one operator or entry could have."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from random import Random
from typing import NamedTuple

from opgen.cases.edits import State, members
from opgen.cases.effort import Ration
from opgen.cases.hide import hidden, ranged, without_ranks
from opgen.cases.shrink import shrink
from opgen.cases.space import Space, entry_space, infer_space, tiling_space
from opgen.diff.aim import Aim
from opgen.diff.change import BREAKING, KINDS, Witness
from opgen.diff.differences import Difference
from opgen.diff.probe import STATUS, Effect, Probe
from opgen.reference.calls import Call

# The effort is counted in calls and never in time, so that every run and machine reports the same.
_ROUNDS = 3
_RANDOM_CALLS = 120  # in each round, on each side
_AIMS = 5  # in each round, on each side, at each difference
_SHRINK_TRIES = 120
# Items of long lists: in each first look at a difference, in all of the search that follows, and in each shrinking.
_FIRST_RATION, _LATER_RATION, _SHRINK_RATION = 20_000, 6000, 3000
# What each side can show, on calls that it accepts.
_SHOWN_BY = ({"narrowed", "output", "tiling", "abi"}, {"widened"})


class _Sighting(NamedTuple):
    effect: Effect
    call: Call
    side: int  # that the call was made for
    witness: Witness


def find_witnesses(probe: Probe, differences: Sequence[Difference]) -> list[dict[str, Witness]]:
    """For each difference, by kind."""
    return _Hunt(probe, differences).run()


class _Hunt:
    def __init__(self, probe: Probe, differences: Sequence[Difference]) -> None:
        self._probe = probe
        self._differences = differences
        self._rng = Random(0)
        self._settles = False  # whether only what would change the exit status is still looked for
        self._ration = Ration()
        self._seen: set[tuple[Effect, str]] = set()  # with the layer
        self._tried: set[Hashable] = set()
        self._found: list[dict[str, Witness]] = [{} for _ in differences]
        # Effects that several differences could have caused, each with the first call that showed it.
        self._strays: dict[tuple[str, tuple[int, ...]], _Sighting] = {}
        self._statuses: dict[int, _Sighting] = {}

    def run(self) -> list[dict[str, Witness]]:
        if any(each.effects for each in self._differences):
            self._search()
        for (kind, suspects), sighting in self._strays.items():
            if not any(kind in self._found[each] for each in suspects):
                self._found[suspects[0]][kind] = self._smallest(sighting)
        # Beside a change of what is accepted, the return code of a call that fails either way is no news.
        if self._statuses and not any(self._found):
            first = min(self._statuses)
            self._found[first]["output"] = self._smallest(self._statuses[first])
        return [{kind: found[kind] for kind in KINDS if kind in found} for found in self._found]

    def _search(self) -> None:
        """From the cheapest means to the dearest, for as long as something is left to find."""
        everything = range(len(self._differences))
        main = [i for i, each in enumerate(self._differences) if not (each.derived or each.reported_elsewhere)]
        # What follows from another difference gets only the first look, since it rarely shows anything more.
        main = main or list(everything)
        for i in everything:
            for aim in self._aims:
                self._ration.left = _FIRST_RATION
                self._try(aim, aim.at(self._differences[i], rounds=1), [i])
        self._ration.left = _LATER_RATION
        for i in (i for i in everything if i in main or self._differences[i].reported_elsewhere):
            for aim in self._aims:
                self._try(aim, aim.near_constants(self._differences[i]), [i])
        self._settles = True
        for aim in self._aims:
            self._try(aim, aim.around(), main)
        main = [i for i in main if self._differences[i].kind != "abi"]  # that is breaking with or without a witness
        for _ in range(_ROUNDS):
            for aim in self._aims:
                for i in main:
                    self._try(aim, aim.at(self._differences[i], _AIMS), [i])
                self._try(aim, aim.at_random(_RANDOM_CALLS), main)
            main = [i for i in main if not self._found[i]]

    @cached_property
    def _aims(self) -> list[Aim]:
        probe = self._probe
        pairs: list[list[Space]] = []
        if probe.api:
            pairs.append([entry_space(engine.apis[probe.api].entry) for engine in probe.engines])
        else:
            pairs.append(list(map(tiling_space, probe.operators)))
            if any(each.layers == ("infershape",) and not each.derived for each in self._differences):
                pairs.append(list(map(infer_space, probe.operators)))
        for space in chain(*pairs):
            space.ration = self._ration
        return [Aim(probe, side, pair[side], pair[1 - side], self._rng) for pair in pairs for side in (0, 1)]

    def _is_open(self, side: int, wanted: Collection[int]) -> bool:
        return any(_SHOWN_BY[side] & self._missing(i) for i in wanted)

    def _missing(self, i: int) -> frozenset[str]:
        """The kinds that are still worth looking for."""
        missing, found = self._differences[i].effects.difference(self._found[i]), self._found[i]
        if self._differences[i].reported_elsewhere:  # an entry usually inherits the rule that its callee changed
            missing = missing.difference(*self._found)
        if not (self._settles and found):
            return missing
        return frozenset() if found.keys() & BREAKING else missing.intersection(BREAKING)

    def _try(self, aim: Aim, states: Iterable[State], wanted: Collection[int]) -> None:
        if not self._is_open(aim.side, wanted):
            return
        for state in states:
            for call in self._calls(aim.space.call(state)):
                if self._probe.has_same_operands and not self._is_new(call):
                    continue
                known = {effect for effect, layer in self._seen if layer == call.layer}
                for effect, witness in self._probe.effects(call, aim.side, known).items():
                    self._seen.add((effect, call.layer))
                    self._record(_Sighting(effect, call, aim.side, witness))
            if not self._is_open(aim.side, wanted):
                return

    def _is_new(self, call: Call) -> bool:
        """The two sides' searches meet, and InferShape sees neither the chip nor what the outputs are like."""
        outputs = call.outputs.values()
        seen = (call.soc, *outputs) if call.layer in ("tiling", "aclnn") else (len(members(each)) for each in outputs)
        count = len(self._tried)
        self._tried.add((call.layer, *call.args.items(), *seen))
        return len(self._tried) > count

    def _calls(self, call: Call) -> Iterator[Call]:
        """InferShape comes first, since its cases are the simplest, and unknown dims last."""
        if call.layer == "aclnn":
            yield call
            return
        open_ones = (each for i, each in enumerate(self._differences) if self._missing(i))
        infers = any("infershape" in each.layers or not each.layers for each in open_ones)
        yield from [replace(call, layer="infershape")] * infers
        yield replace(call, layer="tiling")
        if infers:
            yield (hidden if self._rng.random() < 0.75 else ranged)(call, self._rng)
        if infers and not self._settles:  # a rule that the shapes imply still shows without them
            yield without_ranks(call)

    def _record(self, sighting: _Sighting) -> None:
        effect = sighting.effect
        suspects = self._suspects(effect, "infershape" if sighting.call.layer == "range" else sighting.call.layer)
        if effect.kind == STATUS:
            for i in suspects:
                self._statuses.setdefault(i, sighting)
        elif len(suspects) > 1:
            self._strays.setdefault((effect.kind, suspects), sighting)
        elif suspects and effect.kind not in self._found[suspects[0]]:
            self._found[suspects[0]][effect.kind] = self._smallest(sighting)

    def _suspects(self, effect: Effect, layer: str) -> tuple[int, ...]:
        """The differences that can have caused it. A guard that did not change may refuse for one that did."""
        every = [(i, each) for i, each in enumerate(self._differences) if each.kind != "text"]
        named = tuple(i for i, each in every if effect.name in each.names)
        here = [(i, each) for i, each in every if layer in each.layers]
        likely = tuple(i for i, each in here if effect.kind in each.effects)
        # A tiling follows the outputs, which is no news.
        return named or likely or (() if effect.kind == "tiling" else tuple(i for i, _ in here or every))

    def _smallest(self, sighting: _Sighting) -> Witness:
        effect, call, side, smallest = sighting

        def still_shows(smaller: Call) -> bool:
            nonlocal smallest
            witness = self._probe.effects(smaller, side).get(effect)
            smallest = witness or smallest
            return witness is not None

        shrink(call, still_shows, self._probe.engines[side], _SHRINK_TRIES, Ration(_SHRINK_RATION))
        return smallest
