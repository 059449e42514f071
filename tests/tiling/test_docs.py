"""docs/tiling.md names every field and variant, and its worked examples are what the planners give."""

from pathlib import Path

import pytest

from opgen.ir.kinds import KINDS
from tests.tiling.planner import variant_name
from tests.tiling.samples import request
from tests.tiling.walkers import Launch

PAGE = Path(__file__).parents[2] / "docs" / "tiling.md"
EXAMPLES = {
    "elementwise": request("elementwise", [(1000, 1001), (1,)], [(1000, 1001)]),
    "broadcast": request("broadcast", [(8, 16, 1, 100), (50, 1), ()], [(8, 16, 50, 100)], bits=16),
    "reduce": request("reduce", [(100, 200, 50)], [(50,)], [0, 1]),
    "concat": request("concat", [(1000, 3), (1000, 500)], [(1000, 503)], [1]),
    "split": request("split", [(1000, 503)], [(1000, 3), (1000, 500)], [1]),
}


def listing(sample, plan):
    """The plan as the page shows it: arrays without the zeros at their ends, and the first and last shares."""
    rows = [(variant_name(sample, plan), f"key {plan.key}, block dim {plan.block_dim}, workspace {plan.workspace}")]
    for field in KINDS[sample.kind].fields:
        value = plan.data[field.name]
        while isinstance(value, list) and value[-1] == 0:
            value = value[:-1]
        rows.append((field.member, value))
    shares = Launch(*plan, sample.platform.ub_bytes).shares()
    rows += [(f"core {core}", f"[{begin}, {end})") for core, begin, end in (shares[0], shares[-1])]
    return "".join(f"{name:<18}{value}\n" for name, value in rows)


@pytest.mark.parametrize("kind", KINDS)
def test_worked_example(planner, kind):
    assert listing(EXAMPLES[kind], planner.plan(EXAMPLES[kind])) in PAGE.read_text(encoding="utf-8")


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_every_field_and_variant_is_explained(kind):
    text = PAGE.read_text(encoding="utf-8")
    names = [f"`{field.member}`" for field in kind.fields]
    names += [f"| {key} | `{variant.name}` |" for key, variant in enumerate(kind.variants)]
    assert [name for name in names if name not in text] == []
