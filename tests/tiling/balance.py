"""Measures the worst balance of each kind on the supported chips: python -m tests.tiling.balance [REQUESTS]"""

import sys
import tempfile
from pathlib import Path

from opgen.ir.kinds import KINDS
from tests.tiling.planner import Planner, judge
from tests.tiling.samples import Sampler, any_size, barely_enough


def main(count):
    with tempfile.TemporaryDirectory() as folder:
        planner = Planner(Path(folder))
        for kind in KINDS:
            balances = []
            for size in (any_size, barely_enough):
                samples = Sampler(3, size, odd_widths=True, real_chips_only=True).draw(kind, count // 2)
                for sample, plan in zip(samples, planner.plan_all(samples), strict=True):
                    verdict = judge(sample, plan)
                    assert not verdict.faults, (sample, verdict.faults)
                    balances += [verdict.balance] if verdict.balance else []
            print(f"| `{kind}` | {len(balances):,} | {float(max(balances)):.5f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 40000)
