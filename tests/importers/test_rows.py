"""Whatever way a table is shortened, the spec has exactly its rows."""

import random
from itertools import product

import pytest

from opgen.importers.confirm import confirmed, lowered
from opgen.importers.model import UNKNOWN_SHAPE, Signature
from tests.importers.samples import finished

DTYPES = ("float16", "float32", "int32", "bool")
SOCS = ("ascend310p", "ascend910b", "ascend950")


def signature(rows):
    inputs = {"a": {}, "b": {"optional": True}, "c": {}}
    return Signature("Some", inputs=inputs, outputs={"y": {"shape": UNKNOWN_SHAPE}}, rows=rows)


def regular_table(rng):
    """Each column is free or a copy of the first."""
    free = [rng.sample(DTYPES, rng.randint(1, 3)), *(rng.choice([None, rng.sample(DTYPES, 2)]) for _ in range(3))]
    dtypes = [[each or row[0] for each in row] for row in product(*(each or [None] for each in free))]
    formats = rng.choice([["ND"], ["NCHW", "FRACTAL_NZ"]])
    return [tuple(zip(row, (each, "ND", "ND", each), strict=True)) for row in dtypes for each in formats]


@pytest.mark.parametrize("is_regular", [True, False])
def test_random_tables(is_regular):
    rng = random.Random(8)
    tables = 0
    for _ in range(40):
        rows = {soc: regular_table(rng) for soc in rng.sample(SOCS, rng.randint(1, 3))}
        if not is_regular:
            rows = {soc: rng.sample(table, (len(table) + 1) // 2) for soc, table in rows.items()}
        text = confirmed(signature(rows)).text
        tables += "dtypes:" in text
        found = lowered(finished(text).replace('"?", ', "").replace('    dtype: "?"\n', "")).rows
        assert {soc: set(each) for soc, each in found.items()} == {soc: set(each) for soc, each in rows.items()}
    assert tables == 0 if is_regular else tables > 20


def test_one_tie_serves_chips_whose_constants_differ():
    rows = {"ascend310p": [(("float16", "ND"),) * 4], "ascend950": [(("float32", "ND"),) * 4]}
    assert '  y: {dtype: a, shape: "?"}\n' in confirmed(signature(rows)).text
