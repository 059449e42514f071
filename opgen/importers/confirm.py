"""Turns a signature into the text of a spec, and proves by compiling it that the text says the same."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from opgen.cases.examples import example_call
from opgen.cases.values import CaseError
from opgen.diagnostics import SpecError
from opgen.importers.document import ANY_CHIP, document
from opgen.importers.model import Signature, Unusable
from opgen.importers.text import filled, spec_text, unknowns
from opgen.ir.operator import Operator
from opgen.lower.operator import lower_operator
from opgen.reference.engine import ReferenceEngine
from opgen.spec.limits import MAX_OPERANDS, MAX_ROWS
from opgen.spec.load import load_spec


class Imported(NamedTuple):
    op: str
    text: str
    unfinished: list[str]  # the keys that hold a "?"
    notes: list[str]


def confirmed(signature: Signature) -> Imported:
    if max(len(signature.inputs), len(signature.outputs)) > MAX_OPERANDS:
        raise Unusable(f"a spec holds at most {MAX_OPERANDS} inputs and {MAX_OPERANDS} outputs")
    if any(len(set(rows)) > MAX_ROWS for rows in signature.rows.values()):
        raise Unusable(f"a spec holds at most {MAX_ROWS} dtype rows for a chip")
    data = document(signature)
    operator = lowered(spec_text(filled(data)))
    for soc, rows in signature.rows.items():
        if differing := set(rows) ^ set(operator.rows.get(soc or ANY_CHIP, [()])):
            cells = ", ".join(
                f"{name} {'/'.join(cell)}" for name, cell in zip(signature.tensors, min(differing), strict=False)
            )
            raise Unusable(f"a spec cannot give exactly its rows, because of this one: {cells}")
    notes = [*signature.notes, *_changed_outputs(signature, operator), *_unmet_examples(operator)]
    return Imported(signature.op, spec_text(data, notes), unknowns(data), [*notes, *signature.asides])


def lowered(text: str) -> Operator:
    try:
        spec = load_spec("imported.yaml", text.encode())
        # What only InferShape needs, such as a dtype that every chip agrees on, is for `check` to ask of the user.
        return lower_operator(replace(spec, generate=tuple(set(spec.generate) - {"infershape"}))).operator
    except SpecError as error:
        faults = dict.fromkeys(each.message for each in error.diagnostics)
        raise Unusable(f"a spec cannot say this: {'; '.join(list(faults)[:3])}") from None


def _changed_outputs(signature: Signature, operator: Operator) -> Iterator[str]:
    for output in operator.contract.outputs:
        keys = signature.outputs[output.name]
        if output.is_list != ("list" in keys):
            yield f"The output {output.name} becomes DYNAMIC, like the input that it updates."
        elif output.optional != ("when" in keys):
            yield f"The output {output.name} becomes OPTIONAL, like the input that it updates."


def _unmet_examples(operator: Operator) -> Iterator[str]:
    """Such an example shows a rule that the source gives only in words, or that contradicts it."""
    if not operator.examples:
        return
    engine = ReferenceEngine([operator], lambda name: operator)
    for example in operator.examples:
        case = example.case
        try:
            outcome = engine.run_one(example_call(example, operator, engine))
        except CaseError as error:
            yield f"The example '{case['id']}' cannot be run: {error}."
            continue
        if outcome.ok != case["expect"]["ok"]:
            verdict = "no imported rule refuses it" if outcome.ok else f"the rule {outcome.rule} refuses it"
            yield f"The example '{case['id']}' is not met: {verdict}."
