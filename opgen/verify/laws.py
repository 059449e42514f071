"""What must hold between the outcomes of one input: the layers agree, and hiding a fact contradicts nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from opgen.cases.edits import CHIP_KEY
from opgen.cases.expect import is_as_sharp, is_compatible
from opgen.cases.generate import Family
from opgen.cases.space import tiling_space
from opgen.ir.operator import Operator
from opgen.reference.calls import Call, Outcome, Shape
from opgen.reference.node import tensors_of
from opgen.verify.report import Fault


class Laws:
    def __init__(self, operator: Operator) -> None:
        self._contract = operator.contract
        space = tiling_space(operator)
        rules = list(zip(space.rules, space.reads, strict=True))
        left_to_tiling = {
            rule.id for rule, read in rules if "infershape" not in rule.layers or rule.socs or CHIP_KEY in read
        }
        self._shared_rules = {rule.id for rule, _ in rules} - left_to_tiling
        self._left_to_inference = {rule.id for rule in self._contract.rules if "tiling" not in rule.layers}

    def faults(self, family: Family, outcomes: Sequence[Outcome]) -> Iterator[Fault]:
        """`outcomes` are those of `family.calls`."""
        if family.inferred is None or not self._is_known(family.exact) or any(each.error for each in outcomes):
            return
        tiled, inferred, *vaguer = outcomes
        if problem := self._between_layers(tiled, inferred):
            yield Fault("layers_disagree", problem, family.exact)
        for call, outcome in zip(family.vaguer, vaguer, strict=True) if inferred.ok else ():
            if problem := self._under_unknowns(inferred, outcome):
                yield Fault("unknowns", f"{problem}; with nothing hidden the inputs are {self._shown(family)}", call)

    def _is_known(self, call: Call) -> bool:
        """Tiling is also given unknown dims and contents, to see it refuse them."""
        return all(
            min(tensor.shape, default=0) >= 0 and (tensor.value is not None or not operand.value_dependent)
            for operand in self._contract.inputs
            for tensor in tensors_of([operand], call.args)
            if tensor
        )

    def _between_layers(self, tiled: Outcome, inferred: Outcome) -> str | None:
        if not tiled.ok:
            skipped = inferred.ok and tiled.rule in self._shared_rules
            return f"InferShape accepts what tiling refuses: {tiled.message}" if skipped else None
        if not inferred.ok:
            meant = inferred.rule in self._left_to_inference
            return None if meant else f"InferShape refuses what tiling accepts: {inferred.message}"
        assert tiled.shapes is not None and inferred.shapes is not None
        for result in self._contract.results:
            name = result.output.name
            given, computed = tiled.shapes.get(name), inferred.shapes.get(name)
            if given is None or (result.when and computed in ((0,), None)):
                continue
            if computed is None or not is_as_sharp(given, computed):
                return f"tiling accepts {name} as {_listed(given)}, but InferShape gives {_listed(computed)}"
        return None

    def _under_unknowns(self, full: Outcome, vague: Outcome) -> str | None:
        if not vague.ok:
            return f"hiding facts about an accepted input gets it refused: {vague.message}"
        for output in self._contract.outputs:
            if (shape := (full.shapes or {}).get(output.name)) is None:
                continue
            said = (vague.shapes or vague.ranges or {})[output.name]
            fits = is_compatible if vague.shapes else _is_within
            pairs = zip(shape, said, strict=True) if output.is_list else [(shape, said)]
            if not all(fits(*pair) for pair in pairs):
                return f"{output.name} is inferred as {_listed(said)}, which contradicts {_listed(shape)}"
        if vague.dtypes is not None and vague.dtypes != full.dtypes:
            return f"the dtypes are inferred as {vague.dtypes}, which contradicts {full.dtypes}"
        return None

    def _shown(self, family: Family) -> str:
        tensors = filter(None, tensors_of(self._contract.inputs, family.exact.args))
        return ", ".join(f"{list(each.shape)}" + (f" = {list(each.value)}" if each.value else "") for each in tensors)


def _is_within(shape: Shape, ranges: Sequence[tuple[int, int]]) -> bool:
    if not ranges or shape == (-2,):  # the rank is unknown
        return True
    return len(shape) == len(ranges) and all(
        dim == -1 or (least <= dim and (most == -1 or dim <= most))
        for dim, (least, most) in zip(shape, ranges, strict=True)
    )


def _listed(value: Any) -> Any:
    return [_listed(each) for each in value] if isinstance(value, tuple) else value
