"""Random well-typed expressions over the operands of SIGNATURE, and random calls to go with them."""

import json

from tests.language.probe import tensor

DTYPES = ["float16", "float32", "int8", "int64", "bool"]
SIGNATURE = f"""
op: Random
socs: [ascend910b, ascend950]
inputs:
  x: {{dtype: {json.dumps(DTYPES)}}}
  z: {{dtype: float32}}
  ts: {{list: true, dtype: float16}}
  v: {{dtype: int64}}
  o: {{optional: true, dtype: float32}}
attrs:
  which: {{type: int}}
  a: {{type: int}}
  b: {{type: int}}
  f: {{type: float}}
  s: {{type: string}}
  flag: {{type: bool}}
  ints: {{type: int, list: true}}
  floats: {{type: float, list: true}}
  flags: {{type: bool, list: true}}
  grid: {{type: list_list_int}}
  to: {{type: dtype}}
"""
EDGES = [2**63 - 1, -(2**63), 2**62, 2**32, -(2**31), 3037000500]

# A capital stands for an expression: Int, Bool, Float, Text, Dtype, List of ints, Grid of ints, Operand.
# `@` starts a comprehension's clauses, whose variables the parts after `=>` may read.
LEAVES = {
    "I": ["a", "b", "0", "1", "2", "3", "-1", "-2", "x.rank", "z.numel", "len(ts)", "x.shape[0]", "v.value[0]"],
    "B": ["flag", "True", "False", "o is None", "soc == 'ascend950'"],
    "F": ["f", "0.5", "0.1", "-2.0", "1e30"],
    "T": ["s", "'sum'", "''", "'均值'"],
    "D": ["x.dtype", "to", "float16", "int8", "ts.dtype"],
    "L": ["x.shape", "z.shape", "ints", "v.value", "[1, 0]", "ts[0].shape"],
    "G": ["grid", "[t.shape for t in ts]"],
    "O": ["x", "z", "ts[-1]"],
}
FORMS = {
    "I": """I + I; I - I; I * I; I // J; I % J; -I; abs(I); min(I, I); max(I, I, I); int(B); int(F); len(L); len(G)
        L[I]; L[-1]; sum(L); prod(L); min(L); max(L); O.rank; O.numel; size_of(D); ceil_div(I, I); align_up(I, I)
        align_down(I, I); axis(I, I); I if B else I; o.rank if o is not None else I; sum(@I); prod(@I); max(@I)
        min(@I); sum(@B); sum(flags); max(*L, I, I); len(floats); pow(I, N); a ** N; a << N; merge(I, I); bits_of(D)""",
    "B": """I < I; I <= I; I == I; I != I; I > I >= I; F < F; F >= F; F == F; T == T; T != T; D == D; L == L; L != L
        G == G; B == B; not B; B and B; B or B; I in L; I not in L; L in G; T in [T, T]; D in [D, D]; all(@B)
        any(@B); B if B else B; o is not None and o.numel > I; flags[I]; all(flags); F in floats
        I in range(I, b)""",
    "F": "F + F; F - F; F * F; F / F; -F; float(I); F if B else F; floats[I]; min(F, F); max(F, F)",
    "T": "T if B else T; [T, T][I]",
    "D": "D if B else D; [D, D][I]; O.dtype",
    "L": """[I, I]; [I]; [*L, I]; [*L, *L]; L + L; L[I:]; L[:I]; L[I:I]; L[::-1]; [a] * N; N * [b, 1]
        ints * N; [@I]; [@I]; G[I]; list(range(N)); list(range(N, N, N)); L if B else L; O.shape; replace(L, I, I)
        offsets(L); merge(L, L)""",
    "G": "[L, L]; [@L]; G[I:]; G + G; G if B else G; chunks(L, N); [*G, L]",
    "O": "O if B else O; ts[I]; [t for t in ts if t.rank != I][0]",
}
SHAPE_FORMS = """broadcast(O, O); concat(ts, I); stack(ts, I); reduce(O, L, B); permute(O, L); reshape(O, L)
    split(I, L); [window(I, I, I, I, I, B)]"""


def _split(forms):
    return [form.strip() for form in forms.replace("\n", ";").split(";")]


class Writer:
    def __init__(self, random):
        self._random = random
        self._variables = []  # (kind, name)

    def write(self, kind, depth):
        random = self._random
        if kind == "J":  # a divisor, which as a constant zero would be a spec error
            return f"({self.write('I', depth)} + a)" if random.random() < 0.5 else random.choice(["b", "2", "-3"])
        if kind == "N":  # a count, kept small
            return f"({self.write('I', depth)} % 6 - 1)"
        if depth <= 0 or random.random() < 0.1:
            local = [name for each, name in self._variables if each == kind]
            return f"({random.choice(local if local and random.random() < 0.6 else LEAVES[kind])})"
        return self.fill(random.choice(_split(FORMS[kind])), depth)

    def shape(self, depth):
        return self.fill(self._random.choice(_split(SHAPE_FORMS)), depth)

    def fill(self, form, depth):
        parts, position = [], 0
        while position < len(form):
            character = form[position]
            if character == "@":
                position += 1
                parts.append(self._comprehension(form[position], depth - 1))
            elif character in "IJNBFTDLGO" and not form[position + 1 : position + 2].isalpha():
                parts.append(self.write(character, depth - 1))
            else:
                parts.append(character)
            position += 1
        return f"({''.join(parts)})"

    def _comprehension(self, kind, depth):
        outer = list(self._variables)
        clauses = [self._clause(depth) for _ in range(self._random.choice([1, 1, 1, 2]))]
        text = " ".join([self.write(kind, depth), *clauses])
        self._variables = outer
        return text

    def _clause(self, depth):
        p, q = (f"{letter}{len(self._variables)}" for letter in "pq")
        targets, source, kinds = self._random.choice(
            [
                (p, "L", "I"),
                (p, "range(N)", "I"),
                (p, "G", "L"),
                (p, "ts", "O"),
                (p, "floats", "F"),
                (f"{p}, {q}", "enumerate(L)", "II"),
                (f"{p}, {q}", "zip(L, G)", "IL"),
            ]
        )
        text = f"for {targets} in {self.fill(source, depth)}"
        self._variables += zip(kinds, (p, q), strict=False)
        return text + (f" if {self.write('B', depth)}" if self._random.random() < 0.4 else "")


def spec_of(shown, required, shapes):
    """With `which` counting through all three lists: logs a value, requires a condition, or infers a shape."""
    checks = [{"id": f"e{i}", "require": f"which != {i}", "message": f"{{{text}}}"} for i, text in enumerate(shown)]
    checks += [
        {"id": f"e{i}", "when": f"which == {i}", "require": text} for i, text in enumerate(required, len(checks))
    ]
    lets = {f"shape{i}": f"{text} if which == {i} else []" for i, text in enumerate(shapes, len(checks))}
    output = {"dtype": "x", "shape": "[" + ", ".join(f"*{name}" for name in lets) + "]"}
    sections = {"let": lets, "checks": checks, "outputs": {"y": output}}
    return SIGNATURE + "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in sections.items())


def random_case(random, which):
    def number():
        return random.choice(EDGES) if random.random() < 0.08 else random.randint(-3, 4)

    def shape():
        return [random.choice([0, 1, 1, 2, 2, 3, 3, 6]) for _ in range(random.choice([0, 1, 2, 2, 2, 3, 3]))]

    def some(draw):
        return [draw() for _ in range(random.choice([0, 1, 2, 2, 3, 3]))]

    def real():
        return random.choice([0.0, 0.1, 0.5, -1.5, 3.0, 1e30])

    common, values = shape(), some(number)
    members = [common if random.random() < 0.8 else shape() for _ in range(random.randint(1, 3))]
    inputs = {
        "x": tensor(*shape(), dtype=random.choice(DTYPES)),
        "z": tensor(*common),
        "ts": [tensor(*member, dtype="float16") for member in members],
        "v": tensor(len(values), dtype="int64", value=values),
        "o": random.choice([None, tensor(*shape())]),
    }
    attrs = {
        "which": which,
        "a": number(),
        "b": number(),
        "f": real(),
        "s": random.choice(["sum", "", "均值", "%s"]),
        "flag": random.random() < 0.5,
        "ints": some(number),
        "floats": some(real),
        "flags": some(lambda: random.random() < 0.5),
        "grid": some(lambda: some(number)),
        "to": random.choice(DTYPES),
    }
    return {"layer": "tiling", "soc": random.choice(["ascend910b", "ascend950"]), "inputs": inputs, "attrs": attrs}


def hidden(random, case):
    """The case as InferShape might see it."""

    def hide(given):
        if not isinstance(given, dict):
            return given and [hide(member) for member in given]
        if "value" in given and random.random() < 0.5:
            return given
        dims = [-1 if random.random() < 0.3 else dim for dim in given["shape"]]
        return tensor(*([-2] if random.random() < 0.12 else dims), dtype=given["dtype"])

    return {**case, "layer": "infershape", "inputs": {name: hide(given) for name, given in case["inputs"].items()}}
