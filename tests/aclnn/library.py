"""The library's composed entries and the operators of the incidents, built once for all the tests that run them."""

from functools import cache
from pathlib import Path

from opgen.cases.read import read_call
from opgen.harness.engine import CompiledEngine
from opgen.lower.library import Library, load_library
from opgen.reference.engine import ReferenceEngine

SPECS = Path(__file__).parents[2] / "op_specs"
CHIPS = ("ascend910b", "ascend910_93", "ascend950", "ascend910", "ascend310p")
_STEMS = "concat_d pack split_v maximum minimum add sub mul div real_div act_ulq_clamp_max_grad pick_dims"


class Engines:
    def __init__(self, library, sanitize=False):
        self.library = library
        self.operators = library.operators()
        self.entries = {entry.name: (operator, entry) for operator in self.operators for entry in operator.entries}
        self.reference = ReferenceEngine(self.operators, library.launched)
        self.compiled = CompiledEngine(self.operators, library.launched, sanitize=sanitize)

    def evaluate(self, case):
        return self.reference.run_one(read_call(case, self.reference))

    def run(self, case):
        """What the compiled code gives. The evaluator must agree on the verdict, the message and the launches."""
        call = read_call(case, self.reference)
        (outcome,) = self.compiled.run([call])
        assert outcome.error is None
        expected = self.reference.run_one(call)
        for fact in ("ok", "status", "message", "launches", "shapes"):
            assert getattr(outcome, fact) == getattr(expected, fact)
        return outcome


@cache
def engines(sanitize=False):
    return Engines(Library([SPECS / f"{stem}.yaml" for stem in _STEMS.split()]), sanitize)


def engines_of(folder, text):
    (folder / "probe.yaml").write_text(text, encoding="utf-8")
    return Engines(load_library([str(folder)]))


def tensor(*shape, dtype="float32", **facts):
    return {"shape": list(shape), "dtype": dtype, **facts}


def api(name, soc=None, /, **args):
    return {"api": f"aclnn{name}", "soc": soc, "args": args}
