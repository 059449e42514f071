from opgen.cases.expect import mismatches
from opgen.cases.read import read_call
from opgen.cases.write import result_of


def test_every_example_gives_what_it_expects(library, reference):
    examples = [(operator, example) for operator in library.operators() for example in operator.examples]
    assert examples
    found = []
    for operator, (case, span) in examples:
        call = read_call({**case} if "api" in case else {**case, "op": operator.name}, reference)
        faults = mismatches(case["expect"], result_of(reference.run_one(call)))
        found += [f"{span.path}:{span.line}: {fault}" for fault in faults]
    assert found == []
