"""The forms that an accepted call takes while a graph is compiled, with one sort of fact unknown in each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from opgen.audit.trials import Trial
from opgen.cases.edits import members
from opgen.ir.operator import Contract
from opgen.reference.calls import Tensor


def with_facts_hidden(trial: Trial, contract: Contract) -> Iterator[Trial]:
    """Each must be accepted, with outputs that fit the call's own."""
    call = trial.call

    def changed(args: dict[str, Any], hidden: str) -> Trial:
        return Trial(replace(call, args={**call.args, **args}), trial.expected, known=call, hidden=hidden)

    given = {each.name: each for each in contract.inputs if call.args.get(each.name)}
    for name, operand in given.items():
        tensors = members(call.args[name])
        for index in {0, len(tensors) - 1}:
            for hidden, tensor in _vaguer(tensors[index], operand.value_dependent):
                replaced = (*tensors[:index], tensor, *tensors[index + 1 :])
                yield changed({name: replaced if operand.is_list else tensor}, f"{hidden} of {name}")
    # Constant inputs stay so, as in a graph whose data alone is dynamic.
    data = {name: members(call.args[name]) for name, operand in given.items() if not operand.value_dependent}
    for hidden, blur in (("dims", _without_dims), ("ranks", _without_rank)):
        blurred = {name: tuple(map(blur, tensors)) for name, tensors in data.items()}
        yield changed({name: each if given[name].is_list else each[0] for name, each in blurred.items()}, hidden)


def _vaguer(tensor: Tensor, is_read: bool) -> Iterator[tuple[str, Tensor]]:
    if is_read:
        yield "contents", replace(tensor, value=None)
    for axis in range(len(tensor.shape)):
        yield "a dim", _reshaped(tensor, (*tensor.shape[:axis], -1, *tensor.shape[axis + 1 :]))
    yield "the rank", _without_rank(tensor)


def _without_dims(tensor: Tensor) -> Tensor:
    return _reshaped(tensor, (-1,) * len(tensor.shape))


def _without_rank(tensor: Tensor) -> Tensor:
    return _reshaped(tensor, (-2,))


def _reshaped(tensor: Tensor, shape: tuple[int, ...]) -> Tensor:
    return replace(tensor, shape=shape, value=None, storage_shape=None, range=None)
